"""The acoustic network in numpy, read from the file that Vosk reads, since Vosk passes on none of its hidden layers.

`training/acoustic/export.py` writes that file, and `training/acoustic/network.py` is the same network in PyTorch.
"""

import re
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

FILE = Path("am/final.mdl")
# A compressed matrix gives four quantiles of each column these byte values, and is linear between them.
QUANTILE_BYTES = (0, 64, 192, 255)
# A quantile is stored in 16 bits, with this value for the largest weight of the matrix.
LARGEST_CODE = 65535
# GELU is approximated as x * sigmoid(1.702 x), which Kaldi has components for.
GELU_SLOPE = 1.702
# The slowest of Whisper's position sinusoids takes this many frames for one radian.
LONGEST_TIMESCALE_FRAMES = 10_000

# The file starts with two affine maps of the bands, two convolutions and two maps for the positions.
FIRST_LAYER_AT = 6
AFFINES_A_LAYER = 4
_INTERPOLATION = np.array([np.interp(np.arange(256), QUANTILE_BYTES, row) for row in np.eye(4)], np.float32)


@dataclass(frozen=True)
class Affine:
    """A linear layer, whose weight has a row for each input."""

    weight: np.ndarray
    bias: np.ndarray

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return x @ self.weight + self.bias


def _affine(content: bytes, at: int) -> Affine:
    """Reads a matrix in Kaldi's plain or compressed form, and the bias that follows it."""
    if content.startswith(b"FM ", at):
        outputs, inputs = struct.unpack_from("<xixi", content, at + 3)
        stored = np.frombuffer(content, "<f4", outputs * inputs, at + 13)
        weight, at = stored.reshape(outputs, inputs).T.copy(), at + 13 + stored.nbytes
    else:
        lowest, span, outputs, inputs = struct.unpack_from("<ffii", content, at + 3)
        codes = np.frombuffer(content, "<u2", 4 * inputs, at + 19).reshape(inputs, 4)
        stored = np.frombuffer(content, np.uint8, outputs * inputs, at + 19 + codes.nbytes).reshape(inputs, outputs)
        values = (lowest + codes * (span / LARGEST_CODE)).astype(np.float32) @ _INTERPOLATION
        weight = values.take(stored + np.arange(0, values.size, values.shape[1])[:, None])
        at += 19 + codes.nbytes + stored.nbytes
    return Affine(weight, np.frombuffer(content, "<f4", outputs, content.index(b"FV ", at) + 8).copy())


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def softmax(scores: np.ndarray, axis: int = -1) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return odds / odds.sum(axis=axis, keepdims=True)


def _silu(x: np.ndarray) -> np.ndarray:
    return x * sigmoid(x)


def _normalised(x: np.ndarray) -> np.ndarray:
    return x / np.sqrt(np.square(x).mean(axis=1, keepdims=True))


def _three_frames(x: np.ndarray, stride: int) -> np.ndarray:
    return np.hstack([x[:-2:stride], x[1:-1:stride], x[2::stride]])


def positions(frames: int, width: int) -> np.ndarray:
    angles = np.outer(np.arange(frames), LONGEST_TIMESCALE_FRAMES ** -np.linspace(0, 1, width // 2))
    return np.hstack([np.sin(angles), np.cos(angles)], dtype=np.float32)


class Network:
    """The convolutions and the first so many transformer layers."""

    def __init__(self, model: Path, depth: int) -> None:
        content = (model / FILE).read_bytes()
        self.checksum = f"{zlib.crc32(content):08x}"
        starts = [found.end() for found in re.finditer(b"<LinearParams> ", content)]
        self.affines = [_affine(content, at) for at in starts[: FIRST_LAYER_AT + AFFINES_A_LAYER * depth]]
        self._output = _affine(content, starts[-1])
        self.heads, self.back, self.ahead = (
            struct.unpack_from("<xi", content, content.index(token) + len(token))[0]
            for token in (b"<NumHeads> ", b"<NumLeftInputs> ", b"<NumRightInputs> ")
        )

    def layers(self, log_mel: np.ndarray) -> list[np.ndarray]:
        """What the convolutions and then each layer give, with a row for every second frame."""
        floor, bands, first, second = self.affines[:4]
        x = np.pad(bands(np.maximum(floor(log_mel), 0)), ((2, 2), (0, 0)), "edge")
        x = _silu(second(_three_frames(_silu(first(_three_frames(x, 1))), 2))) / GELU_SLOPE
        found = [x]
        x = x + positions(*x.shape)
        x -= x.mean(axis=1, keepdims=True)
        for at in range(FIRST_LAYER_AT, len(self.affines), AFFINES_A_LAYER):
            projection, attended, up, down = self.affines[at : at + AFFINES_A_LAYER]
            x = x + attended(self._attention(projection(_normalised(x))))
            x = x + down(_silu(up(_normalised(x))))
            found.append(_normalised(x))
        return found

    def probabilities(self, log_mel: np.ndarray) -> np.ndarray:
        """Of each unit in each frame, for a network that was read to its full depth."""
        return softmax(self._output(self.layers(log_mel)[-1]))

    def _attention(self, projected: np.ndarray) -> np.ndarray:
        """As in Kaldi, keys and values are zero before the start. After the end, the last frame's stand in."""
        frames, offsets = len(projected), self.back + 1 + self.ahead
        by_head = projected.reshape(frames, self.heads, -1).transpose(1, 0, 2)
        size = (by_head.shape[2] - offsets) // 3
        before, after = np.zeros_like(by_head[:, :1]).repeat(self.back, 1), by_head[:, -1:].repeat(self.ahead, 1)
        padded = np.concatenate([before, by_head, after], axis=1)
        keys, values, queries = padded[..., :size], padded[..., size : 2 * size], by_head[..., 2 * size : 3 * size]
        rows = np.arange(frames)[:, None]
        window = rows + np.arange(offsets)
        scores = queries @ keys.transpose(0, 2, 1)
        weights = np.zeros_like(scores)
        weights[:, rows, window] = softmax(scores[:, rows, window] * size**-0.5 + by_head[..., 3 * size :])
        return (weights @ values).transpose(1, 0, 2).reshape(frames, -1)
