"""The cooking school's ladder: which rule each level adds, which cards it deals, and what earns a star."""

import random
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum

from kakerlak.game.cards import Call, Card
from kakerlak.game.game import Fault, Game, Position, Reason, Right
from kakerlak.game.rules import Why


class Rule(IntEnum):
    """Each level adds one rule, and has that rule's number."""

    TRUTH = 1
    LIES = 2
    SLURP = 3
    MMM = 4
    TWO_PILES = 5
    CLOCK = 6


# The stars for a level that is played with no miss, with one, and so on. One more miss ends it, and earns none.
STARS = (3, 2, 1, 1)

_TRUTH, _SAME, _SAID, _NAMNAM, _TABOO = Why.TRUTH, Why.SAME_AS_PILE, Why.JUST_SAID, Why.NAMNAM, Why.TABOO

# What decides each of a level's cards. The new rule comes between known ones, so that she has to look at every card.
LEVELS = {
    Rule.TRUTH: (_TRUTH,) * 12,
    Rule.LIES: (_TRUTH, _SAME, _TRUTH, _TRUTH, _SAME, _SAID, _TRUTH, _SAME, _SAME, _TRUTH, _SAME, _SAID),
    Rule.SLURP: (_TRUTH, _NAMNAM, _TRUTH, _TRUTH, _SAME, _NAMNAM, _TRUTH, _NAMNAM, _TRUTH, _TRUTH, _TRUTH, _NAMNAM),
    Rule.MMM: (_TRUTH, _NAMNAM, _NAMNAM, _TRUTH, _NAMNAM, _TRUTH, _TRUTH, _NAMNAM, _NAMNAM, _TRUTH, _NAMNAM, _TRUTH),
    Rule.TWO_PILES: (_NAMNAM, _TRUTH, _TABOO, _TRUTH, _SAME, _TABOO, _NAMNAM, _NAMNAM, _TABOO, _TRUTH, _TABOO, _TRUTH),
    Rule.CLOCK: (_TRUTH, _TRUTH, _SAME, _SAID, _NAMNAM, _TRUTH, _TABOO, _TRUTH, _SAME, _NAMNAM, _TRUTH, _TABOO),
}

# A new table's first lesson meets each rule. One pupil, or each of two, gets to make both noises and four more calls.
FIRST_LESSON = (_TRUTH, _TRUTH, _TRUTH, _TRUTH, _SAME, _SAID, _NAMNAM, _NAMNAM, _TRUTH, _TABOO, _TABOO, _TRUTH)


def rule_of(position: Position) -> Rule:
    """The rule that a player has to know, to find the call for the card that is due."""
    table = position.table
    match table.expects(position.card).why:
        case Why.TRUTH:
            return Rule.TRUTH
        case Why.NAMNAM:
            return Rule.SLURP if table.next_noise == Call.SLURP and not table.taboos else Rule.MMM
        case Why.TABOO:
            return Rule.TWO_PILES
        case _:
            return Rule.LIES


def next_card(game: Game, wanted: Why, rng: random.Random) -> Card:
    """A card that this rule decides, or else one that leads up to it.

    Hearing learns from every call, so a vegetable is the one that has been said least, and the cockroach eats another.
    """
    table, seat = game.position.table, game.position.seat
    calls = [(before.seat, event.call) for before, event in game.history() if isinstance(event, Right)]
    by_her, by_all = Counter(call for by, call in calls if by == seat), Counter(call for _by, call in calls)
    order = [wanted, Why.SAME_AS_PILE, Why.TRUTH]

    def rank(card: Card) -> tuple[int, ...]:
        said = (-by_all[card.vegetable],) if card.namnam else (by_her[card.vegetable], by_all[card.vegetable])
        return order.index(table.expects(card).why), *said

    return min((card for card in rng.sample(list(Card), len(Card)) if table.expects(card).why in order), key=rank)


def missed_rules(game: Game, seat: int) -> Iterator[Rule]:
    """The rule behind each of a player's faults. A stammer says nothing of what she knows."""
    for before, event in game.history():
        if before.seat != seat or not isinstance(event, Fault) or event.reason == Reason.STAMMER:
            continue
        rule, noises = rule_of(before), (Call.SLURP, Call.MMM)
        if rule == Rule.TRUTH and event.reason != Reason.WRONG:
            yield Rule.CLOCK
        elif event.heard in noises and before.table.expects(before.card).calls[0] in noises:
            yield Rule.MMM
        elif rule == Rule.LIES and event.heard in before.table.taboos:
            yield Rule.TWO_PILES
        else:
            yield rule
