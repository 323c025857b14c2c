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

Losses = Mapping[str, Tensor]


def train(
    network: nn.Module, losses: Callable[[Generator], Losses], steps: int, rate: float, decay: float, checkpoint: Path
) -> dict[str, np.ndarray]:
    """Lowers the sum of the losses, of which each call draws a new batch, and gives the weights."""
    optimiser, first = torch.optim.AdamW(network.parameters(), rate, (0.9, 0.98), weight_decay=decay, fused=True), 0
    if checkpoint.exists():
        first, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    torch.set_flush_denormal(True)
    saved_at, recent = time.monotonic(), []
    for step in range(first, steps):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / (steps * WARM_UP_SHARE), 1, 1.6 * (1 - step / steps))
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            found = losses(np.random.default_rng(step))
        optimiser.zero_grad()
        sum(found.values()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        recent.append([each.item() for each in found.values()])
        if time.monotonic() > saved_at + CHECKPOINT_SECONDS or step == steps - 1:
            torch.save((step + 1, network.state_dict(), optimiser.state_dict()), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            means = ", ".join(f"{name} {mean:.3f}" for name, mean in zip(found, np.mean(recent, axis=0), strict=True))
            print(f"{checkpoint.stem}, step {step + 1} of {steps}: {means}", flush=True)
            saved_at, recent = time.monotonic(), []
    return {name: each.numpy() for name, each in network.eval().state_dict().items()}
