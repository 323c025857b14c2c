"""One sound as log-mel features, which depend on no model and so are what rooms and voices are stored as."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from kakerlak.audio.sound import RATE, Sound
from kakerlak.hearing import mel

# The background counts as at least this power in each band, which is about -85 dBFS.
QUIETEST_POWER = 1e3
# The background's peaks reach this many times its mean power, so that much is subtracted.
OVERSUBTRACTION = 1.5
# The subtraction leaves at least this share of the background's power.
RESIDUE = 0.03
# The level of a take is that of its loudest so many frames.
LOUDEST_FRAMES = 10
# What lies further below a take's peak is room and echo, and is left out of its cepstra.
CEPSTRA_RANGE_DB = 21
# Every take is stretched to so many frames of so many coefficients, so that many can be compared at once.
CEPSTRA_FRAMES = 26
COEFFICIENTS = 14
# This many frames of silence around the cepstra take up a longer start or echo.
EDGE_FRAMES = 3
# The break after a false start lies between these frames, and leaves at least so many for the word.
BREAK_FRAMES = (12, 60)
WORD_FRAMES = 25
# The long-term spectrum is smoothed over this many bands, and says nothing below this share of its mean power.
TIMBRE_BANDS = 1.5
TIMBRE_FLOOR = 3e-3
# So many bands, up to about 2 kHz, are narrow enough to show harmonics, which smoothing over this many removes.
HARMONIC_BANDS = 44
ENVELOPE_BANDS = 3

_TO_MEAN_SQUARE = 2 / (mel.FFT * np.square(np.hanning(mel.WINDOW)).sum() * mel.FULL_SCALE**2)
_FIFTHS = np.linspace(0.1, 0.9, 5)
_ORDERS = np.arange(COEFFICIENTS)
_COSINES = np.cos(np.pi * np.outer(np.arange(mel.BANDS) + 0.5, _ORDERS) / mel.BANDS) * np.sqrt(2 / mel.BANDS)
_COSINES *= np.sqrt(_ORDERS.clip(0.1, 4) / 4)  # Loudness and tilt vary with the distance to the microphone.


@dataclass(frozen=True, eq=False)
class Take:
    """The features of one sound, and of the background just before it."""

    frames: np.ndarray  # a row of 80 bands for every 10 ms
    background: np.ndarray
    pitch_hz: float | None = None

    @classmethod
    def of(cls, sound: Sound, lead: int, pitch_hz: float | None = None) -> "Take":
        """The sound begins after `lead` samples of the room."""
        features = mel.log_mel(np.pad(sound, (0, max(0, lead + 3 * mel.WINDOW - len(sound)))))
        first = max(0, lead // mel.HOP - 1)
        before = np.exp(features[: max(0, first - 4)])
        background = np.median(before, axis=0) * 1.2 if len(before) else np.zeros(mel.BANDS)
        smoothed = np.convolve(background, [0.25, 0.5, 0.25], "same")
        return cls(features[first:], np.log(smoothed + QUIETEST_POWER), pitch_hz)

    @property
    def seconds(self) -> float:
        return len(self.frames) * mel.HOP / RATE

    @property
    def octaves(self) -> float | None:
        return math.log2(self.pitch_hz) if self.pitch_hz else None

    @property
    def power(self) -> np.ndarray:
        """The power of each frame and band, with the background taken off."""
        background = np.exp(self.background)
        return np.maximum(np.exp(self.frames) - OVERSUBTRACTION * background, RESIDUE * background)

    @cached_property
    def level_dbfs(self) -> float:
        return float(10 * np.log10(np.sort(self.power.sum(axis=1))[-LOUDEST_FRAMES:].mean() * _TO_MEAN_SQUARE))

    @property
    def above_background_db(self) -> float:
        return self.level_dbfs - float(10 * np.log10(np.exp(self.background).sum() * _TO_MEAN_SQUARE))

    @property
    def break_db(self) -> float:
        """The depth of the deepest dip that could lie between a false start and the word."""
        level = 10 * np.log10(np.convolve(self.power[:, 6:].sum(axis=1), np.ones(6), "same"))
        walls = np.minimum(np.maximum.accumulate(level), np.maximum.accumulate(level[::-1])[::-1])
        first, last = BREAK_FRAMES
        return float((walls - level)[first : min(last, max(0, len(level) - WORD_FRAMES))].max(initial=0))

    @cached_property
    def cepstra(self) -> np.ndarray:
        """Cepstral coefficients and their deltas, free of the sound's level and length."""
        background = np.exp(self.background)
        ratio = np.pad(np.exp(self.frames) / background, 1, "edge")
        ratio = ratio[:, :-2] + ratio[:, 1:-1] + ratio[:, 2:]
        ratio = (ratio[:-2] + ratio[1:-1] + ratio[2:]) / 9  # Smoothing leaves less of the noise.
        power = np.maximum(ratio - 1.2, RESIDUE) * background
        power = power[np.linspace(0, len(power) - 1, CEPSTRA_FRAMES).round().astype(int)]
        floor = power.mean(axis=1).max() * 10 ** (-CEPSTRA_RANGE_DB / 10) + background / 2
        cepstra = np.log1p(np.pad(power, ((EDGE_FRAMES, EDGE_FRAMES), (0, 0))) / floor) @ _COSINES
        return np.hstack([cepstra, np.gradient(cepstra, axis=0)]).astype(np.float32)

    @cached_property
    def timbre(self) -> np.ndarray:
        """The shape of the long-term spectrum, which tells more of the speaker and her seat than of the word."""
        power = self.power.mean(axis=0)
        spectrum = np.log(power + power.mean() * TIMBRE_FLOOR) @ _smoothing(mel.BANDS, TIMBRE_BANDS)
        return spectrum - spectrum.mean()

    @cached_property
    def harmonics(self) -> np.ndarray:
        """Where the harmonics lie in each fifth of the sound, as a unit vector. No mistaken octave can spoil it."""
        power = self.power
        spectra = np.log(power + power.max() * TIMBRE_FLOOR / 3)[:, :HARMONIC_BANDS]
        ripple = spectra - spectra @ _smoothing(HARMONIC_BANDS, ENVELOPE_BANDS)
        progress = np.cumsum(np.sqrt(power.sum(axis=1)))
        fifths = np.exp(-(((_FIFTHS[:, None] - progress / progress[-1]) / 0.15) ** 2))
        found = (fifths * np.cbrt(power[:, :HARMONIC_BANDS].sum(axis=1)) @ ripple).ravel()
        return found / (np.linalg.norm(found) + 1e-9)


@cache
def _smoothing(bands: int, width: float) -> np.ndarray:
    """A matrix that smooths a spectrum with a Gaussian of this width in bands."""
    kernel = np.exp(-(((np.arange(bands)[:, None] - np.arange(bands)) / width) ** 2))
    return kernel / kernel.sum(axis=0)
