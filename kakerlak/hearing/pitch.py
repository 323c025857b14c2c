"""The pitch of a sound and how much of it is voiced, by autocorrelation."""

from dataclasses import dataclass

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound

# A frame holds three periods of the deepest voice. Guessed.
FRAME = 640
FFT = 1024
LOWEST_HZ = 75
HIGHEST_HZ = 550
# A voice has clear harmonics below the first of these frequencies, and those below the second tell its pitch. Guessed.
HARMONICS_HZ = 2000
PITCH_HZ = 1200
# A frame whose autocorrelation reaches this is voiced. Guessed.
VOICED = 0.55
# Twice the period fits as well as the period, so each octave down has to fit this much better. Guessed.
OCTAVE_COST = 0.04
# A vowel's first formant would pass for the pitch, so the spectrum is flattened: it is divided by this power of its
# envelope, which is smoothed over so many bins, and then compressed. Guessed.
WHITENING = 0.6
ENVELOPE_BINS = 14
COMPRESSION = 0.6
# A frame has a pitch where its flattened autocorrelation reaches this. Guessed.
PITCHED = 0.3

_TAPER = np.hanning(FRAME)
_TAPER_CORRELATION = np.fft.irfft(np.abs(np.fft.rfft(_TAPER, FFT)) ** 2)
_LAGS = np.arange(RATE // HIGHEST_HZ, RATE // LOWEST_HZ)
_BINS = np.arange(HARMONICS_HZ * FFT // RATE)
_SMOOTHING = np.exp(-(((_BINS[:, None] - _BINS) / ENVELOPE_BINS) ** 2))


@dataclass(frozen=True)
class Pitch:
    """A summary of a sound's voicing, in which louder frames count for more."""

    hertz: float | None  # the median, or None for a sound with hardly any voice
    voiced_share: float

    @classmethod
    def of(cls, sound: Sound) -> "Pitch":
        padded = np.pad(sound, (0, max(0, FRAME + BLOCK - len(sound))))
        frames = np.lib.stride_tricks.sliding_window_view(padded, FRAME)[::BLOCK]
        power = np.abs(np.fft.rfft(frames * _TAPER, FFT)[:, _BINS]) ** 2
        loudness = np.sqrt(power.sum(axis=1) + 1e-12)
        weight = loudness / loudness.sum()
        flattened = (power / (power @ _SMOOTHING + 1e-12) ** WHITENING) ** COMPRESSION
        fits = _autocorrelation(flattened[:, : PITCH_HZ * FFT // RATE])
        best = (fits - OCTAVE_COST * np.log2(_LAGS)).argmax(axis=1)
        pitched = (fits[np.arange(len(best)), best] > PITCHED) & (weight > weight.max() / 3)
        hertz = float(RATE / np.median(_LAGS[best][pitched])) if pitched.sum() > 2 else None
        return cls(hertz, float(weight @ (_autocorrelation(power).max(axis=1) > VOICED)))


def _autocorrelation(power: np.ndarray) -> np.ndarray:
    """For each frame and each lag, from 1 for a perfect repeat downward."""
    correlation = np.fft.irfft(power, FFT)
    return correlation[:, _LAGS] / (correlation[:, :1] + 1e-12) * _TAPER_CORRELATION[0] / _TAPER_CORRELATION[_LAGS]
