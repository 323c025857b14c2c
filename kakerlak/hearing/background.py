"""What a call has to stand out from: the room's steady noise, and whatever talk or music is going on."""

import collections
import math
import statistics
from collections.abc import Iterable

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound

BLOCK_SECONDS = BLOCK / RATE
# The steady noise is what the quieter moments of the last four seconds were like.
NOISE_BLOCKS = 200
# Those moments are the quietest seventh, which lies this far below the noise's mean power.
NOISE_QUANTILE = 1 / 7
NOISE_FACTOR = 1.25
# The power is smoothed over this many blocks, and the noise is estimated anew as often.
SMOOTHING_BLOCKS = 5
# Talk has a peak in nearly every half second, so what goes on is measured by the peaks of such intervals.
INTERVAL_BLOCKS = 25
# Twelve seconds of intervals outlast a few remarks at the table, but not a television.
INTERVALS = 24
# Until there are this many, one call could pass for the background.
FEWEST_INTERVALS = 3
# What goes on is at least as loud as this share of the intervals' peaks.
ONGOING_QUANTILE = 0.3
# Under a noise gate, the noise counts as being this loud.
QUIETEST_DBFS = -72
# A block's level is never further below the noise than this, where the subtraction leaves only chance.
BELOW_NOISE_DB = 8

_WINDOW = 512
_TAPER = np.hanning(_WINDOW).astype(np.float32)
_EDGES = np.array([90, 280, 470, 690, 970, 1340, 1800, 2400, 3100, 3900, 5000, 6300, 7800]) * _WINDOW // RATE
BANDS = len(_EDGES) - 1
_TO_MEAN_SQUARE = 2 / (_WINDOW * np.square(_TAPER).sum())
_QUIETEST = 10 ** (QUIETEST_DBFS / 10) * np.diff(_EDGES) / (_EDGES[-1] - _EDGES[0])
_EMPHASIS = np.sqrt(_EDGES[1:] / _EDGES[2])  # Consonants are weak, and high.


def bands(sound: Sound) -> np.ndarray:
    """The power in each of twelve bands over the sound's last 32 ms."""
    power = np.abs(np.fft.rfft(sound[-_WINDOW:] * _TAPER)) ** 2 * _TO_MEAN_SQUARE
    return np.add.reduceat(power, _EDGES)[:-1]


class Background:
    """Follows the steady noise and the ongoing sound, and measures the level of each block above the noise."""

    def __init__(self, noise: np.ndarray | None = None) -> None:
        """`noise` is the room's power in each band, where it is known. The sound that comes in soon replaces it."""
        self.noise = _QUIETEST if noise is None else np.maximum(noise, _QUIETEST)
        self._samples = np.zeros(_WINDOW, np.float32)
        self._recent: collections.deque[np.ndarray] = collections.deque(maxlen=SMOOTHING_BLOCKS)
        self._history = np.tile(self.noise, (NOISE_BLOCKS, 1))
        self._known = 0 if noise is None else 2 * SMOOTHING_BLOCKS
        self._noise_power = float(self.noise @ _EMPHASIS)
        self._levels: collections.deque[float] = collections.deque(maxlen=INTERVALS * INTERVAL_BLOCKS)
        self._ongoing_db = -math.inf

    @property
    def noise_db(self) -> float:
        return 10 * math.log10(self._noise_power)

    @property
    def ongoing_db(self) -> float:
        """The level that the background reaches again and again. In a quiet room it is a little under the noise's."""
        return max(self._ongoing_db, self.noise_db - BELOW_NOISE_DB / 2)

    @property
    def well_known(self) -> bool:
        """Whether the ongoing sound has been heard for long enough to tell a television from a remark."""
        return len(self._levels) == self._levels.maxlen

    def measure(self, block: Sound) -> float:
        """Takes in the next block, and gives the level of what it has beyond the steady noise, in dBFS."""
        self._samples = np.concatenate([self._samples[BLOCK:], block])
        power = bands(self._samples)
        self._follow_noise(power)
        beyond = float(np.maximum(power - self.noise, 0) @ _EMPHASIS)
        level = 10 * math.log10(max(beyond, self._noise_power * 10 ** (-BELOW_NOISE_DB / 10)))
        self._levels.append(level)
        if self._known % INTERVAL_BLOCKS == 0:
            self._follow_ongoing_sound()
        return level

    def leave_out(self, blocks: int) -> None:
        """The last so many blocks were a call, under which the background is taken to have gone on as it was."""
        for back in range(1, min(blocks, len(self._levels)) + 1):
            self._levels[-back] = min(self._levels[-back], self.ongoing_db)

    def _follow_noise(self, power: np.ndarray) -> None:
        self._recent.append(power)
        self._history[self._known % NOISE_BLOCKS] = sum(self._recent) / len(self._recent)
        self._known += 1
        if self._known < INTERVAL_BLOCKS or self._known % SMOOTHING_BLOCKS == 0:
            history = self._history[: self._known]
            rank = max(min(SMOOTHING_BLOCKS, len(history) // 2), int(len(history) * NOISE_QUANTILE))
            self.noise = np.maximum(np.partition(history, rank, axis=0)[rank] * NOISE_FACTOR, _QUIETEST)
            self._noise_power = float(self.noise @ _EMPHASIS)

    def _follow_ongoing_sound(self) -> None:
        """The sound of the last second may yet turn out to be a call, so it does not count."""
        levels = np.array(self._levels)[: -2 * INTERVAL_BLOCKS]
        peaks = np.sort(levels[len(levels) % INTERVAL_BLOCKS :].reshape(-1, INTERVAL_BLOCKS).max(axis=1, initial=-200))
        if len(peaks) >= FEWEST_INTERVALS:
            self._ongoing_db = float(peaks[int((len(peaks) - 1) * ONGOING_QUANTILE)])


def steady_noise(blocks: Iterable[Sound]) -> np.ndarray:
    """The power in each band of a room's sound, less any offset."""
    background = Background()
    for block in blocks:
        background.measure(block - block.mean())
    return background.noise


class CallLevel:
    """Learns how loud the table's calls are."""

    # The median of this many calls follows a laptop that is moved, and is not thrown by a shout.
    CALLS = 15

    def __init__(self) -> None:
        self._peaks: collections.deque[float] = collections.deque(maxlen=self.CALLS)

    @property
    def usual_db(self) -> float | None:
        """The peak of a usual call, or None until there have been two."""
        return statistics.median(self._peaks) if len(self._peaks) > 1 else None

    def add(self, peak_db: float) -> None:
        self._peaks.append(peak_db)
