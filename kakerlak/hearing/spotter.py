"""Finds where each sound starts and ends, with a small recurrent network that follows the stream.

For each block the network says whether a sound has just ended, and if so, it points back at that sound's start. So it
can find a call in the middle of talk, and tell "øh" from the word after it. `training/hearing/spotter.py` fits it.
"""

import collections
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakerlak.hearing import fitted, mel
from kakerlak.hearing.model.network import Affine, sigmoid, softmax
from kakerlak.hearing.shapes import Shape
from kakerlak.hearing.take import TAIL_BLOCKS

NAME = "spotter"
# These are the network's design, and changing one takes a new fit.
# It points back this many blocks at most, and a block's key is computed so many blocks after it.
LONGEST_BLOCKS = 112
KEY_DELAY_BLOCKS = 3
# It reports a sound for up to this many blocks after its end.
LATEST_BLOCKS = 12
# It sees the features less their running mean, which forgets over this many blocks.
MEAN_BLOCKS = 100
FEATURES = f"{mel.NAME}, less their mean over {MEAN_BLOCKS} blocks"
# Its outputs are these, in this order, and then a key and a query.
OUTPUTS = {"sounding": 1, "ended": 1, "since end": LATEST_BLOCKS, "shape": len(Shape)}

# A sound is proposed when it has ended with this probability, so many blocks ago. Measured in whole games.
ENDED = 0.25
QUIET_BLOCKS = 6
# An attempt at a call that has ended with this probability is proposed as soon as its take has a tail. Measured.
SURELY_ENDED = 0.7
# It is proposed once more from another start, if that is this probable. Measured in whole games.
OTHER_START = 0.12
# Two proposals whose starts and whose ends are no further apart than these are one. Measured in whole games.
SAME_BLOCKS = 7
SAME_END_BLOCKS = 4

_AROUND = (0.4, 0.8, 1, 0.8, 0.4)
_ATTEMPTS = np.array([each not in (Shape.TALK, Shape.NOISE) for each in Shape])
_SPLITS = np.cumsum(list(OUTPUTS.values()))


def inputs(pairs: np.ndarray, mean: np.ndarray) -> np.ndarray:
    """From each block's two frames and the running mean, to numbers that are about 1 in size."""
    coarse_mean = mean.reshape(*mean.shape[:-1], 10, -1).mean(axis=-1)
    changes = (pairs - mean[..., None, :]).reshape(*mean.shape[:-1], -1)
    return np.concatenate([changes / 2.5, (coarse_mean - 14) / 4], axis=-1)


@dataclass(frozen=True)
class Span:
    """A sound that the spotter has found. Positions are in blocks."""

    start: int
    end: int
    probability: float = 1  # of its start

    def repeats(self, other: "Span") -> bool:
        return abs(self.start - other.start) <= SAME_BLOCKS and self.end - other.end <= SAME_END_BLOCKS


@dataclass(frozen=True)
class SpotterWeights:
    """A linear layer, a stack of LSTM layers, and a linear layer."""

    first: Affine
    recurrent: tuple[Affine, ...]
    last: Affine
    length_bias: np.ndarray

    @classmethod
    def load(cls, model: Path) -> "SpotterWeights":
        return cls.of(fitted.load(model, NAME, FEATURES))

    @classmethod
    def of(cls, arrays: fitted.Arrays) -> "SpotterWeights":
        recurrent = tuple(
            Affine(
                np.vstack([arrays[f"recurrent.weight_{part}_l{layer}"].T for part in ("ih", "hh")]),
                arrays[f"recurrent.bias_ih_l{layer}"] + arrays[f"recurrent.bias_hh_l{layer}"],
            )
            for layer in range(sum(name.startswith("recurrent.bias_ih") for name in arrays))
        )
        return cls(fitted.affine(arrays, "first"), recurrent, fitted.affine(arrays, "last"), arrays["length_bias"])


class Spotter:
    """Takes the two frames of one block after another, and proposes each sound soon after it has ended."""

    def __init__(self, weights: SpotterWeights) -> None:
        self.sounding = self.hears_talk = False
        self.found = collections.deque[Span](maxlen=LATEST_BLOCKS)
        self._weights, self._blocks, self._mean = weights, 0, np.zeros(mel.BANDS, np.float32)
        self._hidden, self._cells = np.zeros((2, len(weights.recurrent), len(weights.first.bias)), np.float32)
        self._keys = np.zeros((LONGEST_BLOCKS, (len(weights.last.bias) - _SPLITS[-1]) // 2), np.float32)

    def push(self, pair: np.ndarray, position: int) -> list[Span]:
        """`position` counts this block too."""
        self._mean += (pair.mean(axis=0) - self._mean) / min(self._blocks + 1, MEAN_BLOCKS)
        hidden = self._recur(np.maximum(self._weights.first(inputs(pair, self._mean)), 0))
        return self.read(self._weights.last(hidden), position)

    def read(self, outputs: np.ndarray, position: int) -> list[Span]:
        """The sounds that the network's outputs for one more block report, but for those that were reported before."""
        self._blocks += 1
        key, query = outputs[_SPLITS[-1] :].reshape(2, -1)
        self._keys[1:], self._keys[0] = self._keys[:-1], key
        self.sounding = bool(outputs[0] > 0)
        self.hears_talk = self.sounding and list(Shape)[outputs[_SPLITS[2] : _SPLITS[3]].argmax()] == Shape.TALK
        if (ended := sigmoid(outputs[1])) < ENDED:
            return []
        since_end, shapes = (softmax(outputs[first:last]) for first, last in (_SPLITS[1:3], _SPLITS[2:4]))
        quiet_blocks = int(np.convolve(since_end, _AROUND)[2:-2].argmax())
        if quiet_blocks < (TAIL_BLOCKS if ended * shapes[_ATTEMPTS].sum() >= SURELY_ENDED else QUIET_BLOCKS):
            return []
        starts = softmax((self._keys @ query + self._weights.length_bias)[: max(1, self._blocks - KEY_DELAY_BLOCKS)])
        around = np.convolve(starts, _AROUND)[2:-2]
        likeliest = int(around.argmax())
        others = around * (np.abs(np.arange(len(around)) - likeliest) > SAME_BLOCKS)
        first, end = position - 1 - KEY_DELAY_BLOCKS, position - quiet_blocks
        spans = [
            Span(first - length, end, float(around[length]))
            for length in sorted([likeliest, *([int(others.argmax())] if others.max() > OTHER_START else [])])
        ]
        spans = [span for span in spans if not any(span.repeats(each) for each in self.found)]
        self.found += spans
        return spans

    def _recur(self, x: np.ndarray) -> np.ndarray:
        for hidden, cell, layer in zip(self._hidden, self._cells, self._weights.recurrent, strict=True):
            gates = layer(np.concatenate([x, hidden])).reshape(4, -1)
            enter, keep, _, leave = sigmoid(gates)
            cell[:] = keep * cell + enter * np.tanh(gates[2])
            x = hidden[:] = leave * np.tanh(cell)
        return x
