"""Where sounds start and end, against a background that it keeps track of."""

import collections
from enum import Enum, auto

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound

SECONDS = BLOCK / RATE
PAUSE_BLOCKS = 7  # this much quiet, and a first answer is given
END_BLOCKS = 17  # this much, and it is final: until then a self-correction may follow
ONSET_BLOCKS = 2
ONSET_DB, SUSTAIN_DB = 3.2, 2.4  # above the background, as a mean over the bands
BELOW_PEAK_DB = 27  # what is further below the loudest of late is an echo
PEAK_FALL_DB = 15 * SECONDS
MEMORY_BLOCKS = 200

_WINDOW = 512
_TAPER = np.hanning(_WINDOW).astype(np.float32)
_EDGES = np.array([90, 280, 470, 690, 970, 1340, 1800, 2400, 3100, 3900, 5000, 6300, 7800]) * _WINDOW // RATE
_BINS = np.diff(_EDGES)
BANDS = len(_BINS)
_SCALE = 2 / (_WINDOW * np.square(_TAPER).sum())  # so that the bands add up to the mean square
_FLOOR = 10 ** (-72 / 10) * _BINS / _BINS.sum()  # under a noise gate the background counts as this
_EMPHASIS = np.sqrt(_EDGES[1:] / _EDGES[2])  # consonants are weak, and high


class Boundary(Enum):
    START = auto()
    PAUSE = auto()
    RESUME = auto()
    END = auto()


def bands(sound: Sound) -> np.ndarray:
    """The power in each of twelve bands over the sound's last 32 ms."""
    power = np.abs(np.fft.rfft(sound[-_WINDOW:] * _TAPER)) ** 2 * _SCALE
    return np.add.reduceat(power, _EDGES)[:-1]


def _db(power: float) -> float:
    return float(10 * np.log10(power + 1e-12))


class Segmenter:
    def __init__(self, background: np.ndarray | None = None) -> None:
        """`background` is the room's, where it is known. The sound that comes in soon takes its place."""
        self.background = _FLOOR if background is None else np.maximum(background, _FLOOR)
        self.holding = False  # while set, a long sound is not taken for the new background
        self.quiet_blocks: int | None = None  # since the last sound; None between utterances
        self._recent = np.zeros(_WINDOW, np.float32)
        self._last_few: collections.deque[np.ndarray] = collections.deque(maxlen=5)
        self._memory = np.tile(self.background, (MEMORY_BLOCKS, 1))
        self._remembered = 0 if background is None else 10
        self._peak_db = -120.0
        self._rising = 0

    @property
    def background_dbfs(self) -> float:
        return _db(self.background.sum())

    def forget_utterance(self) -> None:
        self.quiet_blocks, self._rising, self.holding = None, 0, False

    def push(self, block: Sound) -> Boundary | None:
        self._recent = np.concatenate([self._recent[BLOCK:], block])
        power = bands(self._recent)
        self._follow(power)
        above_db = float(10 * np.log10(np.maximum(power / self.background, 1)).mean())
        level_db = _db(np.maximum(power - self.background, 0) @ _EMPHASIS)
        self._peak_db = max(level_db, self._peak_db - PEAK_FALL_DB)
        if level_db < self._peak_db - BELOW_PEAK_DB:
            above_db = 0
        if self.quiet_blocks is None:
            self._rising = self._rising + 1 if above_db > ONSET_DB else 0
            if self._rising < ONSET_BLOCKS:
                return None
            self.quiet_blocks = 0
            return Boundary.START
        paused = self.quiet_blocks >= PAUSE_BLOCKS
        if above_db > (ONSET_DB if paused else SUSTAIN_DB):
            self.quiet_blocks = 0
            return Boundary.RESUME if paused else None
        self.quiet_blocks += 1
        if self.quiet_blocks == END_BLOCKS:
            self.forget_utterance()
            return Boundary.END
        return Boundary.PAUSE if self.quiet_blocks == PAUSE_BLOCKS else None

    def _follow(self, power: np.ndarray) -> None:
        """The background is what the quieter moments of the last four seconds were like."""
        self._last_few.append(power)
        if self.holding:
            return
        self._memory[self._remembered % MEMORY_BLOCKS] = sum(self._last_few) / len(self._last_few)
        self._remembered += 1
        if self._remembered < 25 or self._remembered % 5 == 0:
            known = self._memory[: self._remembered]
            rank = len(known) // 2 if len(known) < 10 else max(5, len(known) // 7)
            self.background = np.maximum(np.partition(known, rank, axis=0)[rank] * 1.25, _FLOOR)
