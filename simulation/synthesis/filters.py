"""The filters and envelopes that make slurps and clatter out of noise.

A filter is an array of powers, with a row for each frequency, and either one column or one for each frame.
"""

import numpy as np
from numpy.random import Generator
from scipy import signal

from kakerlak.audio.sound import RATE, Sound, at_level
from simulation.clips import faded

# A frame lasts 16 ms, which is short enough for a resonance to glide smoothly, and frames are 4 ms apart.
HOP_SAMPLES = 64
STFT = {"nperseg": 4 * HOP_SAMPLES, "noverlap": 3 * HOP_SAMPLES}
HERTZ = np.fft.rfftfreq(STFT["nperseg"], 1 / RATE)[:, None]


def resonance(centre_hz: np.ndarray | float, width_hz: float) -> np.ndarray:
    return (1 + ((HERTZ - centre_hz) / width_hz) ** 2 / 2) ** -1.7


def high_pass(cutoff_hz: np.ndarray | float, steepness: float) -> np.ndarray:
    return 1 / (1 + (cutoff_hz / (HERTZ + 1)) ** steepness)


def filtered(source: np.ndarray, power: np.ndarray) -> np.ndarray:
    spectra = signal.stft(source, **STFT)[2]
    columns = np.linspace(0, power.shape[1] - 1, spectra.shape[1]).astype(int)
    return signal.istft(spectra * np.sqrt(power[:, columns]), **STFT)[1]


def with_envelope(sound: np.ndarray, attack_seconds: float, release_seconds: float, slope_db: float = 0) -> Sound:
    """Fade the sound in and out, let its level change by `slope_db`, and make it as loud as any other."""
    gain = 10 ** (np.linspace(0, slope_db, len(sound)) / 20)
    return at_level(faded(sound * gain, attack_seconds, release_seconds), -20)


def in_a_row(sounds: list[Sound], gap_seconds: float, rng: Generator) -> Sound:
    """Join the sounds, with uneven gaps of about this length."""
    gaps = [0, *(gap_seconds * RATE * rng.uniform(0.6, 1.4, len(sounds) - 1)).astype(int)]
    return np.concatenate([np.pad(sound, (gap, 0)) for sound, gap in zip(sounds, gaps, strict=True)])
