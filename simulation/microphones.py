"""What poor microphones do to a stream of sound."""

from enum import StrEnum

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level
from simulation.clips import filtered

# An automatic gain aims at this level, within this range, and rises slowly but falls at once.
TARGET_DBFS, MOST_GAIN_DB, RELEASE_DB_A_SECOND = -22, 18, 12
# A headset passes only what a telephone does.
NARROW_BAND_HZ = (250, 3500)
# A noise gate opens this far above the room's noise, and stays open for so many blocks.
GATE_DB, GATE_BLOCKS = 7, 8


class Defect(StrEnum):
    """A way in which a microphone can be poor."""

    NONE = "none"
    OFFSET = "offset"
    RUMBLE = "rumble"
    CLIPPING = "clipping"
    AUTOMATIC_GAIN = "automatic-gain"
    NARROW_BAND = "narrow-band"
    NOISE_GATE = "noise-gate"


class Microphone:
    """Gives whole blocks as a microphone with this defect would, in a room whose noise has this level."""

    def __init__(self, defect: Defect, rng: np.random.Generator, noise_dbfs: float = -56) -> None:
        self._defect, self._noise_dbfs, self._gain_db, self._played, self._history = defect, noise_dbfs, 0.0, 0, []
        self._rumble = at_level(filtered(rng.standard_normal(RATE, np.float32), high=30), -22)
        impulse, (low, high) = np.eye(1, 256, 128, np.float32)[0], NARROW_BAND_HZ
        self._taps = filtered(filtered(filtered(impulse, low, high), high=high), high=high) * np.hanning(256)

    def hear(self, sound: Sound) -> Sound:
        levels_dbfs = 10 * np.log10(sound.reshape(-1, BLOCK).var(axis=1) + 1e-12)
        match self._defect:
            case Defect.OFFSET:
                sound = sound + 0.07
            case Defect.RUMBLE:
                sound = sound + self._rumble.take(self._played + np.arange(len(sound)), mode="wrap")
            case Defect.CLIPPING:
                sound = sound * 10
            case Defect.AUTOMATIC_GAIN:
                wanted_db = np.append(self._gain_db, np.minimum(MOST_GAIN_DB, TARGET_DBFS - levels_dbfs))
                edges = np.arange(len(wanted_db)) * BLOCK
                climb_db = edges * RELEASE_DB_A_SECOND / RATE
                gains_db = climb_db + np.minimum.accumulate(wanted_db - climb_db)
                sound = sound * 10 ** (np.interp(np.arange(len(sound)), edges, gains_db) / 20)
                self._gain_db = gains_db[-1]
            case Defect.NARROW_BAND:
                sound = self._convolved(sound, self._taps)
            case Defect.NOISE_GATE:
                is_open = self._convolved(levels_dbfs > self._noise_dbfs + GATE_DB, np.ones(GATE_BLOCKS)) > 0
                sound = sound * is_open.repeat(BLOCK)
        self._played += len(sound)
        return sound.clip(-1, 1).astype(np.float32)

    def _convolved(self, values: np.ndarray, taps: np.ndarray) -> np.ndarray:
        joined = np.concatenate([self._history if self._played else np.zeros(len(taps) - 1), values])
        self._history = joined[1 - len(taps) :]
        return np.convolve(joined, taps, "valid")
