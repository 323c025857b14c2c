"""Fits the two linear projections of the acoustic network's layers, which need no training loop."""

import itertools
from collections import defaultdict

import numpy as np
from scipy import linalg

from kakerlak.hearing import embedder, fitted, layers
from training.hearing.examples import STEPS_A_DEVIATION, Example

TEXTURE_COMPONENTS, WORD_COMPONENTS = 64, 128
# The discriminant analysis uses the words that have so many examples, and no more than so many of each.
FEWEST_EXAMPLES, MOST_EXAMPLES = 4, 100
# It shrinks the covariance within words toward the identity by this much.
SHRINKAGE = 0.3


def _features(example: Example, standard: fitted.Arrays) -> np.ndarray:
    return example.of_take / (STEPS_A_DEVIATION * standard["scale"]) + standard["mean"]


def texture(parts: list[list[Example]], standard: fitted.Arrays) -> fitted.Arrays:
    """The principal components of the sounds that are no speech, each with a variance of 1."""
    chosen = [each for each in itertools.chain(*parts) if each.truth.classes[0] not in ("word", "part", "talk")]
    rows = np.stack([embedder.pooled(_features(each, standard)) for each in chosen[:6000]])
    mean, scale = rows.mean(axis=0), np.tile(standard["scale"], 2)
    centred = ((rows - mean) * scale).astype(np.float32)
    variances, vectors = np.linalg.eigh(centred.T @ centred / len(rows))
    weight = (vectors[:, -TEXTURE_COMPONENTS:] / np.sqrt(variances[-TEXTURE_COMPONENTS:].clip(1e-3))).T[::-1] * scale
    return {"components.weight": weight, "components.bias": -weight @ mean}


def thirds(parts: list[list[Example]], standard: fitted.Arrays) -> fitted.Arrays:
    """A linear discriminant analysis of words, over the last layer's mean in each third of them."""
    scale, by_word = np.tile(standard["scale"][layers.LAST_LAYER], 3), defaultdict(list)
    for each in itertools.chain(*parts):
        is_a_word = each.truth.classes == ("word",) and not each.truth.hides_a_call
        if is_a_word and (phones := each.truth.held[0].phones) and len(by_word[phones]) < MOST_EXAMPLES:
            by_word[phones].append(embedder.thirds(_features(each, standard)) * scale)
    words = [np.array(rows, np.float32) for rows in by_word.values() if len(rows) >= FEWEST_EXAMPLES]
    means, counts = np.array([rows.mean(axis=0) for rows in words]), [len(rows) for rows in words]
    within = np.cov(np.vstack([rows - rows.mean(axis=0) for rows in words]).T)
    within += SHRINKAGE * np.trace(within) / len(within) * np.eye(len(within))
    best = (len(within) - WORD_COMPONENTS, len(within) - 1)
    ratios, vectors = linalg.eigh(np.cov(means.T, aweights=counts), within, subset_by_index=best)
    weight = (vectors * np.sqrt(ratios.clip(0) / (1 + ratios))).T
    return {"components.weight": weight * scale, "components.bias": -weight @ np.average(means, 0, counts)}
