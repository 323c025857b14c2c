"""The design that hearing's small networks share, in numpy. `training/hearing/heads.py` has the same in PyTorch."""

from dataclasses import dataclass

import numpy as np

from kakerlak.hearing import fitted
from kakerlak.hearing.model.network import softmax

# A sound is matched by this many of its segments, which is nearly a second. It is part of the design.
SEGMENTS = 24


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


def places(frames: int) -> np.ndarray:
    """For each frame, how far through the take it is, and how long the take is."""
    progress = np.linspace(-1, 1, frames)
    return np.stack([progress, 2 * progress**2 - 1, np.full(frames, np.log(frames / 35))], axis=1, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Segments:
    """A unit vector for each 40 ms of a sound or each phone of a word, and how much each counts."""

    vectors: np.ndarray
    weights: np.ndarray

    def match(self, word: "Segments") -> tuple[float, float]:
        """How well each of the word's segments is found in this sound, and each of this sound's in the word.

        The first stays high where the word is said amid other sounds, and neither minds a drawl.
        """
        cosines = word.vectors @ self.vectors.T
        return float(word.weights @ cosines.max(axis=1)), float(self.weights @ cosines.max(axis=0))

    def nearest(self, word: "Segments") -> np.ndarray:
        """For each of this sound's segments, the cosine with the nearest of the word's."""
        return (word.vectors @ self.vectors.T).max(axis=0)


class Head:
    """A linear layer and dilated convolutions, whose result is then pooled over time, or kept in segments."""

    def __init__(self, arrays: fitted.Arrays) -> None:
        names = sorted(name.removesuffix(".bias") for name in arrays if name.endswith(".bias"))
        self._layers = {name: fitted.affine(arrays, name) for name in names}
        self._convolutions = [self._layers[name] for name in names if name.startswith("convolutions")]

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """A row for each frame of standardised features."""
        x = self._layers["first"](features) + self._layers["place"](places(len(features)))
        x = np.maximum(x, 0)
        for number, convolution in enumerate(self._convolutions):
            step = 3**number
            padded = np.pad(x, ((step, step), (0, 0)))
            x = x + np.maximum(convolution(np.hstack([padded[: len(x)], x, padded[2 * step :]])), 0)
        return x

    def pooled(self, x: np.ndarray) -> np.ndarray:
        """One or two layers over a few weighted means and a spread."""
        weights = softmax(self._layers["attention"](x), axis=0).T
        means = weights @ x
        spread = np.sqrt(np.maximum(weights[0] @ np.square(x) - np.square(means[0]), 1e-3))
        pooled = np.concatenate([means.ravel(), spread])
        hidden = np.maximum(self._layers["hidden"](pooled), 0) if "hidden" in self._layers else pooled
        return self._layers["last"](hidden)

    def segments(self, x: np.ndarray) -> Segments:
        found = self._layers["last_of_segments"]((x[:-1:2] + x[1::2]) / 2)
        found = found[np.argsort(-found[:, 0])[:SEGMENTS]]
        return Segments(unit(found[:, 1:]), softmax(found[:, 0]))
