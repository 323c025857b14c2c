"""What came of each try at a card, and tables of that with intervals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from kakerlak.game.cards import VEGETABLES
from kakerlak.game.rules import Ruling
from simulation.manners import Manner
from simulation.turns import Company, Turn

OUTCOMES = ("at once", "late", "asked", "unjust")
# A verdict that comes later than this after a call feels like waiting.
AT_ONCE_SECONDS = 0.6
# Little has been learnt before this many cards.
FIRST_CARDS = 10
# The intervals come from so many draws of whole games, since the turns of one game share its voices and its room.
DRAWS = 2000
# These are shown together, and by each kind of turn.
MAIN_FAMILIES = ("families", "children")


@dataclass(frozen=True)
class Outcome:
    """One of `OUTCOMES`, with the game that it is from and the rows of the table that it counts in."""

    game: str
    rows: tuple[str, ...]
    result: str

    @classmethod
    def of(cls, family: str, game: str, number: int, turn: Turn, ruling: Ruling | None, at: float) -> "Outcome":
        """`at` is when the verdict became what it stayed. A turn that ended in a pause has none, and comes again."""
        result = "late" if at > turn.ends + AT_ONCE_SECONDS else "at once"
        if ruling in (None, Ruling.UNSURE):
            result = "asked"
        elif (ruling == Ruling.RIGHT) != (turn.mistake is None):
            result = "unjust"
        side, how = "faults" if turn.mistake else "right calls", turn.mistake or turn.company
        if how == Company.ALONE:
            plain = "a word" if turn.last.call in VEGETABLES else turn.last.call
            how = plain if turn.manner == Manner.PLAIN else turn.manner
        rows = [f"{family}: {side}"]
        if family in MAIN_FAMILIES:
            rows += [f"both: {side}", f"both: {side}, {how}", *[f"both: {side}, first cards"] * (number < FIRST_CARDS)]
        elif (family == "home" and not turn.mistake) or (family in ("spliced", "synthetic") and how == "a word"):
            rows.append(f"{family}: {side}, {turn.last.call if how == 'a word' else how}")
        if how == Company.HECKLER:
            rows.append(f"all tables: {side}, {how}")
        return cls(f"{family} {game}", tuple(rows), result)


def _counts(outcomes: Iterable[Outcome]) -> dict[str, np.ndarray]:
    """For each row, the count of each outcome in each game."""
    counts = defaultdict(lambda: defaultdict(lambda: np.zeros(len(OUTCOMES))))
    for each in outcomes:
        for row in each.rows:
            counts[row][each.game][OUTCOMES.index(each.result)] += 1
    return {row: np.array(list(games.values())) for row, games in sorted(counts.items())}


def _shares(counts: np.ndarray, turns: np.ndarray, sign: str = "") -> list[str]:
    """The percentages of the turns that were right at once, and unjust, each with its 95% interval."""
    draws = np.random.default_rng(0).integers(len(counts), size=(DRAWS, len(counts)))
    low, high = np.percentile(100 * counts[draws].sum(axis=1) / turns[draws].sum(axis=1)[:, None], (2.5, 97.5), axis=0)
    shares = 100 * counts.sum(axis=0) / turns.sum()
    return [f"{shares[at]:{sign}.1f} ({low[at]:.1f} to {high[at]:.1f})" for at in (0, -1)]


def table(outcomes: Sequence[Outcome], before: Sequence[Outcome] = ()) -> str:
    """With the outcomes of the same turns `before`, it also has the difference from those."""
    titles = ["", "turns", "asked", "at once %", "unjust %", *("change at once", "change unjust") * bool(before)]
    others, lines = _counts(before), [titles]
    for row, counts in _counts(outcomes).items():
        turns, asked = counts.sum(axis=1), 100 * counts[:, OUTCOMES.index("asked")].sum() / counts.sum()
        change = _shares(counts - others[row], turns, "+") if before else []
        lines.append([row, f"{turns.sum():.0f}", f"{asked:.1f}", *_shares(counts, turns), *change])
    widths = [max(map(len, column)) + 2 for column in zip(*lines, strict=True)]
    return "\n".join(line[0].ljust(widths[0]) + "".join(map(str.rjust, line[1:], widths[1:])) for line in lines)
