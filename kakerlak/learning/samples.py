"""Sounds that the family makes on request, and what can be wrong with one."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np

from kakerlak.app.hearing import hear_all
from kakerlak.audio.blocks import file_blocks
from kakerlak.errors import KakerlakError
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.segmenter import SECONDS
from kakerlak.hearing.take import Take
from kakerlak.hearing.utterance import Utterance

SOFTEST_DBFS, SOFTEST_ABOVE_BACKGROUND_DB = -52, 6
MOST_CLIPPED = 0.01  # of the samples
SHORTEST_SECONDS, LONGEST_SECONDS = 0.12, 2.4
CLEARLY_NATS = 6


class Ask(StrEnum):
    """What is asked for besides the calls."""

    QUIET = "quiet"
    TALK = "talk"
    SSS = "sss"


class Flaw(StrEnum):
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


@dataclass(frozen=True)
class Sample:
    take: Take
    evidence: Evidence
    clipped: float
    heard: Heard

    def flaw(self, asked: Ask | Call) -> Flaw | None:
        take, evidence = self.take, self.evidence
        flaws = {
            Flaw.SOFT: take.level_dbfs < SOFTEST_DBFS or take.above_background_db < SOFTEST_ABOVE_BACKGROUND_DB,
            Flaw.CLIPPED: self.clipped > MOST_CLIPPED,
            Flaw.SHORT: take.seconds < SHORTEST_SECONDS,
            Flaw.LONG: asked in VEGETABLES and take.seconds > LONGEST_SECONDS,
            Flaw.NO_SLURP: asked == Call.SLURP and evidence.voiced > CLEARLY_NATS and evidence.slurp_odds < 0,
            Flaw.NO_WORD: asked in VEGETABLES and evidence.voiced < -CLEARLY_NATS,
        }
        return next((flaw for flaw, found in flaws.items() if found), None)


class Sampler:
    """Looks over a listener's shoulder."""

    def __init__(self, classifier: Classifier) -> None:
        self.classifier = classifier
        self._seen: dict[int, tuple[Take, Evidence, float]] = {}
        classifier.observer = self._observe

    def _observe(self, utterance: Utterance, evidence: Evidence) -> None:
        self._seen[utterance.start] = utterance.take, evidence, float((np.abs(utterance.sound) > 0.98).mean())

    def sample(self, heard: Heard) -> Sample:
        """The sound behind a final answer."""
        return Sample(*self._seen.pop(round(heard.start / SECONDS)), heard)

    def from_file(self, path: Path) -> list[Sample]:
        """Those of the file's sounds that are within 12 dB of its loudest, the loudest first."""
        samples = [self.sample(heard) for heard in hear_all(self.classifier, file_blocks(path))]
        samples.sort(key=lambda sample: -sample.take.power.sum())
        return [sample for sample in samples if sample.take.power.sum() > samples[0].take.power.sum() / 16]


def files(folder: Path, *starts: str) -> Iterator[Path]:
    """The folder's sound files whose names start with one of these, in any letter case."""
    if not folder.is_dir():
        raise KakerlakError(f"There is no folder {folder}: check the name given to --from.")
    for path in sorted(folder.iterdir()):
        if path.name.lower().startswith(starts) and path.is_file() and path.suffix.lower() not in (".txt", ".csv"):
            yield path
