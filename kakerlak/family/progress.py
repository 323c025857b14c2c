"""What a family is offered next: a level of the ladder, or a recipe."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from kakerlak.game.ladder import Rule
from kakerlak.game.players import Player, youngest
from kakerlak.game.recipes import RECIPES, recipe_after
from kakerlak.game.rules import Pace
from kakerlak.referee.lessons.school import Practice
from kakerlak.referee.mode import OwnDeal
from kakerlak.referee.together import Together
from kakerlak.storage.records import Records, Results

# A rule is offered once she has missed it this often lately, since one fault can be anybody's bad luck. Guessed.
OFTEN_MISSED = 2


def offered_level(results: Results) -> Rule:
    """The rule that she misses most in real games, or else the lowest level with the fewest stars."""
    missed = max(Rule, key=lambda rule: results.misses.get(rule, 0))
    if results.misses.get(missed, 0) >= OFTEN_MISSED:
        return missed
    return min(Rule, key=lambda rule: results.stars.get(rule, 0))


def recipes_cooked(records: Records, players: Sequence[Player]) -> int:
    """A table has come as far as the furthest at it."""
    return max(records.of(player.id).recipes for player in players)


def practice(records: Records, player: Player, level: int | None, seed: int | None) -> Practice:
    return Practice(player, offered_level(records.of(player.id)) if level is None else Rule(level), _seed(seed))


def together(records: Records, players: Sequence[Player], number: int | None, pace: Pace, seed: int | None) -> Together:
    recipe = recipe_after(recipes_cooked(records, players)) if number is None else RECIPES[number - 1]
    return Together(players, recipe, pace, _seed(seed))


@dataclass(frozen=True)
class Wanted:
    """The level or the recipe that the command line has asked for."""

    is_practice: bool
    number: int | None  # by default, the one that is offered
    players: tuple[Player, ...] = ()  # by default, those of the start screen

    def mode(self, records: Records, players: Sequence[Player], pace: Pace, seed: int | None) -> OwnDeal:
        """Of several players, the youngest practises."""
        if self.is_practice:
            return practice(records, players[youngest(tuple(players))], self.number, seed)
        return together(records, players, self.number, pace, seed)


def _seed(wanted: int | None) -> int:
    return random.getrandbits(32) if wanted is None else wanted
