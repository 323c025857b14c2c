"""Describes a take by small networks, called heads, that read the acoustic network's hidden layers.

One head says which word it is, and one whose voice. A third reads a word's phones, so that a word that nobody has said
yet can be matched too. `training/hearing/tasks.py` fits them.
"""

import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakerlak.hearing import fitted, kinds, layers
from kakerlak.hearing.head import Head, Segments, unit
from kakerlak.hearing.layers import CONVOLUTIONS, LAST_LAYER, LOG_MEL, MIDDLE_LAYER
from kakerlak.hearing.model.network import Network
from kakerlak.hearing.take import Take
from kakerlak.language.phones import PHONES

# What each head reads of a row is its design.
READS = {"word": slice(MIDDLE_LAYER.start, LAST_LAYER.stop), "voice": slice(LOG_MEL.start, CONVOLUTIONS.stop)}
QUARTERS = (1 / 8, 3 / 8, 5 / 8, 7 / 8)


def phone_features(phones: str) -> np.ndarray:
    """Two frames for each phone, which so becomes one segment."""
    return np.eye(len(PHONES), dtype=np.float32)[[PHONES.index(each) for each in phones]].repeat(2, axis=0)


@dataclass(frozen=True, eq=False)
class Embedding:
    """What the heads make of a take. The nearer two unit vectors are, the more alike are the words or the voices."""

    word: np.ndarray
    outline: np.ndarray  # the convolutions' mean in each quarter, which no head has been fitted to
    segments: Segments
    voice: np.ndarray
    texture: np.ndarray  # the layers' mean and spread over time, in their principal components


def _power(features: np.ndarray) -> np.ndarray:
    return np.exp(features[:, LOG_MEL]).sum(axis=1)


def pooled(features: np.ndarray) -> np.ndarray:
    """The mean and the spread of each feature, in which the louder frames count for more."""
    loudness = np.sqrt(_power(features))
    mean = np.average(features, axis=0, weights=loudness)
    return np.concatenate([mean, np.sqrt(np.average(np.square(features - mean), axis=0, weights=loudness))])


def _means_around(places: Sequence[float], width: float, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The rows' mean near each of the places, which run from 0 to 1 as the weights add up."""
    progress = (np.cumsum(weights) - weights / 2) / weights.sum()
    near = weights * np.exp(-(((progress - np.array(places)[:, None]) / width) ** 2))
    return (near / near.sum(axis=1, keepdims=True) @ rows).ravel().astype(np.float32)


def thirds(features: np.ndarray) -> np.ndarray:
    """The last layer's mean in each third of a word. Time is counted by change, so a drawl takes little of it."""
    layer, power = features[:, LAST_LAYER], _power(features)
    change = np.pad(np.square(layer[2:] - layer[:-2]).sum(axis=1), 1) * power**0.15 + 1e-6
    return _means_around((0.15, 0.5, 0.85), 0.24, layer, change)


class Embedder:
    """Embeds a take once, and remembers the result for as long as the take lives."""

    def __init__(self, model: Path) -> None:
        self._network = Network(model, layers.DEPTH)
        self.features = layers.features_name(self._network)
        names = ("standard", "texture", "thirds", "phones", *READS, *kinds.HEADS)
        arrays = {name: fitted.load(model, name, self.features) for name in names}
        self._standard, self._kinds = arrays["standard"], kinds.Kinds(arrays, arrays["standard"])
        self._heads = {name: Head(arrays[name]) for name in (*READS, "phones")}
        self._texture, self._thirds = (fitted.affine(arrays[name], "components") for name in ("texture", "thirds"))
        self._written: dict[str, Segments] = {}
        self._embeddings: weakref.WeakKeyDictionary[Take, Embedding] = weakref.WeakKeyDictionary()

    def __call__(self, take: Take) -> Embedding:
        if take not in self._embeddings:
            self._embed(take)
        return self._embeddings[take]

    def kind_of(self, take: Take, before: np.ndarray) -> dict[str, float]:
        """See `Kinds`. `before` has the frames that lead up to the take. It also embeds the take."""
        rows = self._embed(take)
        if len(before):
            features = layers.frame_features(self._network, before, take.frames)
            rows = np.vstack([layers.standardised(features, self._standard), rows])
        return self._kinds(rows, len(before) // 2)

    def _embed(self, take: Take) -> np.ndarray:
        """Gives the take's standardised features."""
        features = layers.frame_features(self._network, take.frames, take.frames)
        rows, word, voice = layers.standardised(features, self._standard), self._heads["word"], self._heads["voice"]
        hidden = word(rows[:, READS["word"]])
        self._embeddings[take] = Embedding(
            word=unit(np.concatenate([unit(word.pooled(hidden)), unit(self._thirds(thirds(features)))])),
            outline=unit(_means_around(QUARTERS, 0.2, rows[:, CONVOLUTIONS], _power(features) ** 0.4)),
            segments=word.segments(hidden),
            voice=unit(voice.pooled(voice(rows[:, READS["voice"]]))),
            texture=self._texture(pooled(features)),
        )
        return rows

    def of_phones(self, phones: str) -> Segments:
        if phones not in self._written:
            self._written[phones] = self._heads["phones"].segments(self._heads["phones"](phone_features(phones)))
        return self._written[phones]
