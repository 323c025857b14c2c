"""The noises of a home. Most are made with the slurps' filters, so that the filters do not give a slurp away."""

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound, at_level
from simulation.draws import log_uniform, one_of
from simulation.synthesis.filters import HERTZ, filtered, high_pass, in_a_row, resonance, with_envelope


def _clicks(rng: Generator) -> Sound:
    """Make a row of clicks, as of tongues, lips, teeth or chips, that lasts no longer than a slurp."""
    centres_hz = [log_uniform(300, 6500, rng) for _ in range(rng.integers(1, 4))]
    decay, gap_seconds = np.exp(-np.arange(900) / log_uniform(25, 400, rng)), log_uniform(0.04, 0.35, rng)
    clicks = []
    for _ in range(rng.integers(1, int(1.3 / (gap_seconds + 0.05)) + 2)):
        power = sum(resonance(hertz * rng.uniform(0.9, 1.1), log_uniform(40, 900, rng)) for hertz in centres_hz)
        clicks.append(at_level(filtered(rng.standard_normal(len(decay)) * decay, power), rng.uniform(-28, -20)))
    return in_a_row(clicks, gap_seconds, rng)


def _breath_filter(highest_hz: float, rng: Generator) -> np.ndarray:
    """Make four broad resonances on a falling spectrum."""
    resonances = sum(
        resonance(log_uniform(200, highest_hz, rng), log_uniform(150, 1500, rng)) * log_uniform(0.1, 1, rng)
        for _ in range(4)
    )
    return (resonances + log_uniform(0.01, 0.5, rng)) / (1 + HERTZ / 800) ** rng.uniform(0, 2)


def _rush(rng: Generator) -> Sound:
    """Make dry, even air. A short rush may come up to three times, as sniffs do."""
    seconds, kind = log_uniform(0.15, 1.2, rng), one_of(("hiss", "sneeze", "breath", "breath"), rng)
    cutoff_hz, power = log_uniform(2500, 7400, rng), _breath_filter(5000 if kind == "sneeze" else 2200, rng)
    if kind == "hiss":
        power = high_pass(cutoff_hz, steepness=12) * (resonance(cutoff_hz * 1.2, log_uniform(500, 3000, rng)) + 0.05)
    attack_seconds = 0.01 if kind == "sneeze" else seconds * rng.uniform(0.1, 0.5)
    slope_db = rng.uniform(-35, -12) if kind == "sneeze" else rng.uniform(-10, 3)
    air = filtered(rng.standard_normal(int(seconds * RATE)), power)
    rush = with_envelope(air, attack_seconds, seconds * rng.uniform(0.2, 0.5), slope_db)
    return in_a_row([rush] * (rng.integers(1, 4) if seconds < 0.4 else 1), 0.12, rng)


def clatter(rng: Generator) -> Sound:
    return one_of((_clicks, _rush), rng)(rng)


def _knocks(samples: int, rng: Generator) -> np.ndarray:
    """Make blows on a door, a table or a pot, at an even pace."""
    period, decay_samples = int(log_uniform(0.07, 0.45, rng) * RATE), log_uniform(80, 1200, rng)
    rings = [resonance(log_uniform(100, 4000, rng), log_uniform(20, 900, rng)) for _ in range(rng.integers(1, 5))]
    source = rng.standard_normal(samples) * np.resize(np.exp(-np.arange(period) / decay_samples), samples)
    return filtered(source, sum(rings) + log_uniform(0.001, 1, rng) / (1 + HERTZ / 100))


def _tones(samples: int, rng: Generator) -> np.ndarray:
    """Make the beeps of a timer or the tune of a toy."""
    length = int(log_uniform(0.08, 0.5, rng) * RATE)
    semitones = rng.integers(-6, 7, samples // length + 1) * rng.integers(2)
    phases = np.cumsum(2 * np.pi * log_uniform(250, 3000, rng) / RATE * 2 ** (semitones / 12).repeat(length))[:samples]
    envelope = np.exp(-rng.uniform(0, 4) * np.linspace(0, 1, length))
    envelope *= np.arange(length) < length * rng.uniform(0.5, 1.3)
    return np.tanh(np.sin(phases) * log_uniform(0.3, 5, rng)) * np.resize(envelope, samples)


def _roar(samples: int, rng: Generator) -> np.ndarray:
    return filtered(rng.standard_normal(samples), _breath_filter(5000, rng))


def din(rng: Generator) -> Sound:
    """Make a noise that lasts long enough to cover a call: knocks, tones, or the roar of a tap or a blender."""
    sound = one_of((_knocks, _knocks, _tones, _roar), rng)(int(rng.uniform(0.8, 3) * RATE), rng)
    return with_envelope(sound, 0.002, 0.05)
