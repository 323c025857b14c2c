"""Slurps, from filtered noise and from parts of real ones, since only seven real slurps may be trained on."""

import numpy as np
from numpy.random import Generator
from scipy import signal
from scipy.ndimage import gaussian_filter1d

from kakerlak.audio.sound import RATE, Sound
from simulation.clips import Clip, excerpt, faster
from simulation.draws import log_uniform, one_of, smooth_noise
from simulation.synthesis.filters import HOP_SAMPLES, STFT, filtered, high_pass, in_a_row, resonance, with_envelope


def _bubbling(seconds: float, pops_a_second: float, depth: float, rng: Generator) -> np.ndarray:
    """Make white noise that is broken up at an uneven rate, as spit breaks up rushing air."""
    regularity, pops = log_uniform(1, 12, rng), np.zeros(int(seconds * RATE))
    positions = np.cumsum(rng.gamma(regularity, RATE / pops_a_second / regularity, 800)).astype(int)
    positions = positions[positions < len(pops)]
    pops[positions] = rng.lognormal(0, rng.uniform(0.2, 0.8), len(positions))
    strength = signal.lfilter([1], [1, -np.exp(-1 / log_uniform(12, 90, rng))], pops)
    return rng.standard_normal(len(pops)) * (1 - depth + depth * strength / (strength.mean() + 1e-6))


def _texture(sound: Sound, samples: int, rng: Generator) -> np.ndarray:
    """Whiten and level a real recording, so that only its fine structure is left. Silence needs a dither for that."""
    sound = np.resize(sound[rng.integers(max(1, len(sound) - samples)) :], samples) + rng.normal(0, 1e-4, samples)
    power = np.abs(signal.stft(sound, **STFT)[2]) ** 2
    mean_spectrum = power.mean(axis=1, keepdims=True)
    loudness = gaussian_filter1d((power / mean_spectrum).mean(axis=0), rng.uniform(1, 5))
    return filtered(sound, 1 / (mean_spectrum * loudness))[:samples]


def _mouth_filter(frames: int, rng: Generator) -> np.ndarray:
    """Make the filter of a sucking mouth: a resonance that mostly falls as the lips close, two above, and a low one."""
    time, start_hz = np.linspace(0, 1, frames), log_uniform(1600, 5200, rng)
    end_hz = max(750, start_hz * (rng.uniform(0.25, 0.7) if rng.random() < 0.7 else rng.uniform(0.75, 1.5)))
    main_hz = start_hz + (end_hz - start_hz) * time ** log_uniform(0.7, 5, rng)
    main_hz *= np.exp(0.05 * smooth_noise(frames, 8, rng))
    main = resonance(main_hz, log_uniform(120, 900, rng)) * 10 ** (rng.uniform(-0.3, 1.2) * time**2)
    second = resonance(main_hz + rng.uniform(900, 2600), log_uniform(200, 800, rng)) * log_uniform(0.02, 0.8, rng)
    hiss = resonance(rng.uniform(5000, 7400) * (main_hz / start_hz) ** rng.uniform(0, 0.4), log_uniform(300, 1200, rng))
    hiss *= log_uniform(0.08, 2.5, rng) * 10 ** (-rng.uniform(0, 1.5) * time**2)
    low_cut = high_pass(main_hz * rng.uniform(0.3, 0.8), rng.uniform(2, 6)) + log_uniform(0.003, 0.5, rng)
    low = resonance(log_uniform(150, 900, rng), log_uniform(200, 700, rng)) * log_uniform(0.01, 1.5, rng)
    low = low * 10 ** (rng.uniform(-0.5, 0.8) * time)
    flutter = np.exp(rng.uniform(0.2, 0.8) * smooth_noise(frames, rng.uniform(2, 10), rng))
    return ((main + second + hiss + log_uniform(0.005, 0.25, rng)) * low_cut + low) * flutter


def _suck(real_slurps: list[Clip], noises: list[Clip], rng: Generator) -> Sound:
    """Make the sound of air drawn in past a wet tongue, which may let go with a smack."""
    seconds = log_uniform(0.14, 0.9, rng)
    source = _bubbling(seconds, log_uniform(45, 260, rng), log_uniform(0.03, 0.4, rng), rng)
    if rng.random() < 0.45:
        source = _texture(one_of(real_slurps if rng.random() < 0.4 else noises, rng).sound, len(source), rng)
    if rng.random() < 0.4:
        source[int(len(source) * rng.uniform(0.6, 0.92)) :][: RATE // 80] *= rng.uniform(1.5, 4)
    sound = filtered(source, _mouth_filter(len(source) // HOP_SAMPLES, rng))
    return with_envelope(sound, seconds * rng.uniform(0.05, 0.5), rng.uniform(0.01, 0.07))


def _sip(rng: Generator) -> Sound:
    """Make a sip from a cup or a straw, which has steady resonances and hard bubbling."""
    cup = sum(
        resonance(log_uniform(350, 7500, rng), log_uniform(100, 700, rng)) * log_uniform(0.05, 1, rng) for _ in range(6)
    )
    power = (cup + log_uniform(0.01, 0.2, rng)) * high_pass(log_uniform(150, 900, rng), steepness=4)
    source = _bubbling(log_uniform(0.4, 2, rng), log_uniform(30, 140, rng), rng.uniform(0.1, 0.5), rng)
    return with_envelope(filtered(source, power), rng.uniform(0.03, 0.3), rng.uniform(0.02, 0.1), rng.uniform(-4, 10))


def synthetic(real_slurps: list[Clip], noises: list[Clip], rng: Generator) -> Sound:
    """Most are sucked, as players make them, and a short one may be sucked again."""
    sounds = [_suck(real_slurps, noises, rng) if rng.random() < 0.75 else _sip(rng)]
    while rng.random() < 0.25 and sum(map(len, sounds)) < 0.7 * RATE:
        sounds.append(_suck(real_slurps, noises, rng))
    return in_a_row(sounds, 0.06, rng)


def varied(real_slurps: list[Clip], rng: Generator) -> Sound:
    """A short part of a real slurp at another speed, as a mouth makes it where there is no cup. Some run backwards."""
    sound = faster(one_of(real_slurps, rng).sound[:: -1 if rng.random() < 0.3 else 1], log_uniform(0.65, 1.55, rng))
    sound = excerpt(sound, log_uniform(0.25, 1.2, rng), rng)
    return with_envelope(sound, len(sound) / RATE * rng.uniform(0.05, 0.4), rng.uniform(0.01, 0.08))
