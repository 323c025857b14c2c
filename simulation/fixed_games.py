"""Games whose turns and sound are fixed. No referee takes part, so each goes on as the true verdicts say."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound
from kakerlak.language.vocabulary import Vocabulary
from simulation.clips import Clip
from simulation.families import FAMILIES, table_of
from simulation.recordings import HALVES, Recordings
from simulation.table import Table, after, deal
from simulation.turns import Made, Turn

# The next card turns this long after the last sound of a turn, which is time for its final report.
QUIET_SECONDS = 0.7


@dataclass(frozen=True)
class FixedGame:
    """The microphone's stream, and the truth about it."""

    family: str
    half: int
    vocabulary: Vocabulary | None
    samples: np.ndarray  # in 16 bits
    turns: list[Turn]
    made: list[Made]

    @property
    def blocks(self) -> Sound:
        return (self.samples / np.float32(32767)).reshape(-1, BLOCK)


def played(table: Table, seed: int, turns: int, lead_seconds: float = 2, family: str = "", half: int = 0) -> FixedGame:
    def until(seconds: float) -> Sound:
        return table.room.read(max(1, math.ceil((seconds - table.room.now) * RATE / BLOCK)) * BLOCK)

    game, found, parts = deal(seed), list[Turn](), [until(lead_seconds)]
    for _ in range(turns):
        found.append(turn := table.play(game))
        parts.append(until(max([turn.ends, *(each.end for each in table.made)]) + QUIET_SECONDS))
        game = after(turn)
    samples = (np.concatenate(parts) * 32767).round().astype(np.int16)
    return FixedGame(family, half, table.cast.vocabulary, samples, found, table.made)


def fixed_games(folder: Path, synthetic: list[Clip], name: str, numbers: range, turns: int) -> Iterator[FixedGame]:
    """Each game has the speakers of one half. `synthetic` has the game's own words in made-up voices."""
    recordings, family = Recordings(folder), FAMILIES[name]
    voices = sorted({each.speaker for each in synthetic})
    for number in numbers:
        seed, half = zlib.crc32(name.encode()) + number, family.half(number)
        own = [each for each in synthetic if each.speaker in voices[half :: len(HALVES)]]
        yield played(table_of(family, recordings.half(half), own, seed), seed, turns, family=name, half=half)
