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
# The kind head also reads whether the frame comes before the take, and its repetitions in two of those.
FEATURES = 1312
MARKS = 1 + 2 * self_similarity.COLUMNS
READS = {"kind": slice(0, FEATURES + MARKS), "word": slice(544, FEATURES), "voice": slice(0, 544)}
CONVOLUTIONS = slice(160, 544)
LAST_LAYER = slice(928, FEATURES)
# The kind head tells these apart, of which a part is less than a whole word. It also tells how a call began, and
# whether one lies under the sound.
CLASSES = ("word", "slurp", "mmm", "filler", "part", "talk", "noise")
STARTS = ("clean", "filler", "stammer")


def frame_features(network: Network, frames: np.ndarray, of_take: np.ndarray) -> np.ndarray:
    """A row for every 20 ms of these frames, at the gain that brings the take's frames to one level."""
    gain = LOG_POWER - np.log(np.exp(of_take.astype(np.float32)).mean())
    frames = np.asarray((frames[: len(frames) // 2 * 2].astype(np.float32) + gain).clip(mel.FLOOR), np.float32)
    layers = network.layers(frames)
    return np.hstack([frames.reshape(-1, 2 * mel.BANDS), layers[0], *layers[-2:]])


def with_marks(standardised: np.ndarray, rows_before: int) -> np.ndarray:
    """What the kind head reads, from the standardised rows before a take and those of the take."""
    is_before = np.arange(len(standardised))[:, None] < rows_before
    repetitions = (self_similarity.repetitions(standardised[:, each]) for each in (CONVOLUTIONS, LAST_LAYER))
    return np.hstack([standardised, 5 * np.hstack([is_before, *repetitions])], dtype=np.float32)


def features_name(network: Network) -> str:
    return f"{mel.NAME}, and layers 0, {DEPTH - 1} and {DEPTH} of the network {network.checksum}"


def phone_features(phones: str) -> np.ndarray:
    """Two frames for each phone, which so becomes one segment."""
    return np.eye(len(PHONES), dtype=np.float32)[[PHONES.index(each) for each in phones]].repeat(2, axis=0)


@dataclass(frozen=True, eq=False)
class Embedding:
    """What the heads make of a take. The nearer two unit vectors are, the more alike are the words or the voices."""

    word: np.ndarray
    segments: Segments
    voice: np.ndarray
    texture: np.ndarray  # the layers' mean and spread over time, in their principal components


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
        self._standard = fitted.load(model, "standard", self.features)
        self._heads = {name: Head(fitted.load(model, name, self.features)) for name in (*READS, "phones")}
        self._written: dict[str, Segments] = {}
        self._texture, self._thirds = (
            fitted.affine(fitted.load(model, name, self.features), "components") for name in ("texture", "thirds")
        )
        self._embeddings: weakref.WeakKeyDictionary[Take, Embedding] = weakref.WeakKeyDictionary()

    def __call__(self, take: Take) -> Embedding:
        if take not in self._embeddings:
            self._embed(take)
        return self._embeddings[take]

    def kind_of(self, take: Take, before: np.ndarray) -> dict[str, float]:
        """The log-probability of each class and each start, and the log-odds of a hidden call. It also embeds it."""
        rows, head = self._embed(take), self._heads["kind"]
        if len(before):
            rows = np.vstack([self._standardised(frame_features(self._network, before, take.frames)), rows])
        classes, starts, hidden = np.split(head.pooled(head(with_marks(rows, len(before) // 2))), [len(CLASSES), -1])
        scores = np.log(np.concatenate([softmax(classes), softmax(starts)]) + 1e-5)
        names = (*CLASSES, *(f"{each} start" for each in STARTS), "hidden call")
        return dict(zip(names, [*scores.tolist(), *hidden.tolist()], strict=True))

    def _standardised(self, features: np.ndarray) -> np.ndarray:
        return (features - self._standard["mean"]) * self._standard["scale"]

    def _embed(self, take: Take) -> np.ndarray:
        """Gives the take's standardised features."""
        features = frame_features(self._network, take.frames, take.frames)
        rows, word, voice = self._standardised(features), self._heads["word"], self._heads["voice"]
        hidden = word(rows[:, READS["word"]])
        self._embeddings[take] = Embedding(
            word=unit(np.concatenate([unit(word.pooled(hidden)), unit(self._thirds(thirds(features)))])),
            segments=word.segments(hidden),
            voice=unit(voice.pooled(voice(rows[:, READS["voice"]]))),
            texture=self._texture(pooled(features)),
        )
        return rows

    def of_phones(self, phones: str) -> Segments:
        if phones not in self._written:
            self._written[phones] = self._heads["phones"].segments(self._heads["phones"](phone_features(phones)))
        return self._written[phones]
