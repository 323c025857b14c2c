"""How each player did."""

import itertools
import statistics
from dataclasses import dataclass

from kakerlak.game.game import Fault, Game, Right

# Nobody can read a card and begin its call in less time than this. Guessed.
QUICKEST_READING_SECONDS = 0.25


@dataclass(frozen=True)
class Score:
    """A score says how quick one player's right calls were, how many she made in a row, and her faults."""

    quickest_seconds: float | None
    typical_seconds: float | None
    longest_streak: int
    faults: int


def score(game: Game, seat: int) -> Score:
    turns = [event for before, event in game.history() if before.seat == seat and isinstance(event, Right | Fault)]
    timed = [turn.seconds for turn in turns if isinstance(turn, Right) and not turn.again]
    times = [seconds for seconds in timed if seconds is not None and seconds >= QUICKEST_READING_SECONDS]
    streaks = [len(list(run)) for kind, run in itertools.groupby(turns, type) if kind is Right]
    typical = statistics.median(times) if times else None
    return Score(min(times, default=None), typical, max(streaks, default=0), len(turns) - sum(streaks))
