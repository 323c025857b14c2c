"""Fits the spotter on scenes. `kakerlak/hearing/spotter.py` runs the same network in numpy."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from scipy import signal
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.hearing import fitted, mel, spotter
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.shapes import Shape
from kakerlak.hearing.spotter import KEY_DELAY_BLOCKS, LATEST_BLOCKS, LONGEST_BLOCKS, MEAN_BLOCKS, OUTPUTS
from simulation.turns import Made
from training.hearing import fitting
from training.hearing.fitting import Schedule, Task
from training.hearing.scenes import BLOCKS, Scene
from training.loop import Losses

WIDTH, LAYERS, KEY_SIZE = 144, 2, 24
SCENES_A_STEP = 16
# The network is asked for a sound from this many blocks after its end. Before that, it may do as it likes.
EARLIEST_BLOCKS = 2


class Network(nn.Module):
    """See `SpotterWeights`."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(spotter.inputs(np.zeros((2, mel.BANDS)), np.zeros(mel.BANDS)).size, WIDTH)
        self.recurrent = nn.LSTM(WIDTH, WIDTH, LAYERS, batch_first=True)
        self.last = nn.Linear(WIDTH, sum(OUTPUTS.values()) + 2 * KEY_SIZE)
        self.length_bias = nn.Parameter(torch.zeros(LONGEST_BLOCKS))
        for layer in range(LAYERS):  # A forget gate that starts open learns long sounds sooner.
            getattr(self.recurrent, f"bias_hh_l{layer}").data[WIDTH : 2 * WIDTH] += torch.linspace(0, 3, WIDTH)

    def forward(self, x: Tensor) -> Sequence[Tensor]:
        outputs = self.last(self.recurrent(self.first(x).relu())[0]).float()
        return outputs.split([*OUTPUTS.values(), KEY_SIZE, KEY_SIZE], dim=-1)


def network_of(arrays: fitted.Arrays) -> Network:
    return fitting.loaded(Network(), arrays)


def inputs_of(log_mel: np.ndarray) -> np.ndarray:
    """For a batch of whole scenes, what the spotter computes block by block."""
    pairs = log_mel.clip(mel.FLOOR).reshape(len(log_mel), -1, 2, mel.BANDS)
    blocks = (pairs[:, :, 0] + pairs[:, :, 1]) / 2
    opening = blocks[:, :MEAN_BLOCKS].cumsum(axis=1) / np.arange(1, MEAN_BLOCKS + 1, dtype=np.float32)[:, None]
    keep = np.float32(1 - 1 / MEAN_BLOCKS)
    rest = signal.lfilter([1 - keep], np.float32([1, -keep]), blocks[:, MEAN_BLOCKS:], 1, keep * opening[:, -1:])[0]
    return spotter.inputs(pairs, np.concatenate([opening, rest], axis=1))


def _importance(made: Made) -> float:
    """To miss a call costs most. A false start ends too: it may be a short word, which must not wait for more."""
    return 0.4 if made.shape in (Shape.TALK, Shape.NOISE, Shape.STAMMER) else 1


def _block(seconds: float) -> int:
    return max(0, round(seconds / BLOCK_SECONDS))


