"""Where a stretch of a sound comes again, as the start of a stammered word does."""

import numpy as np

from kakerlak.hearing import mel
from kakerlak.hearing.head import unit
from kakerlak.hearing.layers import CONVOLUTIONS, LAST_LAYER, MIDDLE_LAYER

# These are the heads' design, and changing one takes a new fit.
# A stretch of this many rows is looked for again.
STRETCH = 4
# A false start comes again after about one of these numbers of rows, and within so many rows of a sound's start.
LAGS = range(7, 38, 2)
MOST_ROWS = 90


def _gaps_and_least(alike: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each two stretches: how much later the second is, and the first one's least likeness to any up to it."""
    gaps = np.arange(len(alike)) - np.arange(len(alike))[:, None]
    return gaps, np.minimum.accumulate(np.where(gaps >= 0, alike, 1), axis=1)


def repetitions(features: np.ndarray) -> np.ndarray:
    """For each row of standardised features: how clearly an earlier stretch comes again in it, that times the least
    likeness between the two, that times their distance, and how clearly it comes again itself.

    Something unlike must lie between the two stretches, so a held vowel has none.
    """
    rows, count = unit(features - features.mean(axis=0)), len(features)
    cosines = np.pad(rows @ rows.T, (0, STRETCH))
    alike = np.mean([cosines[step : step + count, step : step + count] for step in range(STRETCH)], axis=0)
    places, (gaps, least) = np.arange(count), _gaps_and_least(alike)
    clarity = np.where(gaps > STRETCH, np.minimum(alike, alike - least), 0).clip(0)
    best = clarity.argmax(axis=0)
    again, distance = clarity[best, places], (places - best) / 20
    return np.stack([again, again * least[best, places], again * distance, clarity.max(axis=1)], 1, dtype="f")


def comparisons(log_mel: np.ndarray, rows: np.ndarray, rows_before: int) -> np.ndarray:
    """What the repetition head reads, which is nothing of what was said. One lag follows another, with a row for each
    moment: how alike it is to that much later, and how loud both are."""
    power = np.exp(log_mel[: 2 * MOST_ROWS]).reshape(-1, 2, mel.BANDS).mean(axis=1)
    power = np.maximum(power - 2 * np.quantile(power, 0.1, axis=0), power.max() * 1e-5)
    spectra, total = power**0.2, power.sum(axis=1)
    loudness, shares = np.log(total / total.max() + 1e-3) / 2 + 2, np.sqrt(total) / np.sqrt(total).sum()
    layers = (CONVOLUTIONS, MIDDLE_LAYER, LAST_LAYER)
    views = [spectra - spectra.mean(axis=1, keepdims=True), *(rows[:MOST_ROWS, each] for each in layers)]
    vectors = [unit(each - 0.6 * shares @ each) for each in views]
    cosines = np.pad(np.stack([each @ each.T for each in vectors], axis=2), ((0, 0), (0, 1), (0, 0)))
    lags, first = np.nonzero(np.add.outer(LAGS, np.arange(len(total))) < len(total))
    lags = np.array(LAGS)[lags]
    second = first + lags
    alike = np.maximum.reduce([cosines[first, second + step] for step in (-1, 0, 1)])
    others = (loudness[first], loudness[second], 2 * abs(loudness[first] - loudness[second]), lags / 12 - 2)
    found = np.column_stack([4 * alike - 1, *others, 2 * (first < rows_before), 3 * (first == 0)])
    return np.pad(found, ((1, 1), (0, 0))).astype(np.float32)


def spectral_repetition(log_mel: np.ndarray, noise: np.ndarray) -> float:
    """How alike the likest two loud stretches are that have a dip between them, and are as near as in a stammer."""
    rows = np.maximum(np.exp(log_mel) - 2 * np.exp(noise), 0)[: len(log_mel) // 2 * 2] ** 0.2
    rows = rows[::2] + rows[1::2]
    if len(rows) <= 3 * STRETCH:
        return 0
    loudness = np.convolve(rows.sum(axis=1), np.ones(STRETCH + 2), "valid")
    mean = np.average(rows, axis=0, weights=rows.sum(axis=1) ** 2 + 1e-9)
    shapes = rows - np.outer(rows @ mean / (mean @ mean + 1e-9), mean) * 0.9
    stretches = unit(np.hstack([shapes[step:][: len(loudness)] for step in range(STRETCH + 2)]))
    gaps, least = _gaps_and_least(cosines := stretches @ stretches.T)
    is_loud = np.minimum.outer(loudness, loudness) > 0.4 * loudness.max()
    is_near = (gaps > 2 * STRETCH) & (gaps < LAGS[-1])
    return float(np.where(is_near & is_loud & (least < cosines - 0.3), cosines, 0).max())
