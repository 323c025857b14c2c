"""The filters and envelopes that make slurps and clatter out of noise.

A filter is an array of powers, with a row for each frequency, and either one column or one for each frame.
"""

import numpy as np
from numpy.random import Generator
from scipy import signal

from kakerlak.audio.sound import RATE, Sound, at_level
from simulation.clips import faded

# A frame lasts 16 ms, which is short enough for a resonance to glide smoothly.
WINDOW_SAMPLES = 256
# Frames are 4 ms apart.
HOP_SAMPLES = 64
STFT = {"nperseg": WINDOW_SAMPLES, "noverlap": WINDOW_SAMPLES - HOP_SAMPLES}
# The frequency of each row of a filter.
HERTZ = np.linspace(0, RATE / 2, WINDOW_SAMPLES // 2 + 1)[:, None]
# Sounds are brought to this level, so that those in a row are equally loud.
LEVEL_DBFS = -20


def resonance(centre_hz: np.ndarray | float, width_hz: float) -> np.ndarray:
    return (1 + ((HERTZ - centre_hz) / width_hz) ** 2 / 2) ** -1.7


def high_pass(cutoff_hz: np.ndarray | float, steepness: float) -> np.ndarray:
    return 1 / (1 + (cutoff_hz / (HERTZ + 1)) ** steepness)


def filtered(source: np.ndarray, power: np.ndarray) -> np.ndarray:
    spectra = signal.stft(source, **STFT)[2]
    columns = np.linspace(0, power.shape[1] - 1, spectra.shape[1]).astype(int)
    return np.asarray(signal.istft(spectra * np.sqrt(power[:, columns]), **STFT)[1])


def with_envelope(sound: np.ndarray, attack_seconds: float, release_seconds: float, slope_db: float = 0) -> Sound:
    """Fade the sound in and out, and let its level change by `slope_db` from start to end."""
    gain = 10 ** (np.linspace(0, slope_db, len(sound)) / 20)
    return at_level(faded(sound * gain, attack_seconds, release_seconds), LEVEL_DBFS)


def in_a_row(sounds: list[Sound], gap_seconds: float, rng: Generator) -> Sound:
    """Join the sounds, with uneven gaps of about this length."""
    gaps = [0, *(gap_seconds * RATE * rng.uniform(0.6, 1.4, len(sounds) - 1)).astype(int)]
    return np.concatenate([np.pad(sound, (gap, 0)) for sound, gap in zip(sounds, gaps, strict=True)])
