"""What the training of the spotter and of the heads has in common."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator, default_rng
from torch import nn

from kakerlak.hearing import fitted, layers, spotter
from kakerlak.hearing.model.network import Network
from training.loop import Losses, train

# The learning rate rises over this share of the steps, and then falls in a straight line.
WARM_UP_SHARE = 0.05
# Muon trains the hidden matrices, which have at least this many rows and columns. It needs half of AdamW's steps.
SMALLEST_MATRIX = 24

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
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.1)
            is_tall, x = len(weight) > weight.shape[1], weight.grad.lerp(momentum, 0.9)
            x = (x.T if is_tall else x) / (x.norm() + 1e-7)
            for _ in range(5):  # These are the usual coefficients of its Newton-Schulz iteration.
                gram = x @ x.T
                x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            weight.sub_(x.T if is_tall else x, alpha=group["lr"] * 0.2 * max(weight.shape) ** 0.5)


def features_of(model: Path, name: str) -> str:
    return spotter.FEATURES if name == spotter.NAME else layers.features_name(Network(model, 0))


def starting_weights(start: Path, name: str) -> fitted.Arrays:
    """Those of the model that the fit goes on from. One that has none for its acoustic network gives none."""
    try:
        return fitted.load(start, name, features_of(start, name))
    except (FileNotFoundError, ValueError):
        return {}


def loaded(network: nn.Module, arrays: fitted.Arrays) -> nn.Module:
    network.load_state_dict({name: torch.from_numpy(each) for name, each in arrays.items()}, strict=False)
    return network


def fit(network: nn.Module, task: Task, validation: Task, schedule: Schedule, checkpoint: Path) -> fitted.Arrays:
    matrices, others, start = [], [], copy.deepcopy(network.state_dict())
    for name, each in network.named_parameters():
        is_hidden = each.ndim == 2 and min(each.shape) >= SMALLEST_MATRIX and "last" not in name
        (matrices if is_hidden else others).append(each)
    optimisers = [
        Muon(matrices, {"weight_decay": schedule.decay}),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=schedule.decay, fused=True),
    ]
    progress = (np.arange(schedule.steps) + 0.5) / schedule.steps
    rates = schedule.rate * np.minimum(progress / WARM_UP_SHARE, 1.3 * (1 - progress)).clip(max=1)

    def of_new_voices() -> list[Losses]:
        return [validation(default_rng(number)) for number in range(8)]

    list(train(network, optimisers, lambda step: task(default_rng(step)), of_new_voices, rates.tolist(), checkpoint))
    return {name: each.lerp(start[name], schedule.kept).numpy() for name, each in network.state_dict().items()}
