"""The training loop of every network. A stopped run goes on from its last checkpoint."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

# The loss on voices that are not trained on is reported, and a checkpoint written, after each such share of the steps.
REPORT_SHARE = 0.1

Losses = Mapping[str, Tensor]


def _means(losses: Sequence[Losses]) -> dict[str, float]:
    return {name: round(sum(float(each[name]) for each in losses) / len(losses), 3) for name in losses[0]}


def train(
    network: nn.Module,
    optimisers: Sequence[torch.optim.Optimizer],
    losses: Callable[[int], Losses],
    validation: Callable[[], Sequence[Losses]],
    rates: Sequence[float],
    checkpoint: Path,
    largest_gradient: float = 1,
    kept: Sequence[nn.Module] = (),
) -> Iterator[int]:
    """Lowers the sum of each step's losses, at a learning rate for each step, and yields the count of steps taken.

    A group of an optimiser may have a factor on its rate, as "times". `kept` goes into the checkpoint too.
    """
    parts, first, recent = (network, *optimisers, *kept), 0, list[Losses]()
    if checkpoint.exists():
        first, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    device = next(network.parameters()).device.type  # One that has bfloat16 trains three times as fast with it.
    torch.set_flush_denormal(True)
    for step in range(first, len(rates) + 1):
        if step % max(1, round(len(rates) * REPORT_SHARE)) == 0 or step == len(rates):
            network.eval()
            with torch.no_grad():
                report = f"training {_means(recent) if recent else '-'}, new voices {_means(validation())}"
            print(f"{checkpoint.stem}, step {step} of {len(rates)}: {report}", flush=True)
            torch.save((step, *(part.state_dict() for part in parts)), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            recent = []
        if step < len(rates):
            network.train().zero_grad()
            with torch.autocast(device, torch.bfloat16, device == "cuda" or torch.cpu._is_avx512_bf16_supported()):
                found = losses(step)
            sum(found.values()).backward()
            nn.utils.clip_grad_norm_(network.parameters(), largest_gradient)
            for optimiser in optimisers:
                for group in optimiser.param_groups:
                    group["lr"] = rates[step] * group.get("times", 1)
                optimiser.step()
            recent.append({name: each.detach() for name, each in found.items()})
            yield step + 1
