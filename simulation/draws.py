"""Random draws that the synthesis and the augmentation share.

Where the recipe draws from a range, the range stands at the draw, and the variable's name gives its unit.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

Item = TypeVar("Item")

# This many extra points are drawn at each end of a smooth curve and then dropped, as the filter distorts the ends.
MARGIN_POINTS = 100
# A Gaussian filter of width s divides the variance of white noise by about this times s: it is 2 sqrt(pi).
VARIANCE_LOSS = 3.5


def one_of(items: Sequence[Item], rng: Generator) -> Item:
    return items[rng.integers(len(items))]


def log_uniform(low: float, high: float, rng: Generator) -> float:
    """Draw a number so that each octave of the range is as likely as any other."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def smooth_noise(points: int, width: float, rng: Generator) -> np.ndarray:
    """Draw a curve with a standard deviation of 1: white noise, through a Gaussian filter so many points wide."""
    smoothed = gaussian_filter1d(rng.standard_normal(points + 2 * MARGIN_POINTS), width)
    return smoothed[MARGIN_POINTS:-MARGIN_POINTS] * np.sqrt(VARIANCE_LOSS * width)
