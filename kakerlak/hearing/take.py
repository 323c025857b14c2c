"""One sound as log-mel features, which depend on no model and so are what rooms and voices are stored as."""

from dataclasses import dataclass

import numpy as np

from kakerlak.audio.sound import RATE, Sound
from kakerlak.hearing import mel

_QUIETEST = 1e3  # a band's power at about -85 dBFS
_TO_MEAN_SQUARE = 2 / (mel.FFT * np.square(np.hanning(mel.WINDOW)).sum() * mel.FULL_SCALE**2)


@dataclass(frozen=True, eq=False)
class Take:
    frames: np.ndarray  # a row of 80 bands for every 10 ms
    background: np.ndarray  # the same bands just before the sound

    @classmethod
    def of(cls, sound: Sound, lead: int) -> "Take":
        """The sound begins after `lead` samples of the room."""
        features = mel.log_mel(np.pad(sound, (0, max(0, lead + 3 * mel.WINDOW - len(sound)))))
        first = max(0, lead // mel.HOP - 1)
        before = np.exp(features[: max(0, first - 4)])
        background = np.median(before, axis=0) * 1.2 if len(before) else np.zeros(mel.BANDS)
        return cls(features[first:], np.log(np.convolve(background, [0.25, 0.5, 0.25], "same") + _QUIETEST))

    @property
    def seconds(self) -> float:
        return len(self.frames) * mel.HOP / RATE

    @property
    def power(self) -> np.ndarray:
        """With the background taken off."""
        return np.maximum(np.exp(self.frames) - 1.5 * np.exp(self.background), 0.03 * np.exp(self.background))

    @property
    def level_dbfs(self) -> float:
        """Of the loudest tenth of a second or so."""
        return float(10 * np.log10(np.sort(self.power.sum(axis=1))[-10:].mean() * _TO_MEAN_SQUARE))

    @property
    def break_db(self) -> float:
        """The depth of the deepest dip that could lie between a false start and the word."""
        level = 10 * np.log10(np.convolve(self.power[:, 6:].sum(axis=1), np.ones(6), "same"))
        walls = np.minimum(np.maximum.accumulate(level), np.maximum.accumulate(level[::-1])[::-1])
        return float((walls - level)[12 : min(60, max(0, len(level) - 25))].max(initial=0))

    @property
    def above_background_db(self) -> float:
        return self.level_dbfs - float(10 * np.log10(np.exp(self.background).sum() * _TO_MEAN_SQUARE))
