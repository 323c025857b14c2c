"""One sound as log-mel features, which depend on no model and so are what rooms and voices are stored as."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kakerlak.audio.sound import RATE
from kakerlak.hearing import mel

# A take has this many blocks from before its sound, and from after it. The heads are fitted so.
LEAD_BLOCKS = 3
TAIL_BLOCKS = 3
# The background's peaks reach this many times its mean power, and its subtraction leaves that share. Guessed.
OVERSUBTRACTION = 1.5
RESIDUE = 0.03
# What is below this share of a take's power is room and echo. Guessed.
FLOOR = 3e-3


@dataclass(frozen=True, eq=False)
class Take:
    """The features of one sound, and of the room's steady noise."""

    frames: np.ndarray  # a row of 80 bands for every 10 ms
    background: np.ndarray
    pitch_hz: float | None = None

    @property
    def seconds(self) -> float:
        return len(self.frames) * mel.HOP / RATE

    @property
    def power(self) -> np.ndarray:
        """The power of each frame and band, with the background taken off."""
        background = np.exp(self.background)
        return np.maximum(np.exp(self.frames) - OVERSUBTRACTION * background, RESIDUE * background)

    @cached_property
    def level_dbfs(self) -> float:
        """The level of the louder three quarters of the frames, which a long lead or echo hardly changes."""
        return mel.dbfs(np.sort(self.power.sum(axis=1))[len(self.frames) // 4 :].mean())

    @property
    def above_background_db(self) -> float:
        return self.level_dbfs - mel.dbfs(np.exp(self.background).sum())

    @cached_property
    def timbre(self) -> np.ndarray:
        """The shape of the long-term spectrum, which tells more of the speaker and her seat than of the word."""
        power = self.power.mean(axis=0)
        spectrum = np.log(np.convolve(power, (1, 2, 1), "same") + power.mean() * FLOOR)
        return spectrum - spectrum.mean()
