"""Log-mel features, the same as Kaldi computes for the built-in model (conf/fbank.conf).

The acoustic network was trained on these, so none of the constants is a choice.
"""

import math

import numpy as np

from kakerlak.audio.sound import RATE, Sound

# Whisper has this many bands.
BANDS = 80
# A frame is 25 ms of samples, the next starts 10 ms later, and each is padded to the next power of two.
WINDOW = 400
HOP = 160
FFT = 512
# The bands lie between these frequencies, which leave out an offset and the resampler's edge.
LOWEST_HZ = 20
HIGHEST_HZ = 7900
# Kaldi reads samples as 16-bit integers.
FULL_SCALE = 32768
# The network raises the features to this floor, about one bit of noise: a noise gate's zeros would be far below it.
FLOOR = 3.0
NAME = f"log-mel, {BANDS} bands from {LOWEST_HZ} to {HIGHEST_HZ} Hz, {WINDOW} samples every {HOP}"

_edges = np.linspace(np.log1p(LOWEST_HZ / 700), np.log1p(HIGHEST_HZ / 700), BANDS + 2)
_bins = np.log1p(np.fft.rfftfreq(FFT, 1 / RATE) / 700)
CENTRES_HZ = 700 * np.expm1(_edges[1:-1])
FILTERS = (1 - np.abs(_bins[:, None] - _edges[1:-1]) / (_edges[1] - _edges[0])).clip(0).astype(np.float32)
_TAPER = (np.hanning(WINDOW) * FULL_SCALE).astype(np.float32)
TO_MEAN_SQUARE = 2 / (FFT * float(np.square(_TAPER).sum()))


def dbfs(power: float) -> float:
    """The level of a frame whose bands add up to this power."""
    return 10 * math.log10(power * TO_MEAN_SQUARE)


def log_mel(sound: Sound) -> np.ndarray:
    spectra = np.fft.rfft(sound[np.arange(0, len(sound) - WINDOW + 1, HOP)[:, None] + np.arange(WINDOW)] * _TAPER, FFT)
    power = np.asarray(spectra.real**2 + spectra.imag**2, np.float32)
    return np.log(np.maximum(power @ FILTERS, np.finfo(np.float32).eps))
