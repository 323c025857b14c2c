"""Where a stretch of a sound comes again, as the start of a stammered word does."""

import numpy as np

from kakerlak.hearing.head import unit

# A stretch of this many rows is looked for again. The kind head is fitted so.
STRETCH = 4
COLUMNS = 4


def repetitions(features: np.ndarray) -> np.ndarray:
    """For each row of standardised features: how clearly an earlier stretch comes again in it, that times the least
    likeness between the two, that times their distance, and how clearly it comes again itself.

    Something unlike must lie between the two stretches, so a held vowel has none.
    """
    rows, count = unit(features - features.mean(axis=0)), len(features)
    cosines = np.pad(rows @ rows.T, (0, STRETCH))
    alike = sum(cosines[step : step + count, step : step + count] for step in range(STRETCH)) / np.float32(STRETCH)
    places = np.arange(count)
    gaps = places - places[:, None]
    least = np.minimum.accumulate(np.where(gaps >= 0, alike, 1), axis=1)
    clarity = np.where(gaps > STRETCH, np.minimum(alike, alike - least), 0).clip(0)
    best = clarity.argmax(axis=0)
    again = clarity[best, places]
    return np.stack(
        [again, again * least[best, places], again * (places - best) / 20, clarity.max(axis=1)], 1, dtype="f"
    )


def spectral_repetition(log_mel: np.ndarray, noise: np.ndarray) -> float:
    """How alike the likest two stretches of a spectrogram are that are both loud, and have a dip between them."""
    rows = np.maximum(np.exp(log_mel) - 2 * np.exp(noise), 0)[: len(log_mel) // 2 * 2] ** 0.2
    rows = rows[::2] + rows[1::2]
    if len(rows) <= 3 * STRETCH:
        return 0
    loudness = np.convolve(rows.sum(axis=1), np.ones(STRETCH + 2), "valid")
    mean = np.average(rows, axis=0, weights=rows.sum(axis=1) ** 2 + 1e-9)
    shapes = rows - np.outer(rows @ mean / (mean @ mean + 1e-9), mean) * 0.9
    stretches = unit(np.hstack([shapes[step:][: len(loudness)] for step in range(STRETCH + 2)]))
    gaps = np.arange(len(loudness)) - np.arange(len(loudness))[:, None]
    cosines = stretches @ stretches.T
    least = np.minimum.accumulate(np.where(gaps >= 0, cosines, 1), axis=1)
    is_loud = np.minimum.outer(loudness, loudness) > 0.4 * loudness.max()
    return float(np.where((gaps > 2 * STRETCH) & is_loud & (least < cosines - 0.3), cosines, 0).max())
