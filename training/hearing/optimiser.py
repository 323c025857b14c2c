"""The training loop that the small networks share. A stopped run goes on from its last checkpoint."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

# A checkpoint is written this often.
CHECKPOINT_SECONDS = 60
# The learning rate rises over this share of the steps, and then falls in a straight line.
WARM_UP_SHARE = 0.05
# Muon trains the hidden matrices, which have at least this many rows and columns. It needs half of AdamW's steps.
SMALLEST_MATRIX = 64

Losses = Mapping[str, Tensor]


def _optimisers(network: nn.Module, decay: float) -> list[torch.optim.Optimizer]:
    matrices, others = [], []
    for name, each in network.named_parameters():
        is_hidden = each.ndim == 2 and min(each.shape) >= SMALLEST_MATRIX and "last" not in name
        (matrices if is_hidden else others).append(each)
    return [
        torch.optim.Muon(matrices, weight_decay=decay, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=decay, fused=True),
    ]


def quickest_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def train(
    network: nn.Module, losses: Callable[[Generator], Losses], steps: int, rate: float, decay: float, checkpoint: Path
) -> dict[str, np.ndarray]:
    """Lowers the sum of the losses, of which each call draws a new batch, and gives the weights."""
    optimisers, first = _optimisers(network, decay), 0
    if checkpoint.exists():
        first, *states = torch.load(checkpoint)
        for each, state in zip((network, *optimisers), states, strict=True):
            each.load_state_dict(state)
    torch.set_flush_denormal(True)
    saved_at, recent = time.monotonic(), []
    for step in range(first, steps):
        with quickest_precision():
            found = losses(np.random.default_rng(step))
        network.zero_grad()
        sum(found.values()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        share = min((step + 1) / (steps * WARM_UP_SHARE), 1, 1.3 * (1 - step / steps))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
        recent.append([each.item() for each in found.values()])
        if time.monotonic() > saved_at + CHECKPOINT_SECONDS or step == steps - 1:
            states = [each.state_dict() for each in (network, *optimisers)]
            torch.save((step + 1, *states), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            means = ", ".join(f"{name} {mean:.3f}" for name, mean in zip(found, np.mean(recent, axis=0), strict=True))
            print(f"{checkpoint.stem}, step {step + 1} of {steps}: {means}", flush=True)
            saved_at, recent = time.monotonic(), []
    return {name: each.numpy() for name, each in network.eval().state_dict().items()}
