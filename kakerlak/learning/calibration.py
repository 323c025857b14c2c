"""From a room's samples to a stored room, and a check of how well it does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Call
from kakerlak.hearing import mel
from kakerlak.hearing.segmenter import Segmenter
from kakerlak.hearing.slurp import SlurpDetector
from kakerlak.hearing.take import Take
from kakerlak.learning.samples import Ask, Flaw, Sample
from kakerlak.storage.takes import Room, stored

MOST_TAKES = 12  # of each kind
SOFT_DBFS = -42
ERASED_DB = 22  # slurps this far below talk
NARROW_DB = 42  # the top octave this far below the one under it
PICTURE_BANDS = 20


class Trouble(StrEnum):
    SOFT = "soft"
    CLIPPING = "clipping"
    NARROW = "narrow-band"
    SUPPRESSION = "noise-suppression"


@dataclass(frozen=True)
class Calibration:
    room: Room
    slurps_found: int  # each by a detector that was calibrated without it
    others_ignored: int
    troubles: tuple[Trouble, ...]
    spectra: Mapping[Ask | Call, np.ndarray]  # from 0 to 1, low bands first


def _is_slurp(sample: Sample, detector: SlurpDetector, slurps: Sequence[Sample], others: Sequence[Sample]) -> bool:
    without = detector.calibrated(*([each.take for each in kind if each is not sample] for kind in (slurps, others)))
    return replace(sample.evidence, slurp_room=without.odds(sample.take)[1]).answer().heard == Call.SLURP


def _spectrum(takes: Sequence[Take]) -> np.ndarray:
    return np.mean([np.exp(take.frames).mean(axis=0) for take in takes], axis=0)


def _troubles(
    samples: Mapping[Ask | Call, Sequence[Sample]], flaws: Sequence[tuple[Ask | Call, Flaw]]
) -> tuple[Trouble, ...]:
    levels = {ask: np.median([each.take.level_dbfs for each in own]) for ask, own in samples.items() if own}
    talk = levels.get(Ask.TALK)
    faint = [ask for ask, flaw in flaws if flaw in (Flaw.SOFT, Flaw.NOTHING, Flaw.DEAD, Flaw.SHORT)]
    soft = Ask.TALK in faint if talk is None else talk < SOFT_DBFS
    erased = faint.count(Call.SLURP) >= 3 or levels.get(Call.SLURP, 0) < (talk or -100) - ERASED_DB
    takes = [each.take for own in samples.values() for each in own]
    narrow = False
    if takes:
        spectrum, background = _spectrum(takes), np.mean([np.exp(take.background) for take in takes], axis=0)
        top, below = mel.CENTRES_HZ > 4600, (mel.CENTRES_HZ > 2000) & (mel.CENTRES_HZ < 3400)
        narrow = spectrum[top].mean() < max(
            spectrum[below].mean() * 10 ** (-NARROW_DB / 10), 1.15 * background[top].mean()
        )
    found = {
        Trouble.SOFT: soft or (not takes and bool(faint)),
        Trouble.CLIPPING: any(flaw == Flaw.CLIPPED for _, flaw in flaws),
        Trouble.NARROW: narrow and not soft,
        Trouble.SUPPRESSION: erased and talk is not None and not soft,
    }
    return tuple(trouble for trouble, so in found.items() if so)


def _picture(samples: Mapping[Ask | Call, Sequence[Sample]], quiet: Sequence[Sound]) -> dict[Ask | Call, np.ndarray]:
    spectra = {
        ask: _spectrum([each.take for each in samples[ask]]) for ask in (Call.SLURP, Ask.TALK) if samples.get(ask)
    }
    if len(quiet) > 1:
        spectra[Ask.QUIET] = _spectrum([Take.of(np.concatenate(quiet), 0)])
    decibels = {ask: 10 * np.log10(each.reshape(PICTURE_BANDS, -1).mean(axis=1)) for ask, each in spectra.items()}
    loudest = max((each.max() for each in decibels.values()), default=0)
    return {ask: (1 + (each - loudest) / 50).clip(0, 1) for ask, each in decibels.items()}


def calibrate(
    name: str,
    microphone: str | None,
    quiet: Sequence[Sound],
    samples: Mapping[Ask | Call, Sequence[Sample]],
    flaws: Sequence[tuple[Ask | Call, Flaw]],
    detector: SlurpDetector,
) -> Calibration:
    segmenter = Segmenter()
    for block in quiet:
        segmenter.push(block)
    slurps = samples.get(Call.SLURP, ())[:MOST_TAKES]
    others = [each for ask in (Ask.TALK, Ask.SSS) for each in samples.get(ask, ())[:MOST_TAKES]]
    takes = (stored([each.take for each in kind]) for kind in (slurps, others))
    return Calibration(
        Room(name, microphone, tuple(segmenter.background.tolist()), next(takes), next(takes)),
        sum(_is_slurp(each, detector, slurps, others) for each in slurps),
        sum(not _is_slurp(each, detector, slurps, others) for each in others),
        _troubles(samples, flaws),
        _picture(samples, quiet),
    )
