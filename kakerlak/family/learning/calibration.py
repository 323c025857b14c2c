"""From a room's samples to what is worth keeping of them, and a check of how well the referee then does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from kakerlak.audio.sound import Sound
from kakerlak.family.learning.samples import Ask, Flaw, Sample
from kakerlak.game.cards import Call
from kakerlak.hearing import mel
from kakerlak.hearing.background import steady_noise
from kakerlak.hearing.bandwidth import all_lack_treble
from kakerlak.hearing.classifier import Classifier, TurnContext
from kakerlak.hearing.take import Take
from kakerlak.hearing.takes import ROOM, Known

# Calibration uses this many samples of each kind. The room keeps the slurps, and nothing else.
MOST_SAMPLES = 12
# Talk below this level means a soft microphone.
SOFT_DBFS = -42
# Slurps this far below talk, or this many that were too faint to use, mean noise suppression.
ERASED_DB = 22
ERASED_SLURPS = 3
# The picture of the spectra has this many bands, and spans this range.
PICTURE_BANDS = 20
PICTURE_RANGE_DB = 50


class Trouble(StrEnum):
    """What can be wrong with a microphone."""

    SOFT = "soft"
    CLIPPING = "clipping"
    NARROW = "narrow-band"
    SUPPRESSION = "noise-suppression"


@dataclass(frozen=True)
class Calibration:
    """What was found in a room."""

    noise: np.ndarray
    slurps: Sequence[Take]
    others: int  # samples of talk and "sss", which only test the result
    slurps_found: int  # each in the light of all the other takes
    others_ignored: int
    troubles: tuple[Trouble, ...]
    spectra: Mapping[Ask | Call, np.ndarray]  # from 0 to 1, low bands first


def _is_slurp(sample: Sample, classifier: Classifier, known: Sequence[Known]) -> bool:
    context = TurnContext(known=[each for each in known if each.take is not sample.take])
    return classifier.again(sample.heard, context).heard == Call.SLURP


def _frames(quiet: Sequence[Sound]) -> np.ndarray:
    """The features of the quiet, less any offset. Where none was heard, they are those of silence."""
    return mel.log_mel(np.concatenate([*(block - block.mean() for block in quiet), np.zeros(mel.WINDOW, np.float32)]))


def _spectrum(takes: Sequence[Take]) -> np.ndarray:
    return np.mean([np.exp(take.frames).mean(axis=0) for take in takes], axis=0)


def _troubles(
    samples: Mapping[Ask | Call, Sequence[Sample]], flaws: Sequence[tuple[Ask | Call, Flaw]]
) -> tuple[Trouble, ...]:
    levels = {ask: np.median([each.take.level_dbfs for each in own]) for ask, own in samples.items() if own}
    talk = levels.get(Ask.TALK)
    faint = [ask for ask, flaw in flaws if flaw in (Flaw.SOFT, Flaw.NOTHING, Flaw.DEAD, Flaw.SHORT)]
    soft = Ask.TALK in faint if talk is None else talk < SOFT_DBFS
    erased = faint.count(Call.SLURP) >= ERASED_SLURPS or levels.get(Call.SLURP, 0) < (talk or -100) - ERASED_DB
    takes = [each.take for own in samples.values() for each in own]
    found = {
        Trouble.SOFT: soft or (not takes and bool(faint)),
        Trouble.CLIPPING: any(flaw == Flaw.CLIPPED for _, flaw in flaws),
        Trouble.NARROW: all_lack_treble(takes) and not soft,
        Trouble.SUPPRESSION: erased and talk is not None and not soft,
    }
    return tuple(trouble for trouble, so in found.items() if so)


def _picture(samples: Mapping[Ask | Call, Sequence[Sample]], quiet: Sequence[Sound]) -> dict[Ask | Call, np.ndarray]:
    spectra = {
        ask: _spectrum([each.take for each in samples[ask]]) for ask in (Call.SLURP, Ask.TALK) if samples.get(ask)
    }
    if len(quiet) > 1:
        spectra[Ask.QUIET] = np.exp(_frames(quiet)).mean(axis=0)
    decibels = {ask: 10 * np.log10(each.reshape(PICTURE_BANDS, -1).mean(axis=1)) for ask, each in spectra.items()}
    loudest = max((each.max() for each in decibels.values()), default=0)
    return {ask: (1 + (each - loudest) / PICTURE_RANGE_DB).clip(0, 1) for ask, each in decibels.items()}


def calibrate(
    quiet: Sequence[Sound],
    samples: Mapping[Ask | Call, Sequence[Sample]],
    flaws: Sequence[tuple[Ask | Call, Flaw]],
    classifier: Classifier,
) -> Calibration:
    slurps = samples.get(Call.SLURP, ())[:MOST_SAMPLES]
    others = [each for ask in (Ask.TALK, Ask.SSS) for each in samples.get(ask, ())[:MOST_SAMPLES]]
    known = [Known(ROOM, Call.SLURP, each.take) for each in slurps]
    return Calibration(
        steady_noise(_frames(quiet)),
        [each.take for each in slurps],
        len(others),
        sum(_is_slurp(each, classifier, known) for each in slurps),
        sum(not _is_slurp(each, classifier, known) for each in others),
        _troubles(samples, flaws),
        _picture(samples, quiet),
    )
