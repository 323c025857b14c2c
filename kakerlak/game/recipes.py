"""The game that is won together: the table fills the pot before the cockroach gets to it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kakerlak.game.cards import DECK
from kakerlak.game.game import Fault, Game, Right
from kakerlak.game.players import Player, youngest
from kakerlak.game.rules import Pace, Variant

# The cockroach takes so many steps at a young player's fault, and at anyone else's. A six-year-old makes about three
# times a grown-up's faults, so each seat then brings it equally near, and a recipe is as hard at any size of table.
STEPS_FOR_THE_YOUNG = 1
STEPS = 3


@dataclass(frozen=True)
class Recipe:
    """A recipe takes so many right calls, and the cockroach starts so many steps from the pot."""

    number: int
    calls: int
    steps: int
    variant: Variant


# These are tuned with benchmarks/deals.py.
RECIPES = (
    Recipe(1, 20, 10, Variant()),
    Recipe(2, 30, 11, Variant()),
    Recipe(3, 30, 10, Variant(strict=True)),
    Recipe(4, 40, 12, Variant(shrinking=True)),
    Recipe(5, 40, 11, Variant(strict=True, shrinking=True)),
    Recipe(6, 50, 15, Variant(strict=True, shrinking=True, insatiable=True)),
)


def recipe_after(number: int) -> Recipe:
    """The last recipe follows itself."""
    return RECIPES[min(number, len(RECIPES) - 1)]


def steps_for(player: Player) -> int:
    return STEPS_FOR_THE_YOUNG if player.young else STEPS


def dealt_for(recipe: Recipe, players: Sequence[Player], pace: Pace, seed: int) -> Game:
    """Nobody takes any cards, and nobody can run out of them before the recipe has ended."""
    cooks = tuple(replace(each, help=replace(each.help, most_taken=0)) for each in players if not each.computer)
    rng = random.Random(seed)
    hands = tuple(tuple(rng.sample(DECK, recipe.calls + recipe.steps + 1)) for _ in cooks)
    return Game(cooks, hands, replace(recipe.variant, pace=pace), seed, youngest(cooks))


@dataclass(frozen=True)
class Pot:
    """How a recipe stands. It follows from the game's log, so a turn that is taken back leaves no trace."""

    recipe: Recipe
    calls_by_seat: tuple[int, ...]
    steps: int  # that the cockroach has taken

    @classmethod
    def of(cls, recipe: Recipe, game: Game) -> "Pot":
        calls, steps = [0] * len(game.players), 0
        for before, event in game.history():
            if isinstance(event, Right):
                calls[before.seat] += 1
            elif isinstance(event, Fault):
                steps += steps_for(game.players[before.seat])
        return cls(recipe, tuple(calls), min(steps, recipe.steps))

    @property
    def calls(self) -> int:
        return sum(self.calls_by_seat)

    @property
    def full(self) -> bool:
        return self.calls >= self.recipe.calls

    @property
    def eaten(self) -> bool:
        return self.steps >= self.recipe.steps
