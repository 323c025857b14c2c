"""What the training of the spotter and of the heads has in common."""

import collections
import copy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from kakerlak.hearing import fitted
from training.loop import Losses, train

# The learning rate rises over this share of the steps, and then falls in a straight line.
WARM_UP_SHARE = 0.05
# Muon trains the hidden matrices, which have at least this many rows and columns. It needs half of AdamW's steps.
SMALLEST_MATRIX = 24
VALIDATION_BATCHES = 8

Task = Callable[[Generator], Losses]


@dataclass(frozen=True)
class Schedule:
    """How long and how hard a network is trained."""

    steps: int
    rate: float
    decay: float
    kept: float = 0  # the share of the starting weights in the result, whose mean does better on new voices


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum. PyTorch's own does so in bfloat16, which most processors are slow at."""

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        for weight in group["params"]:
            momentum = (
                self.state[weight].setdefault("momentum_buffer", torch.zeros_like(weight)).lerp_(weight.grad, 0.1)
            )
            is_tall, x = len(weight) > weight.shape[1], weight.grad.lerp(momentum, 0.9)
            x = (x.T if is_tall else x) / (x.norm() + 1e-7)
            for _ in range(5):  # These are the usual coefficients of its Newton-Schulz iteration.
                gram = x @ x.T
                x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            weight.sub_(x.T if is_tall else x, alpha=group["lr"] * 0.2 * max(weight.shape) ** 0.5)


def starting_weights(start: Path, name: str, features: str) -> fitted.Arrays:
    """Those of the model that the fit goes on from. One that has none for these features gives none."""
    try:
        return fitted.load(start, name, features)
    except (FileNotFoundError, ValueError):
        return {}


def go_on_from(network: nn.Module, arrays: fitted.Arrays) -> None:
    """A layer that has grown since keeps the weights that it had."""
    for name, weight in network.state_dict().items():
        if name in arrays:
            shared = tuple(slice(size) for size in np.minimum(weight.shape, arrays[name].shape))
            weight[shared] = torch.from_numpy(arrays[name][shared])


def fit(network: nn.Module, task: Task, validation: Task, schedule: Schedule, checkpoint: Path) -> None:
    matrices, others, start = [], [], copy.deepcopy(network)
    for name, each in network.named_parameters():
        is_hidden = each.ndim == 2 and min(each.shape) >= SMALLEST_MATRIX and "last" not in name
        (matrices if is_hidden else others).append(each)
    optimisers = [
        Muon(matrices, {"weight_decay": schedule.decay}),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=schedule.decay, fused=True),
    ]
    progress = (np.arange(schedule.steps) + 0.5) / schedule.steps
    rates = schedule.rate * np.minimum(progress / WARM_UP_SHARE, 1.3 * (1 - progress)).clip(max=1)
    steps = train(
        network,
        optimisers,
        lambda step: task(np.random.default_rng(step)),
        lambda: [validation(np.random.default_rng(number)) for number in range(VALIDATION_BATCHES)],
        rates.tolist(),
        checkpoint,
    )
    collections.deque(steps, maxlen=0)
    for weight, first in zip(network.parameters(), start.parameters(), strict=True):
        weight.data.lerp_(first.data, schedule.kept)


def arrays_of(network: nn.Module) -> fitted.Arrays:
    return {name: each.numpy() for name, each in network.state_dict().items()}
