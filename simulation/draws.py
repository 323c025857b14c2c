"""Random draws that the synthesis and the augmentation share.

Every range and share of theirs is guessed. It stands at its draw, and the variable's name gives its unit.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

from kakerlak.audio.sound import Sound
from simulation.clips import Clip

Item = TypeVar("Item")


def one_of(items: Sequence[Item], rng: Generator) -> Item:
    return items[rng.integers(len(items))]


def log_uniform(low: float, high: float, rng: Generator) -> float:
    """Draw a number so that each octave of the range is as likely as any other."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def smooth_noise(points: int, width: float, rng: Generator) -> np.ndarray:
    """Draw a curve with a deviation of 1: white noise through a Gaussian filter, without the ends that it distorts."""
    return gaussian_filter1d(rng.standard_normal(points + 200), width)[100:-100] * np.sqrt(3.5 * width)


def drawn(make: Callable[..., Sound], label: str, count: int, *materials: object) -> list[Clip]:
    """So many sounds from a function that takes these materials and a generator."""
    rng = np.random.default_rng(count)
    return [Clip(make(*materials, rng), label) for _ in range(count)]
