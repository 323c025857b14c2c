"""What each player did in a game besides being quick, and the award that she gets for it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from kakerlak.game.cards import VEGETABLES
from kakerlak.game.game import Fault, Game, Right
from kakerlak.game.scores import score

# A streak is worth an award from this many right calls in a row.
SHORTEST_STREAK = 3


class Award(StrEnum):
    """The awards, in the order in which they are handed out."""

    QUICKEST = "quickest"
    BIGGEST_PILE = "biggest-pile"
    MOST_NOISES = "most-noises"
    MOST_LIES = "most-lies"
    LONGEST_STREAK = "longest-streak"
    NO_FAULTS = "no-faults"
    GOOD_SPORT = "good-sport"  # for whoever is left


@dataclass(frozen=True)
class Feats:
    """One player's counts over a game. Lies and noises are those that were right."""

    faults: int
    biggest_pile: int  # the most cards that she took at once
    lies: int
    noises: int


def feats(game: Game, seat: int) -> Feats:
    turns = [(before, event) for before, event in game.history() if before.seat == seat]
    piles = [len(event.taken) for _, event in turns if isinstance(event, Fault)]
    calls = [(event.call, before.card.vegetable) for before, event in turns if isinstance(event, Right)]
    lies = [call for call, shown in calls if call in VEGETABLES and call != shown]
    noises = [call for call, _ in calls if call not in VEGETABLES]
    return Feats(len(piles), max(piles, default=0), len(lies), len(noises))


def awards(game: Game) -> dict[int, Award]:
    """One award for each seat. It goes only to a player whom nobody beat at it."""
    seats = game.position.seats
    scores, counts = {seat: score(game, seat) for seat in seats}, {seat: feats(game, seat) for seat in seats}

    def speed(seat: int) -> float:
        seconds = scores[seat].quickest_seconds
        return 0 if seconds is None else 1 / (1 + seconds)

    def streak(seat: int) -> float:
        return scores[seat].longest_streak if scores[seat].longest_streak >= SHORTEST_STREAK else 0

    merits: dict[Award, Callable[[int], float]] = {
        Award.QUICKEST: speed,
        Award.BIGGEST_PILE: lambda seat: counts[seat].biggest_pile,
        Award.MOST_NOISES: lambda seat: counts[seat].noises,
        Award.MOST_LIES: lambda seat: counts[seat].lies,
        Award.LONGEST_STREAK: streak,
    }
    given: dict[int, Award] = {}
    for award, merit in merits.items():
        best = max(map(merit, seats))
        leaders = [seat for seat in seats if merit(seat) == best and seat not in given]
        if leaders and best > 0:
            given[leaders[0]] = award
    return {seat: given.get(seat, Award.GOOD_SPORT if counts[seat].faults else Award.NO_FAULTS) for seat in seats}
