"""Describes a take by three small networks, called heads, that read the acoustic network's hidden layers.

One head says what kind of sound it is, one which word, and one whose voice. A fourth reads a word's phones, so that a
word that nobody has said yet can be matched too. `training/hearing/tasks.py` fits them.
"""

import weakref
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakerlak.hearing import fitted, mel, self_similarity
from kakerlak.hearing.head import Head, Segments, unit
from kakerlak.hearing.model.network import Network, softmax
from kakerlak.hearing.take import Take
from kakerlak.language.phones import PHONES

# These are the heads' design, and changing one takes a new fit.
# The heads read the acoustic network up to this layer.
DEPTH = 3
# Each take is brought to this mean log-power, which is the level that the acoustic network knows best.
LOG_POWER = 20.4
# What each head reads of a frame: its log-mel features, the convolutions' output, and that of the last two layers.
READS = {"kind": slice(0, 1312), "word": slice(544, 1312), "voice": slice(0, 544)}
CONVOLUTIONS = slice(160, 544)
LAST_LAYER = slice(928, 1312)
# The first head tells these apart. A hesitant call has a filler before it, and a part is less than a whole word.
CLASSES = ("word", "slurp", "mmm", "filler", "stammer", "talk", "noise", "hesitant", "part")


def levelled(take: Take) -> np.ndarray:
    """An even number of the take's frames, at one level."""
    frames = take.frames[: len(take.frames) // 2 * 2].astype(np.float32)
    return np.asarray((frames + (LOG_POWER - np.log(np.exp(frames).mean()))).clip(mel.FLOOR), np.float32)


def frame_features(network: Network, take: Take) -> np.ndarray:
    """A row for every 20 ms, whatever the take's level."""
    frames = levelled(take)
    layers = network.layers(frames)
    return np.hstack([frames.reshape(-1, 2 * mel.BANDS), layers[0], *layers[-2:]])


def features_name(network: Network) -> str:
    return f"{mel.NAME}, and layers 0, {DEPTH - 1} and {DEPTH} of the network {network.checksum}"


def phone_features(phones: str) -> np.ndarray:
    """Two frames for each phone, which so becomes one segment."""
    return np.eye(len(PHONES), dtype=np.float32)[[PHONES.index(each) for each in phones]].repeat(2, axis=0)


@dataclass(frozen=True, eq=False)
class Embedding:
    """What the heads make of a take. The nearer two unit vectors are, the more alike are the words or the voices."""

    classes: np.ndarray  # the log-probability of each of `CLASSES`
    hidden_call: float  # the log-odds that a call lies under the sound
    word: np.ndarray
    segments: Segments
    voice: np.ndarray
    texture: np.ndarray  # the layers' mean and spread over time, in their principal components
    repetition: dict[str, float]
    steadiness: dict[str, float]


def _power(features: np.ndarray) -> np.ndarray:
    return np.exp(features[:, : 2 * mel.BANDS]).sum(axis=1)


def pooled(features: np.ndarray) -> np.ndarray:
    """The mean and the spread of each feature, in which the louder frames count for more."""
    loudness = np.sqrt(_power(features))
    mean = np.average(features, axis=0, weights=loudness)
    return np.concatenate([mean, np.sqrt(np.average(np.square(features - mean), axis=0, weights=loudness))])


def thirds(features: np.ndarray) -> np.ndarray:
    """The last layer's mean in each third of a word. Time is counted by change, so a drawl takes little of it."""
    layer, power = features[:, LAST_LAYER], _power(features)
    change = np.pad(np.square(layer[2:] - layer[:-2]).sum(axis=1), 1) * power**0.15 + 1e-6
    progress = (np.cumsum(change) - change / 2) / change.sum()
    weights = change * np.exp(-(((progress - np.array([[0.15], [0.5], [0.85]])) / 0.24) ** 2))
    return (weights / weights.sum(axis=1, keepdims=True) @ layer).ravel()


class Embedder:
    """Embeds a take once, and remembers the result for as long as the take lives."""

    def __init__(self, model: Path) -> None:
        self._network = Network(model, DEPTH)
        self.features = features_name(self._network)
        self._heads = {name: Head(fitted.load(model, name, self.features)) for name in READS}
        self._phones = Head(fitted.load(model, "phones", self.features))
        self._written: dict[str, Segments] = {}
        self._texture, self._thirds = (
            fitted.affine(fitted.load(model, name, self.features), "components") for name in ("texture", "thirds")
        )
        self._embeddings: weakref.WeakKeyDictionary[Take, Embedding] = weakref.WeakKeyDictionary()

    def __call__(self, take: Take) -> Embedding:
        if take not in self._embeddings:
            features = frame_features(self._network, take)
            hidden = {name: head(features[:, READS[name]]) for name, head in self._heads.items()}
            kind, word, voice = (head.pooled(hidden[name]) for name, head in self._heads.items())
            standardised = self._heads["kind"].standardised(features)
            self._embeddings[take] = Embedding(
                classes=np.log(softmax(kind[:-1]) + 1e-5),
                hidden_call=float(kind[-1]),
                word=unit(np.concatenate([unit(word), unit(self._thirds(thirds(features)))])),
                segments=self._heads["word"].segments(hidden["word"]),
                voice=unit(voice),
                texture=self._texture(pooled(features)),
                repetition=self_similarity.of_repetition(standardised[:, CONVOLUTIONS]),
                steadiness=self_similarity.of_steadiness(standardised[:, READS["word"]], np.sqrt(_power(features))),
            )
        return self._embeddings[take]

    def of_phones(self, phones: str) -> Segments:
        if phones not in self._written:
            self._written[phones] = self._phones.segments(self._phones(phone_features(phones)))
        return self._written[phones]
