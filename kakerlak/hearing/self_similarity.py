"""How alike the frames of one sound are. A stammer has a stretch that comes again, and a filler hardly changes.

Both functions take the acoustic network's standardised features, with a row for every 20 ms.
"""

import math

import numpy as np

from kakerlak.hearing.head import unit
from kakerlak.hearing.take import LEAD_BLOCKS

# A stretch of this many rows is looked for again. Measured.
STRETCH = 4
# Two stretches of one plain word are seldom more alike than this. Measured.
ALIKE = 0.4


def of_repetition(features: np.ndarray) -> dict[str, float]:
    """The stretch that comes again most clearly after something unlike it, so that a held vowel does not count."""
    rows = unit(features - features.mean(axis=0))[LEAD_BLOCKS - 1 :]
    cosines, count = rows @ rows.T, len(rows) - STRETCH + 1
    if count <= STRETCH + 1:
        return {}
    alike = np.mean([cosines[step : step + count, step : step + count] for step in range(STRETCH)], axis=0)
    earlier, later = np.indices(alike.shape)
    least = np.minimum.accumulate(np.where(later >= earlier, alike, 1), axis=1)
    first, second = divmod(int(np.where(later > earlier + STRETCH, alike - least, -1).argmax()), count)
    again = max(0, float(alike[first, second]) - ALIKE)
    return {
        "again": float(alike[first, second]),
        "again, well": again,
        "unlike between": float(least[first, second]),
        "time between": math.log(second - first),
        "time before": math.log(first + 1),
        "time after": math.log(len(rows) - second),
        "share that comes again": again * float((alike.diagonal(second - first) > ALIKE).mean()),
    }


def of_steadiness(features: np.ndarray, loudness: np.ndarray) -> dict[str, float]:
    """How much the sound changes, and in how many ways. Louder rows count for more."""
    weights, rows = loudness / loudness.sum(), unit(features)
    centred = (features - weights @ features) * np.sqrt(weights)[:, None]
    variances = np.linalg.eigvalsh(centred @ centred.T) + 1e-6
    steps = 1 - (rows[2:] * rows[:-2]).sum(axis=1)
    found = {
        "steadiness": np.linalg.norm(weights @ rows),
        "variance": np.log(variances.sum()),
        "main change": variances[-1] / variances.sum(),
        "ways of change": np.log(variances.sum() ** 2 / np.square(variances).sum()),
        "pace of change": weights[1:-1] @ steps,
        "sum of change": np.log(weights[1:-1] @ steps / weights.max() + 0.01),
    }
    return {name: float(value) for name, value in found.items()}
