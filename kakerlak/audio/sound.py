"""Sound as the whole program passes it around: mono float32 at 16 kHz, with full scale at 1."""

import numpy as np
import numpy.typing as npt
import soxr

RATE = 16_000
BLOCK = RATE // 50
Sound = npt.NDArray[np.float32]


def resampled(sound: Sound, rate: float, to: float = RATE) -> Sound:
    return np.asarray(soxr.resample(sound, rate, to), np.float32)


def dbfs(sound: Sound) -> float:
    return float(10 * np.log10(np.mean(np.square(sound)) + 1e-12))


def at_level(sound: Sound, level_dbfs: float) -> Sound:
    return np.asarray(sound * 10 ** ((level_dbfs - dbfs(sound)) / 20), np.float32)


def trimmed(sound: Sound, within_db: float = 30) -> Sound:
    """From the first to the last 10 ms that come within so many dB of the loudest."""
    frames = np.pad(sound, (0, -len(sound) % 160)).reshape(-1, 160)
    power = np.square(frames).mean(axis=1)
    loud = np.flatnonzero(power >= power.max() * 10 ** (-within_db / 10))
    return frames[loud[0] : loud[-1] + 1].ravel()


def is_dead(block: Sound) -> bool:
    """No live microphone is this quiet: it is muted, forbidden, or behind a noise gate."""
    return bool(np.abs(block).max() < 1e-6)


def meter(level_dbfs: float) -> float:
    """From 0 for a quiet room to 1 for a shout."""
    return min(1, max(0, (level_dbfs + 60) / 48))
