"""Fits the three heads. `kakerlak/hearing/embedder.py` runs them in numpy."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.hearing import embedder, fitted
from kakerlak.hearing.embedder import CLASSES, READS
from training.hearing.examples import STEPS_A_DEVIATION, Example, Label
from training.hearing.optimiser import Losses, train


@dataclass(frozen=True)
class Design:
    """The sizes of one head, and for how long it is trained."""

    width: int
    convolutions: int
    means: int
    outputs: int
    steps: int


DESIGNS = {
    "kind": Design(128, 3, 3, len(CLASSES) + 1, steps=4500),
    "word": Design(192, 1, 6, 96, steps=4500),
    "voice": Design(192, 1, 1, 96, steps=2500),
}
# A step has this many examples. They are sorted by length into a few groups, so that little is padding.
EXAMPLES_A_STEP = 128
GROUPS = 3
DROPOUT = 0.15
# The cosines of a contrastive loss are multiplied by this.
SHARPNESS = 12


class Head(nn.Module):
    """See `embedder.Head`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.reads, design = READS[name], DESIGNS[name]
        width = design.width
        self.first, self.place = nn.Linear(self.reads.stop - self.reads.start, width), nn.Linear(3, width)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(design.convolutions))
        self.attention = nn.Linear(width, design.means)
        self.last = nn.Linear((design.means + 1) * width, design.outputs)
        nn.init.normal_(self.place.weight, std=0.5)

    def forward(self, examples: Sequence[Example]) -> Tensor:
        order = np.argsort([len(each.features) for each in examples])
        groups = [self._group([examples[each] for each in part]) for part in np.array_split(order, GROUPS)]
        return torch.cat(groups)[np.argsort(order)]

    def _group(self, examples: Sequence[Example]) -> Tensor:
        def padded(arrays: Sequence[np.ndarray]) -> Tensor:
            frames = -(-len(arrays[-1]) // 16) * 16  # A few sizes are quicker than many.
            batch = np.zeros((len(arrays), frames, arrays[0].shape[1]), arrays[0].dtype)
            for row, each in zip(batch, arrays, strict=True):
                row[: len(each)] = each
            return torch.from_numpy(batch)

        features = padded([each.features[:, self.reads] for each in examples])
        places = padded([embedder.places(len(each.features)) for each in examples])
        real = places.any(dim=2, keepdim=True)
        kept = functional.dropout(torch.ones(len(examples), 1, features.shape[2]), DROPOUT, self.training)
        dtype = torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32
        x = (self.first(features.to(dtype) * (kept / STEPS_A_DEVIATION).to(dtype)) + self.place(places)).relu() * real
        for number, convolution in enumerate(self.convolutions):
            step = 3**number
            wider = functional.pad(x, (0, 0, step, step))
            x = x + convolution(torch.cat([wider[:, : x.shape[1]], x, wider[:, 2 * step :]], dim=2)).relu() * real
        with torch.autocast("cpu", enabled=False):
            x = x.float()
            weights = self.attention(x).masked_fill(~real, -1e4).softmax(dim=1).transpose(1, 2)
            means = weights @ x
            spread = ((weights[:, :1] @ x.square())[:, 0] - means[:, 0].square()).clamp(min=1e-3).sqrt()
            return self.last(functional.dropout(torch.cat([means.flatten(1), spread], dim=1), DROPOUT, self.training))


def _kind_losses(head: Head, examples: Sequence[Example]) -> Callable[[Generator], Losses]:
    """Words are the commonest examples, and are drawn less often than the others."""
    shares = np.cumsum([0.6 if each.label.classes == ("word",) else 1 for each in examples])

    def losses(rng: Generator) -> Losses:
        batch = [examples[each] for each in np.searchsorted(shares, rng.uniform(0, shares[-1], EXAMPLES_A_STEP))]
        outputs = head(batch)
        scores = outputs[:, :-1].log_softmax(dim=1)
        allowed = torch.tensor([[name in each.label.classes for name in CLASSES] for each in batch])
        hides = torch.tensor([float(each.label.hides_a_call) for each in batch])
        return {
            "class": -scores.masked_fill(~allowed, -1e4).logsumexp(dim=1).mean(),
            "smoothing": -0.01 * scores.mean(),
            "hidden call": functional.binary_cross_entropy_with_logits(outputs[:, -1], hides),
        }

    return losses


def _contrastive_losses(
    head: Head, examples: Sequence[Example], identity: Callable[[Label], str]
) -> Callable[[Generator], Losses]:
    """Each example has to find its partner, another of the same word or voice, among all the others of the batch."""
    by_identity = defaultdict(list)
    for each in examples:
        by_identity[identity(each.label)].append(each)
    groups = [group for name, group in by_identity.items() if name and len(group) > 1]
    shares = np.array([min(len(group), 150) ** 0.8 for group in groups])
    strangers = [each for each in examples if each.label.classes[0] in ("talk", "noise", "filler", "mmm")]

    def losses(rng: Generator) -> Losses:
        chosen = rng.choice(len(groups), min(len(groups), EXAMPLES_A_STEP // 2), replace=False, p=shares / shares.sum())
        batch = [groups[group][each] for group in chosen for each in rng.choice(len(groups[group]), 2, replace=False)]
        others = [strangers[each] for each in rng.integers(len(strangers), size=EXAMPLES_A_STEP // 8)]
        vectors, rows = functional.normalize(head(batch + others)), torch.arange(len(batch))
        with torch.autocast("cpu", enabled=False):
            cosines = (vectors[rows] @ vectors.T).fill_diagonal_(-10)
        return {"partner": functional.cross_entropy(SHARPNESS * cosines, rows ^ 1)}

    return losses


def fit(name: str, examples: Sequence[Example], standard: np.ndarray, checkpoint: Path, scale: float) -> fitted.Arrays:
    torch.manual_seed(0)
    head = Head(name)
    if name == "kind":
        losses = _kind_losses(head, examples)
    else:
        losses = _contrastive_losses(head, examples, lambda label: label.text if name == "word" else label.speaker)
    weights = train(head, losses, max(2, round(DESIGNS[name].steps * scale)), 1.5e-3, 0.1, checkpoint)
    return weights | {"mean": standard[0, head.reads], "scale": standard[1, head.reads]}
