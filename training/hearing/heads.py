"""The heads in PyTorch. `kakerlak/hearing/head.py` runs them in numpy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.hearing import head
from kakerlak.hearing.embedder import CLASSES, READS, STARTS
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


DESIGNS = {
    "kind": Design(READS["kind"], 128, 4, 5, len(CLASSES) + len(STARTS) + 1, hidden=128),
    "word": Design(READS["word"], 160, 2, 4, 96, segment_size=48),
    "voice": Design(READS["voice"], 192, 1, 1, 96),
    "phones": Design(slice(0, len(PHONES)), 96, 1, 0, 0, segment_size=48),
}
# The examples of a step are sorted by length into a few groups, so that little is padding.
GROUPS = 5
DROPOUT = 0.15


def _padded(arrays: Sequence[np.ndarray]) -> Tensor:
    frames = -(-len(arrays[-1]) // 8) * 8  # A few sizes are quicker than many.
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

    def _group(self, examples: Sequence[np.ndarray]) -> list[Tensor]:
        features, places = _padded(examples), _padded([head.places(len(each)) for each in examples])
        dtype = torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32
        real = places.any(dim=2, keepdim=True).to(dtype)
        kept = functional.dropout(torch.ones(len(examples), 1, features.shape[2]), DROPOUT, self.training)
        x = self.first(features.to(dtype).mul_((kept / STEPS_A_DEVIATION).to(dtype))) + self.place(places)
        x = x.relu() * real
        for number, convolution in enumerate(self.convolutions):
            step = 3**number
            wider = functional.pad(x, (0, 0, step, step))
            x = x + convolution(torch.cat([wider[:, : x.shape[1]], x, wider[:, 2 * step :]], dim=2)).relu() * real
        outputs = [self._pooled(x.float(), real > 0)] if self.design.outputs else []
        return [*outputs, *self._segments(x, real > 0)] if self.design.segment_size else outputs

    def _pooled(self, x: Tensor, real: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            weights = self.attention(x).masked_fill(~real, -1e4).softmax(dim=1).transpose(1, 2)
            means = weights @ x
            spread = ((weights[:, :1] @ x.square())[:, 0] - means[:, 0].square()).clamp(min=1e-3).sqrt()
            pooled = functional.dropout(torch.cat([means.flatten(1), spread], dim=1), DROPOUT, self.training)
            return self.last(self.hidden(pooled).relu() if self.hidden else pooled)

    def _segments(self, x: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        """Every sound gets as many segments. Those that it lacks repeat its first, and have no weight."""
        found = self.last_of_segments((x[:, ::2] + x[:, 1::2]) / 2).float()
        scores = functional.pad(found[..., 0].masked_fill(~real[:, 1::2, 0], -1e4), (0, head.SEGMENTS), value=-1e4)
        scores, chosen = scores.topk(head.SEGMENTS)
        vectors = found[torch.arange(len(found))[:, None], chosen * (scores > -1e4), 1:]
        return functional.normalize(vectors, dim=2), scores.softmax(dim=1)
