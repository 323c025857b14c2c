"""The noises of a home. Most are made with the slurps' filters, so that the filters do not give a slurp away."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from scipy import signal

from kakerlak.audio.sound import RATE, Sound, at_level
from simulation.clips import NOISE_LABEL, Clip
from simulation.draws import log_uniform, one_of, smooth_noise
from simulation.synthesis.filters import HERTZ, filtered, high_pass, in_a_row, resonance, with_envelope

# This share of the noises is a row of clicks. The rest are rushes of air.
CLICKS_SHARE = 0.45
# A click has died away after 56 ms.
CLICK_SAMPLES = 900
# A row of clicks lasts about this long at most, as a slurp does.
LONGEST_ROW_SECONDS = 1.3
# These kinds of rushing air are equally common.
RUSHES = ("hiss", "blown nose", "sneeze", "breath")
# The pitch of a blown nose changes every 5 ms.
PITCH_STEP_SAMPLES = 80
# A rush that is shorter than this may come up to three times, as sniffs do.
REPEAT_UNDER_SECONDS = 0.4


def _clicks(rng: Generator) -> Sound:
    """Make a row of clicks, as of tongues, lips, teeth or chips."""
    centres_hz = [log_uniform(300, 6500, rng) for _ in range(rng.integers(1, 4))]
    decay_samples, gap_seconds = log_uniform(25, 400, rng), log_uniform(0.04, 0.35, rng)
    most_clicks = int(LONGEST_ROW_SECONDS / (gap_seconds + 0.05)) + 1
    clicks = []
    for _ in range(rng.integers(1, most_clicks + 1)):
        power = sum(resonance(hertz * rng.uniform(0.9, 1.1), log_uniform(40, 900, rng)) for hertz in centres_hz)
        burst = rng.standard_normal(CLICK_SAMPLES) * np.exp(-np.arange(CLICK_SAMPLES) / decay_samples)
        clicks.append(at_level(filtered(burst, power), rng.uniform(-28, -20)))
    return in_a_row(clicks, gap_seconds, rng)


def _hiss_filter(rng: Generator) -> np.ndarray:
    cutoff_hz, width_hz = log_uniform(2500, 7400, rng), log_uniform(500, 3000, rng)
    return high_pass(cutoff_hz, steepness=12) * (resonance(cutoff_hz * 1.2, width_hz) + 0.05)


def _breath_filter(highest_hz: float, rng: Generator) -> np.ndarray:
    """Make four broad resonances on a falling spectrum."""
    resonances = sum(
        resonance(log_uniform(200, highest_hz, rng), log_uniform(150, 1500, rng)) * log_uniform(0.1, 1, rng)
        for _ in range(4)
    )
    floor, tilt = log_uniform(0.01, 0.5, rng), rng.uniform(0, 2)
    return (resonances + floor) / (1 + HERTZ / 800) ** tilt


def _honk(samples: int, rng: Generator) -> np.ndarray:
    pitch_hz = log_uniform(150, 600, rng)
    contour = np.exp(0.1 * smooth_noise(samples // PITCH_STEP_SAMPLES + 1, 6, rng)).repeat(PITCH_STEP_SAMPLES)
    return signal.sawtooth(2 * np.pi * np.cumsum(pitch_hz * contour[:samples]) / RATE) * rng.uniform(0, 6)


def _rush(rng: Generator) -> Sound:
    """Make dry, even air. A sliding card sounds much the same."""
    seconds, kind = log_uniform(0.15, 1.2, rng), one_of(RUSHES, rng)
    power = _hiss_filter(rng) if kind == "hiss" else _breath_filter(5000 if kind == "sneeze" else 2200, rng)
    source = rng.standard_normal(int(seconds * RATE))
    if kind == "blown nose":
        source += _honk(len(source), rng)
    if kind == "sneeze":
        attack_seconds, slope_db = 0.01, rng.uniform(-35, -12)
    else:
        attack_seconds, slope_db = seconds * rng.uniform(0.1, 0.5), rng.uniform(-10, 3)
    release_seconds = seconds * rng.uniform(0.2, 0.5)
    rush = with_envelope(filtered(source, power), attack_seconds, release_seconds, slope_db)
    repeats = rng.integers(1, 4) if seconds < REPEAT_UNDER_SECONDS else 1
    return in_a_row([rush] * repeats, gap_seconds=0.12, rng=rng)


def clatter(count: int) -> Iterator[Clip]:
    rng = np.random.default_rng(count)
    for _ in range(count):
        yield Clip(_clicks(rng) if rng.random() < CLICKS_SHARE else _rush(rng), NOISE_LABEL)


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
    envelope = np.exp(-rng.uniform(0, 4) * np.linspace(0, 1, length)) * (
        np.arange(length) < length * rng.uniform(0.5, 1.3)
    )
    return np.tanh(np.sin(phases) * log_uniform(0.3, 5, rng)) * np.resize(envelope, samples)


def _roar(samples: int, rng: Generator) -> np.ndarray:
    return filtered(rng.standard_normal(samples), _breath_filter(5000, rng))


def din(count: int) -> Iterator[Clip]:
    """Make noises that last long enough to cover a call: knocks, tones, and the roar of a tap or a blender."""
    rng = np.random.default_rng(count)
    for _ in range(count):
        sound = one_of((_knocks, _knocks, _tones, _roar), rng)(int(rng.uniform(0.8, 3) * RATE), rng)
        yield Clip(with_envelope(sound, 0.002, 0.05), NOISE_LABEL)
