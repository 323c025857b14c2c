"""Notices a narrow-band microphone from the sound itself, since the sound system may report any rate for it."""

import collections
from collections.abc import Iterable

import numpy as np

from kakerlak.hearing import mel
from kakerlak.hearing.take import Take

# A headset passes nothing above 4 kHz. These bands lie well above that, and just below it.
_HIGH = mel.CENTRES_HZ > 5400
_MIDDLE = (mel.CENTRES_HZ > 2000) & (mel.CENTRES_HZ < 3400)
# A sound tells something only if its middle bands rise this far above the background's. Measured on simulated headsets.
TELLING_DB = 15
# The high bands are missing if they are this far below the middle ones, or do not rise by this much themselves.
# Measured on simulated headsets.
MISSING_DB = 42
RISE_DB = 1.5
# A vowel alone has little that is high, so this many sounds in a row have to lack it. Measured on simulated headsets.
SOUNDS = 8


def _decibels(powers: np.ndarray) -> float:
    return float(10 * np.log10(powers.mean()))


def lacks_treble(take: Take) -> bool | None:
    """Whether the take has nothing above 4 kHz, or None where it is too soft to tell."""
    power, background = np.exp(take.frames).mean(axis=0), np.exp(take.background)
    middle, high = _decibels(power[_MIDDLE]), _decibels(power[_HIGH])
    if middle < _decibels(background[_MIDDLE]) + TELLING_DB:
        return None
    return high < max(middle - MISSING_DB, _decibels(background[_HIGH]) + RISE_DB)


def all_lack_treble(takes: Iterable[Take]) -> bool:
    return {lacks_treble(take) for take in takes} - {None} == {True}


class Bandwidth:
    """Keeps track of whether the last few sounds had any treble."""

    def __init__(self) -> None:
        self._lacking: collections.deque[bool] = collections.deque(maxlen=SOUNDS)

    @property
    def narrow(self) -> bool:
        return len(self._lacking) == SOUNDS and all(self._lacking)

    def add(self, take: Take) -> None:
        lacking = lacks_treble(take)
        if lacking is not None:
            self._lacking.append(lacking)
