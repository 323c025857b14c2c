"""The distance between takes, by dynamic time warping of their cepstra."""

from collections.abc import Sequence

import numpy as np

from kakerlak.hearing.take import Take

# Holding a frame or passing over one costs this much, in the units of the cepstra.
WARP_COST = 0.5
# A take that is twice as long as another is this much further from it.
LENGTH_COST = 0.03


def distances(take: Take, others: Sequence[Take]) -> np.ndarray:
    """To each of the others: the mean distance between aligned frames, as a share of the frames' size."""
    if not others:
        return np.zeros(0)
    query, known = take.cepstra, np.stack([other.cepstra for other in others], axis=1)
    query_sizes, known_sizes = np.square(query).sum(axis=1), np.square(known).sum(axis=2)
    products = (query @ known.reshape(-1, known.shape[2]).T).reshape(len(query), *known_sizes.shape)
    apart = np.sqrt(np.maximum(query_sizes[:, None, None] + known_sizes - 2 * products, 0))
    total = np.full((len(known) + 2, len(others)), np.inf, np.float32)
    total[2] = apart[0, 0]
    for row in apart[1:]:
        total[2:] = row + np.minimum(np.minimum(total[2:], total[:-2]) + WARP_COST, total[1:-1])
    sizes = np.sqrt(query_sizes).sum() + np.sqrt(known_sizes).sum(axis=0)
    lengths = np.abs(np.log2([other.seconds / take.seconds for other in others]))
    return total[-1] / (sizes + 1e-6) + LENGTH_COST * lengths
