"""What a call has to stand out from: the room's steady noise, and whatever talk or music is going on."""

import collections
from collections.abc import Sequence

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.hearing import mel

BLOCK_SECONDS = BLOCK / RATE
# The background is followed in intervals of this many frames, of which talk has a peak in nearly every one. Guessed.
INTERVAL_FRAMES = 50
# Twelve seconds of intervals outlast a few remarks at the table, but not a television. Guessed.
INTERVALS = 24
# This many outlast the longest sound that is proposed, so the background is known from them.
FEWEST_INTERVALS = 5
# The noise and the ongoing sound are this quantile of the intervals' softest and loudest moments. Guessed.
QUANTILE = 0.3
# Under a noise gate, each band counts as having this power, which is about -85 dBFS in all. Guessed.
QUIETEST_POWER = 1e3

# A room's file has the power of its noise in twelve bands, which start at these frequencies.
_ROOM_STARTS = np.searchsorted(mel.CENTRES_HZ, (0, 280, 470, 690, 970, 1340, 1800, 2400, 3100, 3900, 5000, 6300))
_ROOM_WIDTHS = np.diff(_ROOM_STARTS, append=mel.BANDS)


def steady_noise(frames: np.ndarray) -> np.ndarray:
    """The power of a quiet room's frames, in the bands that its file has."""
    return np.add.reduceat(np.exp(np.median(frames, axis=0)), _ROOM_STARTS) * mel.TO_MEAN_SQUARE


class Background:
    """Follows the steady noise and the ongoing sound. The table's own calls and laughter are no part of the latter."""

    def __init__(self, room: Sequence[float] | None = None) -> None:
        """`room` is a calibrated room's `steady_noise`. The sound that comes in soon takes its place."""
        self.lasting_dbfs = -np.inf  # `ongoing_dbfs`, once there has been time to tell that it lasts
        self._interval: list[np.ndarray] = []
        self._from_table: list[bool] = []
        self._softest: collections.deque[np.ndarray] = collections.deque(maxlen=INTERVALS // 3)
        self._peaks: collections.deque[float] = collections.deque(maxlen=INTERVALS)
        if room:
            self._softest.append(np.repeat(np.divide(room, _ROOM_WIDTHS), _ROOM_WIDTHS) / mel.TO_MEAN_SQUARE)

    @property
    def noise(self) -> np.ndarray:
        """The log-power of the steady noise in each band."""
        softest = sorted(self._softest or [self._moments()[0]], key=np.sum)
        return np.log(np.mean(softest[: 1 + int(len(softest) * self._quantile)], axis=0) + QUIETEST_POWER)

    @property
    def ongoing_dbfs(self) -> float:
        """The level that the background reaches again and again."""
        return sorted(self._peaks)[int((len(self._peaks) - 1) * self._quantile)] if self._peaks else self._moments()[1]

    def hides(self, level_dbfs: float) -> bool:
        """Whether a sound of this level is only the background. Until that is known, only the steady noise counts."""
        is_known = len(self._peaks) >= FEWEST_INTERVALS
        return level_dbfs < (self.ongoing_dbfs if is_known else mel.dbfs(np.exp(self.noise).sum()))

    def follow(self, frames: np.ndarray, from_table: bool) -> None:
        self._interval.extend(frames)
        self._from_table += [from_table] * len(frames)
        if len(self._interval) == INTERVAL_FRAMES:
            softest, peak_dbfs = self._moments()
            self._interval, self._from_table = [], []
            self._softest.append(softest)
            self._peaks.append(peak_dbfs)
            if len(self._peaks) == INTERVALS:
                self.lasting_dbfs = self.ongoing_dbfs

    @property
    def _quantile(self) -> float:
        """At first, one long call may fill most of the intervals, so only the softest of them counts."""
        return QUANTILE if len(self._softest) == self._softest.maxlen else 0

    def _moments(self) -> tuple[np.ndarray, float]:
        """The bands' power in the softest fifth of the interval so far, and the level of its loudest fifth, in which
        the table's own sounds count as silence."""
        power, fifth = np.exp(self._interval), max(1, len(self._interval) // 5)
        totals = power.sum(axis=1)
        softest, others = power[np.argsort(totals)[:fifth]].mean(axis=0), np.where(self._from_table, 0, totals)
        peak = max(np.sort(others)[-fifth:].mean(), min(each.sum() for each in (softest, *self._softest)))
        return softest, mel.dbfs(peak + QUIETEST_POWER * mel.BANDS)