def targets_of(scene: Scene) -> np.ndarray:
    """For each block: whether a sound goes on, the weight of the next target, whether a sound has just ended, that
    sound's end and start, and its shape. A call takes the place of talk or a noise at about the same time."""
    targets = np.zeros((6, BLOCKS + 2 * LATEST_BLOCKS), np.float32)
    sounding, weight, ended = targets[:3]
    weight[:] = 1
    for made in sorted(scene.made, key=lambda each: (_importance(each), each.end)):
        is_stammer = made.fumble is not None and made.fumble[0] == Shape.STAMMER
        start, end = _block(made.fumble[1] if is_stammer else made.start), _block(made.end)
        shape = list(Shape).index(Shape.STAMMER if is_stammer else Shape.TALK if made.amid_words else made.shape)
        during = slice(_block(made.start), end)
        sounding[during], targets[5, during] = 1, np.where(ended[during], targets[5, during], shape)
        if EARLIEST_BLOCKS < end < BLOCKS:
            later = (each.start for each in scene.made if is_stammer and each.fumble == made.fumble)
            resumes = min((_block(each) for each in later if each > made.start), default=BLOCKS + LATEST_BLOCKS)
            around = slice(end, min(end + LATEST_BLOCKS, resumes) + 2)
            weight[around] *= ended[around]
            positions = np.arange(end + EARLIEST_BLOCKS, min(end + LATEST_BLOCKS, resumes + 1))
            since_start = (positions - 1 - KEY_DELAY_BLOCKS - start).clip(0, LONGEST_BLOCKS - 1)
            targets[1:, positions - 1] = np.broadcast_arrays(_importance(made), 1, positions - end, since_start, shape)
    return targets[:, :BLOCKS]


def _near(logits: Tensor, wanted: Tensor) -> Tensor:
    """A cross-entropy that forgives an error of a block or two."""
    tolerance = -((torch.arange(logits.shape[1]) - wanted[:, None]) ** 2 / 3).clamp(max=30)
    return -(logits.log_softmax(1) + tolerance).logsumexp(1)


def recoloured(log_mel: np.ndarray, rng: Generator) -> np.ndarray:
    """Another gain and another equaliser for each scene, each time that it is drawn."""
    cosines = np.cos(np.pi * np.outer(np.arange(6), np.linspace(0, 1, mel.BANDS)))
    gains = (rng.normal(0, (0.8, 0.5, 0.3, 0.3, 0.2, 0.2), (len(log_mel), 6)) @ cosines).astype(np.float32)
    return log_mel + gains[:, None]


def _task(network: Network, scenes: Sequence[Scene]) -> Task:
    all_targets = np.stack([targets_of(scene) for scene in scenes], axis=1)

    def losses(rng: Generator) -> Losses:
        chosen = rng.integers(len(scenes), size=SCENES_A_STEP)
        features = inputs_of(recoloured(np.stack([scenes[each].log_mel for each in chosen]), rng))
        sounding, ended, since_end, shapes, keys, queries = network(torch.from_numpy(features))
        is_sounding, weight, has_ended, end, start, shape = torch.from_numpy(all_targets[:, chosen])
        rows, blocks = has_ended.nonzero(as_tuple=True)
        earlier = blocks[:, None] - torch.arange(LONGEST_BLOCKS)
        starts = (queries @ keys.transpose(1, 2))[rows, blocks].float().gather(1, earlier.clamp(min=0))
        starts = (starts + network.length_bias).masked_fill(earlier < KEY_DELAY_BLOCKS, -30)
        share = weight[rows, blocks] / weight[rows, blocks].sum()
        return {
            "sounding": functional.binary_cross_entropy_with_logits(sounding[..., 0], is_sounding),
            "ended": 8 * functional.binary_cross_entropy_with_logits(ended[..., 0], has_ended, weight),
            "end": 0.2 * (share * _near(since_end[rows, blocks], end[rows, blocks])).sum(),
            "start": 0.5 * (share * _near(starts, start[rows, blocks])).sum(),
            "shape": 0.5 * functional.cross_entropy(shapes[rows, blocks], shape[rows, blocks].long()),
            "shape so far": 0.15 * functional.cross_entropy(shapes[is_sounding > 0], shape[is_sounding > 0].long()),
        }

    return losses


def fit(parts: list[list[Scene]], new: list[Scene], start: Path, schedule: Schedule, scratch: Path) -> fitted.Arrays:
    torch.manual_seed(0)
    network = network_of(fitting.starting_weights(start, spotter.NAME))
    tasks = (_task(network, scenes) for scenes in ([scene for part in parts for scene in part], new))
    return fitting.fit(network, *tasks, schedule, scratch / "spotter.pt")
