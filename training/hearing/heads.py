"""The heads in PyTorch. `kakerlak/hearing/head.py` runs them in numpy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.hearing import head, mel
from kakerlak.hearing.embedder import READS
from kakerlak.hearing.kinds import CLASSES, PLANES, STARTS
from kakerlak.language.phones import PHONES
from training.hearing.examples import STEPS_A_DEVIATION


@dataclass(frozen=True)
class Design:
    """The sizes of one head. It has no pooled outputs, or no segments, where their size is 0."""

    reads: slice
    width: int
    convolutions: int
    means: int
    outputs: int
    segment_size: int = 0
    hidden: int = 0  # the size of a layer between the pooling and the outputs
    dropout: float = 0.15


DESIGNS = {
    "kind": Design(slice(0, 1321), 128, 4, 5, len(CLASSES) + len(STARTS) + 1, hidden=128),
    "spectrogram": Design(slice(0, 321), 96, 3, 4, len(CLASSES) + len(STARTS) + 1, hidden=96, dropout=0.05),
    "repetition": Design(slice(0, 10), 24, 3, 2, 1, hidden=24, dropout=0),
    "word": Design(READS["word"], 160, 2, 4, 96, segment_size=48),
    "voice": Design(READS["voice"], 192, 1, 1, 96),
    "phones": Design(slice(0, len(PHONES)), 96, 1, 0, 0, segment_size=48),
}
# The examples of a step are sorted by length into a few groups, so that little is padding.
GROUPS = 5
# The spectrogram head has so many channels before its first convolution, and after each.
CHANNELS = (1, 16, 32, 32)


def _padded(arrays: Sequence[np.ndarray]) -> Tensor:
    frames = -(-len(arrays[-1]) // 16) * 16  # A few sizes are quicker than many.
    batch = np.zeros((len(arrays), frames, arrays[0].shape[1]), arrays[0].dtype)
    for row, each in zip(batch, arrays, strict=True):
        row[: len(each)] = each
    return torch.from_numpy(batch)


class Head(nn.Module):
    """Takes features in bytes. Gives the pooled outputs, and then the segments' vectors and weights."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.design = design = DESIGNS[name]
        width = design.width
        self.first, self.place = nn.Linear(design.reads.stop - design.reads.start, width), nn.Linear(3, width)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(design.convolutions))
        nn.init.normal_(self.place.weight, std=0.5)
        if design.outputs:
            self.attention = nn.Linear(width, design.means)
            self.hidden = nn.Linear((design.means + 1) * width, design.hidden) if design.hidden else None
            self.last = nn.Linear(design.hidden or (design.means + 1) * width, design.outputs)
        if design.segment_size:
            self.last_of_segments = nn.Linear(width, 1 + design.segment_size)

    def forward(self, examples: Sequence[np.ndarray]) -> list[Tensor]:
        order = np.argsort([len(each) for each in examples])
        parts = np.array_split(order, min(GROUPS, len(order)))
        groups = [self._group([examples[each][:, self.design.reads] for each in part]) for part in parts]
        return [torch.cat(outputs)[np.argsort(order)] for outputs in zip(*groups, strict=True)]

    def _inputs(self, examples: Sequence[np.ndarray]) -> tuple[Tensor, Tensor]:
        """The features that the first layer reads, and their places."""
        features = _padded(examples)
        kept = functional.dropout(torch.ones(len(examples), 1, features.shape[2]), self.design.dropout, self.training)
        return features * (kept / STEPS_A_DEVIATION), _padded([head.places(len(each)) for each in examples])

    def _group(self, examples: Sequence[np.ndarray]) -> list[Tensor]:
        features, places = self._inputs(examples)
        real = places.any(dim=2, keepdim=True)
        x = (self.first(features) + self.place(places)).relu() * real
        for number, convolution in enumerate(self.convolutions):
            step = 3**number
            wider = functional.pad(x, (0, 0, step, step))
            x = x + convolution(torch.cat([wider[:, : x.shape[1]], x, wider[:, 2 * step :]], dim=2)).relu() * real
        outputs = [self._pooled(x.float(), real)] if self.design.outputs else []
        return [*outputs, *self._segments(x, real)] if self.design.segment_size else outputs

    def _pooled(self, x: Tensor, real: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            weights = self.attention(x).masked_fill(~real, -1e4).softmax(dim=1).transpose(1, 2)
            means = weights @ x
            spread = ((weights[:, :1] @ x.square())[:, 0] - means[:, 0].square()).clamp(min=1e-3).sqrt()
            pooled = functional.dropout(torch.cat([means.flatten(1), spread], 1), self.design.dropout, self.training)
            return self.last(self.hidden(pooled).relu() if self.hidden else pooled)

    def _segments(self, x: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        """Every sound gets as many segments. Those that it lacks repeat its first, and have no weight."""
        found = self.last_of_segments((x[:, ::2] + x[:, 1::2]) / 2).float()
        scores = functional.pad(found[..., 0].masked_fill(~real[:, 1::2, 0], -1e4), (0, head.SEGMENTS), value=-1e4)
        scores, chosen = scores.topk(head.SEGMENTS)
        vectors = found[torch.arange(len(found))[:, None], chosen * (scores > -1e4), 1:]
        return functional.normalize(vectors, dim=2), scores.softmax(dim=1)


class SpectrogramHead(Head):
    """Takes what `kinds.spectrogram` gives."""

    def __init__(self) -> None:
        super().__init__("spectrogram")
        sizes = zip(PLANES, CHANNELS, CHANNELS[1:], strict=False)
        self.planes = nn.ModuleList(nn.Linear(rows * bands * few, many) for ((rows, bands), _), few, many in sizes)
        self.bands = nn.Parameter(torch.zeros(mel.BANDS // 2, CHANNELS[1]))

    def _inputs(self, examples: Sequence[np.ndarray]) -> tuple[Tensor, Tensor]:
        features = _padded(examples)
        x, real = features[:, None, :, : mel.BANDS], _padded([np.ones((len(each), 1), "f") for each in examples])
        for number, (plane, (kernel, stride)) in enumerate(zip(self.planes, PLANES, strict=True)):
            weight = plane.weight.view(plane.out_features, *kernel, -1).permute(0, 3, 1, 2)
            x = functional.conv2d(x, weight, plane.bias, stride, [(size - 1) // 2 for size in kernel])
            x = (x if number else x + self.bands.T[:, None]).relu() * real[:, None, :: len(real[0]) // x.shape[2]]
            x = x.contiguous(memory_format=torch.channels_last)
        places = _padded([head.places(len(each) // 4).repeat(4, axis=0) for each in examples])[:, ::4]
        return torch.cat([x.permute(0, 2, 3, 1).flatten(2), features[:, 3::4, mel.BANDS :]], dim=2), places
