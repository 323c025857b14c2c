"""Slurps, from filtered noise and from parts of real ones, since only seven real slurps may be trained on."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from scipy import signal
from scipy.ndimage import gaussian_filter1d

from kakerlak.audio.sound import RATE, Sound
from kakerlak.language.phones import SLURP
from simulation.clips import Clip
from simulation.draws import log_uniform, one_of, smooth_noise
from simulation.synthesis.filters import HOP_SAMPLES, STFT, filtered, high_pass, in_a_row, resonance, with_envelope

# This share of the slurps is air sucked past the tongue, as players make them. The rest are sips from a cup.
SUCKED_SHARE = 0.75
# After each suck, this is the chance of one more.
REPEAT_CHANCE = 0.25
# No suck is added to a slurp that already lasts this long.
REPEAT_BEFORE_SECONDS = 0.7
# In this share of the sucks the resonance glides down, as the lips close.
FALLING_SHARE = 0.7
# The resonance glides no lower than this, which is about where rounded lips put it.
LOWEST_RESONANCE_HZ = 750
# This share of the sucks has the fine structure of a real recording in place of synthetic bubbling.
REAL_TEXTURE_SHARE = 0.45
# This share of those textures is sure to come from a real slurp. The others may come from any noise.
SLURP_TEXTURE_SHARE = 0.4
# This share of the sucks ends with a smack, as the tongue lets go.
SMACK_SHARE = 0.4
# A smack lasts 12.5 ms.
SMACK_SAMPLES = 200
# A varied slurp is the loudest of this many excerpts, since the real ones have long pauses.
EXCERPTS_TRIED = 4
# This share of the varied slurps is played backwards.
REVERSED_SHARE = 0.3


def _bubbling(samples: int, pops_a_second: float, depth: float, rng: Generator) -> np.ndarray:
    """Make white noise that is broken up at an uneven rate, as spit breaks up rushing air."""
    regularity = log_uniform(1, 12, rng)
    gaps = rng.gamma(regularity, RATE / pops_a_second / regularity, int(3 * pops_a_second) + 20)
    positions = np.cumsum(gaps).astype(int)
    positions = positions[positions < samples]
    pops = np.zeros(samples)
    pops[positions] = rng.lognormal(0, rng.uniform(0.2, 0.8), len(positions))
    decay_samples = log_uniform(12, 90, rng)
    strength = signal.lfilter([1], [1, -np.exp(-1 / decay_samples)], pops)
    return rng.standard_normal(samples) * (1 - depth + depth * strength / (strength.mean() + 1e-6))


def _texture(real_slurps: list[Clip], noises: list[Clip], samples: int, rng: Generator) -> np.ndarray:
    """Whiten and level a real recording, so that only its fine structure is left."""
    sound = one_of(real_slurps if rng.random() < SLURP_TEXTURE_SHARE else real_slurps + noises, rng).sound
    start = rng.integers(max(1, len(sound) - samples))
    sound = np.resize(sound[start:], samples) + rng.normal(0, 1e-4, samples)  # dither, since silence cannot be whitened
    power = np.abs(signal.stft(sound, **STFT)[2]) ** 2
    mean_spectrum = power.mean(axis=1, keepdims=True)
    power /= mean_spectrum
    loudness = gaussian_filter1d(power.mean(axis=0), rng.uniform(1, 5))
    return filtered(sound, 1 / (mean_spectrum * loudness))[:samples]


def _mouth_filter(frames: int, rng: Generator) -> np.ndarray:
    """Make the filter of a sucking mouth: a gliding resonance, two above it, and a low one."""
    time = np.linspace(0, 1, frames)
    start_hz = log_uniform(1600, 5200, rng)
    glide = rng.uniform(0.25, 0.7) if rng.random() < FALLING_SHARE else rng.uniform(0.75, 1.5)
    end_hz = max(start_hz * glide, LOWEST_RESONANCE_HZ)
    main_hz = start_hz + (end_hz - start_hz) * time ** log_uniform(0.7, 5, rng)
    main_hz *= np.exp(0.05 * smooth_noise(frames, 8, rng))
    main = resonance(main_hz, log_uniform(120, 900, rng)) * 10 ** (rng.uniform(-0.3, 1.2) * time**2)
    second = resonance(main_hz + rng.uniform(900, 2600), log_uniform(200, 800, rng)) * log_uniform(0.02, 0.8, rng)
    hiss_hz = rng.uniform(5000, 7400) * (main_hz / start_hz) ** rng.uniform(0, 0.4)
    hiss = resonance(hiss_hz, log_uniform(300, 1200, rng)) * log_uniform(0.08, 2.5, rng)
    hiss *= 10 ** (-rng.uniform(0, 1.5) * time**2)
    floor = log_uniform(0.005, 0.25, rng)
    low_cut = high_pass(main_hz * rng.uniform(0.3, 0.8), rng.uniform(2, 6)) + log_uniform(0.003, 0.5, rng)
    low = resonance(log_uniform(150, 900, rng), log_uniform(200, 700, rng)) * log_uniform(0.01, 1.5, rng)
    low = low * 10 ** (rng.uniform(-0.5, 0.8) * time)
    flutter = np.exp(rng.uniform(0.2, 0.8) * smooth_noise(frames, rng.uniform(2, 10), rng))
    return ((main + second + (hiss + floor)) * low_cut + low) * flutter


def _suck(real_slurps: list[Clip], noises: list[Clip], rng: Generator) -> Sound:
    """Make the sound of air drawn in past a wet tongue."""
    seconds = log_uniform(0.14, 0.9, rng)
    power = _mouth_filter(int(seconds * RATE / HOP_SAMPLES), rng)
    pops_a_second, depth = log_uniform(45, 260, rng), log_uniform(0.03, 0.4, rng)
    source = _bubbling(int(seconds * RATE), pops_a_second, depth, rng)
    if rng.random() < REAL_TEXTURE_SHARE:
        source = _texture(real_slurps, noises, len(source), rng)
    if rng.random() < SMACK_SHARE:
        start = int(len(source) * rng.uniform(0.6, 0.92))
        source[start : start + SMACK_SAMPLES] *= rng.uniform(1.5, 4)
    attack_seconds, release_seconds = seconds * rng.uniform(0.05, 0.5), rng.uniform(0.01, 0.07)
    return with_envelope(filtered(source, power), attack_seconds, release_seconds)


def _cup_resonance(rng: Generator) -> np.ndarray:
    centre_hz, width_hz = log_uniform(350, 7500, rng), log_uniform(100, 700, rng)
    return resonance(centre_hz, width_hz) * log_uniform(0.05, 1, rng)


def _sip(rng: Generator) -> Sound:
    """Make a sip from a cup or a straw, which has steady resonances and hard bubbling."""
    seconds = log_uniform(0.4, 1.6, rng)
    resonances = sum(_cup_resonance(rng) for _ in range(6))
    floor, cutoff_hz = log_uniform(0.01, 0.2, rng), log_uniform(150, 900, rng)
    power = (resonances + floor) * high_pass(cutoff_hz, steepness=4)
    pops_a_second, depth = log_uniform(30, 140, rng), rng.uniform(0.1, 0.5)
    source = _bubbling(int(seconds * RATE), pops_a_second, depth, rng)
    attack_seconds, release_seconds, slope_db = rng.uniform(0.03, 0.3), rng.uniform(0.02, 0.1), rng.uniform(-4, 10)
    return with_envelope(filtered(source, power), attack_seconds, release_seconds, slope_db)


def synthetic_slurps(real_slurps: list[Clip], noises: list[Clip], count: int) -> Iterator[Clip]:
    """Make slurps from filtered noise. The real recordings give some of them their fine structure."""
    rng = np.random.default_rng(count)
    for _ in range(count):
        sounds = [_suck(real_slurps, noises, rng) if rng.random() < SUCKED_SHARE else _sip(rng)]
        while rng.random() < REPEAT_CHANCE and sum(map(len, sounds)) < RATE * REPEAT_BEFORE_SECONDS:
            sounds.append(_suck(real_slurps, noises, rng))
        yield Clip(in_a_row(sounds, gap_seconds=0.06, rng=rng), SLURP)


def varied_slurps(real_slurps: list[Clip], count: int) -> Iterator[Clip]:
    """Play short parts of the real slurps at a gliding speed, as a mouth makes them where there is no cup."""
    rng = np.random.default_rng(count)
    for _ in range(count):
        sound = one_of(real_slurps, rng).sound
        seconds = log_uniform(0.2, 0.9, rng)
        first_speed, last_speed = log_uniform(0.7, 1.7, rng), log_uniform(0.6, 1.4, rng)
        positions = np.cumsum(np.geomspace(first_speed, last_speed, int(seconds * RATE)))
        starts = rng.integers(max(1, len(sound) - int(positions[-1])), size=EXCERPTS_TRIED)
        parts = [np.interp(start + positions, np.arange(len(sound)), sound, right=0) for start in starts]
        loudest = max(parts, key=lambda part: float(np.abs(part).mean()))
        if rng.random() < REVERSED_SHARE:
            loudest = loudest[::-1]
        attack_seconds, release_seconds = seconds * rng.uniform(0.05, 0.4), rng.uniform(0.01, 0.08)
        yield Clip(with_envelope(loudest, attack_seconds, release_seconds), SLURP)
