"""Sound as the whole program passes it around: mono float32 at 16 kHz, with full scale at 1."""

import math

import numpy as np
import numpy.typing as npt
import soxr

# The samples a second of all sound inside the program, which is what the model takes.
RATE = 16_000
# The samples in a block of 20 ms, the step in which sound is heard and time is counted.
BLOCK = RATE // 50
# The samples in the 10 ms by which a sound is trimmed.
TRIM_STEP = RATE // 100
# No live microphone stays under this share of full scale, which is -120 dBFS.
DEAD_PEAK = 1e-6
# A meter is empty at the level of a quiet room.
METER_EMPTY_DBFS = -60
# It is full at the level of a shout.
METER_FULL_DBFS = -12

Sound = npt.NDArray[np.float32]


def resampled(sound: Sound, rate: float, to: float = RATE) -> Sound:
    return np.asarray(soxr.resample(sound, rate, to), np.float32)


def dbfs(sound: np.ndarray) -> float:
    return float(10 * np.log10(np.mean(np.square(sound)) + DEAD_PEAK**2))


def block_dbfs(block: Sound) -> float:
    """Without a microphone's constant offset. It runs for every block, so it makes as few calls to numpy as it can."""
    power = float(block @ block) / len(block) - (float(block.sum()) / len(block)) ** 2
    return 10 * math.log10(max(power, DEAD_PEAK**2))


def at_level(sound: np.ndarray, level_dbfs: float) -> Sound:
    return np.asarray(sound * 10 ** ((level_dbfs - dbfs(sound)) / 20), np.float32)


def trimmed(sound: Sound, within_db: float = 30) -> Sound:
    """From the first to the last 10 ms that come within so many dB of the loudest."""
    frames = np.pad(sound, (0, -len(sound) % TRIM_STEP)).reshape(-1, TRIM_STEP)
    power = np.square(frames).mean(axis=1)
    loud = np.flatnonzero(power >= power.max() * 10 ** (-within_db / 10))
    return frames[loud[0] : loud[-1] + 1].ravel()


def is_dead(block: Sound) -> bool:
    """No live microphone is this quiet: it is muted, forbidden, or behind a noise gate."""
    return bool(np.abs(block).max() < DEAD_PEAK)


def meter(level_dbfs: float) -> float:
    """From 0 for a quiet room to 1 for a shout."""
    return min(1, max(0, (level_dbfs - METER_EMPTY_DBFS) / (METER_FULL_DBFS - METER_EMPTY_DBFS)))
