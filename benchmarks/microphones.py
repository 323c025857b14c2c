"""What poor microphones do to a stream of sound."""

from enum import StrEnum

import numpy as np

from benchmarks.recordings import filtered
from kakerlak.audio.sound import RATE, Sound, at_level, dbfs

# This is added to every sample, as a cheap converter does.
OFFSET = 0.07
# Rumble is noise below this frequency, and louder than the players.
RUMBLE_HZ = 30
RUMBLE_DBFS = -22
# The gain is so high that a usual call is clipped.
CLIPPING_GAIN_DB = 20
# An automatic gain aims at this level, within this range, and rises slowly but falls at once.
TARGET_DBFS = -22
MOST_GAIN_DB = 18
RELEASE_DB_A_SECOND = 12
# A headset passes only what a telephone does.
NARROW_BAND_HZ = (250, 3500)

_NARROW_TAPS = 256


class Defect(StrEnum):
    """A way in which a microphone can be poor."""

    NONE = "none"
    OFFSET = "offset"
    RUMBLE = "rumble"
    CLIPPING = "clipping"
    AUTOMATIC_GAIN = "automatic-gain"
    NARROW_BAND = "narrow-band"


class Microphone:
    """Gives each block as a microphone with this defect would."""

    def __init__(self, defect: Defect, rng: np.random.Generator) -> None:
        self._defect, self._gain_db, self._played = defect, 0.0, 0
        self._rumble = at_level(filtered(rng.standard_normal(10 * RATE, np.float32), high=RUMBLE_HZ), RUMBLE_DBFS)
        impulse = np.eye(1, _NARROW_TAPS, _NARROW_TAPS // 2, np.float32)[0]
        low, high = NARROW_BAND_HZ
        self._taps = filtered(filtered(filtered(impulse, low, high), high=high), high=high) * np.hanning(_NARROW_TAPS)
        self._history = np.zeros(_NARROW_TAPS - 1, np.float32)

    def hear(self, block: Sound) -> Sound:
        match self._defect:
            case Defect.OFFSET:
                block = block + OFFSET
            case Defect.RUMBLE:
                block = block + self._rumble[self._played % len(self._rumble) :][: len(block)]
            case Defect.CLIPPING:
                block = block * 10 ** (CLIPPING_GAIN_DB / 20)
            case Defect.AUTOMATIC_GAIN:
                released = self._gain_db + RELEASE_DB_A_SECOND * len(block) / RATE
                gain_db = min(released, MOST_GAIN_DB, TARGET_DBFS - dbfs(block))
                block = block * 10 ** (np.linspace(self._gain_db, gain_db, len(block)) / 20)
                self._gain_db = gain_db
            case Defect.NARROW_BAND:
                joined = np.concatenate([self._history, block])
                block, self._history = np.convolve(joined, self._taps, "valid"), joined[1 - _NARROW_TAPS :]
        self._played += len(block)
        return block.clip(-1, 1).astype(np.float32)
