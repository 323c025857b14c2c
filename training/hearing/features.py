"""`embedder.frame_features` for many takes at once, in PyTorch, which is several times quicker."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from kakerlak.hearing import embedder, mel
from kakerlak.hearing.model.network import AFFINES_A_LAYER, FIRST_LAYER_AT, GELU_SLOPE, Network, positions
from kakerlak.hearing.take import Take
from training.hearing.optimiser import quickest_precision

TAKES_A_BATCH = 32


def _three_frames(x: Tensor, stride: int) -> Tensor:
    return torch.cat([x[:, :-2:stride], x[:, 1:-1:stride], x[:, 2::stride]], dim=2)


def _normalised(x: Tensor) -> Tensor:
    return functional.rms_norm(x, x.shape[-1:])


def _attention(projected: Tensor, network: Network) -> Tensor:
    frames, offsets = projected.shape[1], network.back + 1 + network.ahead
    by_head = projected.unflatten(2, (network.heads, -1)).transpose(1, 2)
    size = (by_head.shape[3] - offsets) // 3
    padded = functional.pad(
        by_head[:, :, torch.arange(frames + network.ahead).clamp(max=frames - 1)], (0, 0, network.back, 0)
    )
    window = (torch.arange(frames)[:, None] + torch.arange(offsets)).expand(*by_head.shape[:2], -1, -1)
    bias = by_head.new_full((*by_head.shape[:3], padded.shape[2]), -1e4).scatter_(3, window, by_head[..., 3 * size :])
    keys, values, queries = padded[..., :size], padded[..., size : 2 * size], by_head[..., 2 * size : 3 * size]
    return functional.scaled_dot_product_attention(queries, keys, values, bias).transpose(1, 2).flatten(2)


def _of_batch(frames: Tensor, network: Network, affines: Sequence[torch.nn.Linear]) -> Tensor:
    floor, bands, first, second = affines[:4]
    x = functional.pad(bands(floor(frames).relu()), (0, 0, 2, 2), "replicate")
    x = functional.silu(first(_three_frames(x, 1)))
    with quickest_precision():
        x = functional.silu(second(_three_frames(x, 2))).float() / GELU_SLOPE
        found = [x]
        x = x + torch.from_numpy(positions(*x.shape[1:]))
        x -= x.mean(dim=2, keepdim=True)
        for at in range(FIRST_LAYER_AT, len(affines), AFFINES_A_LAYER):
            projection, attended, up, down = affines[at : at + AFFINES_A_LAYER]
            x = x + attended(_attention(projection(_normalised(x)), network))
            x = x + down(functional.silu(up(_normalised(x))))
            found.append(_normalised(x))
    return torch.cat([frames.view(len(frames), -1, 2 * mel.BANDS), found[0], *found[-2:]], dim=2)


def frame_features(network: Network, takes: Sequence[Take]) -> Iterator[tuple[int, np.ndarray]]:
    """Each take's number and its features. Takes of one length are computed together, and so come out of order."""
    affines = [torch.nn.Linear(*each.weight.shape).requires_grad_(False) for each in network.affines]
    for linear, each in zip(affines, network.affines, strict=True):
        linear.load_state_dict({"weight": torch.from_numpy(each.weight.T), "bias": torch.from_numpy(each.bias)})

    def length(number: int) -> int:
        return len(takes[number].frames) // 2

    for _, alike in itertools.groupby(sorted(range(len(takes)), key=length), length):
        while numbers := list(itertools.islice(alike, TAKES_A_BATCH)):
            frames = torch.from_numpy(np.stack([embedder.levelled(takes[each]) for each in numbers]))
            yield from zip(numbers, _of_batch(frames, network, affines).numpy(), strict=True)
