"""Sounds that the family makes on request, and what can be wrong with one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import Sound
from kakerlak.errors import KakerlakError
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.hearing.heard import Heard, Other
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.recording import hear_recording
from kakerlak.hearing.take import Take

# A sample is at least this loud, and this far above the background.
SOFTEST_DBFS = -52
SOFTEST_ABOVE_BACKGROUND_DB = 6
# At most this share of its samples come near to full scale.
MOST_CLIPPED = 0.01
NEARLY_FULL_SCALE = 0.95
# A call lasts between these times.
SHORTEST_SECONDS = 0.12
LONGEST_SECONDS = 1.9
# A sound is clearly of another kind than the one asked for, where that is this probable. Guessed.
CLEARLY = 0.9
# A sound is plainly a call where it is this probably that call. Guessed.
PLAINLY = 0.5
# A file's samples have at least this share of the energy of its loudest. What is softer is the room.
LEAST_SHARE_OF_LOUDEST = 1 / 16


class Ask(StrEnum):
    """What is asked for besides the calls."""

    QUIET = "quiet"
    TALK = "talk"
    SSS = "sss"


class Flaw(StrEnum):
    """Why a sample is asked for again."""

    NOTHING = "nothing"
    DEAD = "dead"
    SOFT = "soft"
    CLIPPED = "clipped"
    SHORT = "short"
    LONG = "long"
    NOT_QUIET = "not-quiet"
    NO_SLURP = "no-slurp"
    NO_WORD = "no-word"
    MISHEARD = "misheard"


def is_plainly(call: Call, sound: Heard) -> bool:
    """Whether the sound is this call and no talk, and so may be stored."""
    is_too_long = call in VEGETABLES and sound.end - sound.start > LONGEST_SECONDS
    return not sound.amid_talk and sound.probabilities[call] >= PLAINLY and not is_too_long


@dataclass(frozen=True)
class Sample:
    """One sound that was made on request."""

    heard: Heard

    @property
    def sound(self) -> Sound:
        assert self.heard.sound is not None
        return self.heard.sound

    @property
    def take(self) -> Take:
        assert self.heard.take
        return self.heard.take

    def flaw(self, asked: Ask | Call) -> Flaw | None:
        take, shares = self.take, self.heard.probabilities
        voiced = 1 - shares[Call.SLURP] - shares[Other.NOISE]
        flaws = {
            Flaw.SOFT: take.level_dbfs < SOFTEST_DBFS or take.above_background_db < SOFTEST_ABOVE_BACKGROUND_DB,
            Flaw.CLIPPED: (np.abs(self.sound) > NEARLY_FULL_SCALE).mean() > MOST_CLIPPED,
            Flaw.SHORT: round(self.heard.end - self.heard.start, 2) < SHORTEST_SECONDS,
            Flaw.LONG: asked in VEGETABLES and take.seconds > LONGEST_SECONDS,
            Flaw.NO_SLURP: asked == Call.SLURP and voiced > CLEARLY,
            Flaw.NO_WORD: asked in VEGETABLES
            and sum(shares[kind] for kind in (Call.SLURP, Call.MMM, Other.NOISE)) > CLEARLY,
            Flaw.MISHEARD: asked == Call.MMM and sum(shares[kind] for kind in (*VEGETABLES, Call.SLURP)) > CLEARLY,
        }
        return next((flaw for flaw, found in flaws.items() if found), None)


def without_talk(call: Call, samples: Sequence[Sample]) -> list[Sample]:
    """Those that are plainly the call. A child's own word for it shows in that she says it twice, as talk does not."""

    def is_the_call(sample: Sample) -> bool:
        shares = sample.heard.probabilities
        if call == Call.SLURP:
            return shares[Call.SLURP] + shares[Other.NOISE] >= PLAINLY
        others = (other for other in samples if other is not sample)
        return is_plainly(call, sample.heard) or any(sample.heard.repeats(other.heard) for other in others)

    return list(filter(is_the_call, samples))


def from_file(pipeline: Pipeline, path: Path) -> list[Sample]:
    """The louder sounds of a file, the loudest first."""
    samples = [Sample(heard) for heard in hear_recording(pipeline, file_blocks(path))]
    samples.sort(key=lambda sample: -sample.take.power.sum())
    return [each for each in samples if each.take.power.sum() > samples[0].take.power.sum() * LEAST_SHARE_OF_LOUDEST]


def files(folder: Path, *starts: str) -> Iterator[Path]:
    """The folder's sound files whose names start with one of these, in any letter case."""
    if not folder.is_dir():
        raise KakerlakError("There is no folder {folder}: check the name given to --from.", folder=folder)
    for path in sorted(folder.iterdir()):
        if path.name.lower().startswith(starts) and path.is_file() and path.suffix.lower() not in (".txt", ".csv"):
            yield path
