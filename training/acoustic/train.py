"""Fine-tune the network through the stages. A checkpoint is kept, and a stopped run goes on from it."""

import functools
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from kakerlak.audio.sound import RATE
from kakerlak.hearing import mel
from simulation.clips import Clip
from simulation.corpus.labels import phones_of
from simulation.recordings import Recordings
from training import loop
from training.acoustic.averaging import WeightAverager
from training.acoustic.batches import BATCH_SECONDS, UNLABELLED, Batch, Datasets, batches, recorded
from training.acoustic.export import priors
from training.acoustic.network import Network
from training.acoustic.stages import Stage
from training.acoustic.whisper import from_whisper

# The loss of one labelled frame is weighed by this against the CTC loss, as a held sound has many such frames.
FRAME_LOSS_WEIGHT = 0.3
# The parts that Whisper did not have start from nothing, and learn this many times as fast.
NEW_PARTS_RATE_FACTOR = 10


def loss_of(network: Network, batch: Batch) -> loop.Losses:
    """Give the loss for a second of sound: CTC for speech, and cross-entropy for each frame of the other sounds."""
    scores = network(batch.features.to(network.head.weight.device)).float().cpu()
    framed = functional.nll_loss(scores.mT, batch.frame_labels, ignore_index=UNLABELLED, reduction="sum")
    units = torch.tensor([unit for label in batch.labels for unit in label], dtype=int)
    frames, counts = torch.full([len(scores)], scores.shape[1]), torch.tensor([*map(len, batch.labels)])
    aligned = functional.ctc_loss(scores.transpose(0, 1), units, frames, counts, reduction="none", zero_infinity=True)
    return {"loss": (FRAME_LOSS_WEIGHT * framed + aligned[counts > 0].sum()) / BATCH_SECONDS}


def _refit_features(datasets: Datasets) -> torch.Tensor:
    """Give the features of about 70 sentences of two to three seconds."""
    rng, long = np.random.default_rng(0), [clip.sound for clip in datasets["talk"] if len(clip.sound) > 2 * RATE]
    takes = (
        recorded(each[: 3 * RATE], RATE // 5, RATE * 7 // 2, datasets, rng) for each in long[:: len(long) // 70 + 1]
    )
    return torch.from_numpy(np.stack([mel.log_mel(take) for take in takes]))


def train(datasets: Datasets, measuring: Path, stages: Sequence[Stage], scratch: Path) -> tuple[Network, np.ndarray]:
    """Train to the end of the last stage, and give the network with its averaged weights, and its priors."""
    torch.manual_seed(0)
    network = from_whisper(_refit_features(datasets)).to("cuda" if torch.cuda.is_available() else "cpu")
    groups = [{"params": [], "times": 1}, {"params": [], "times": NEW_PARTS_RATE_FACTOR}]
    for name, weight in network.named_parameters():
        groups[name.startswith("head") or name.endswith("offset_bias")]["params"].append(weight)
    averager, stage_of = WeightAverager(network, stages), [stage for stage in stages for _ in stage.steps]
    danish = [Clip(each.sound, phones_of(each.text, "da")) for each in Recordings(measuring).of("word", "call")]
    new_voices = list(islice(batches(datasets | {"new": danish}, {"new": 1}, 0), 6))
    batches_from = functools.cache(lambda first: batches(datasets, stage_of[first].mix, first))
    for step in loop.train(
        network,
        [torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)],
        lambda step: loss_of(network, next(batches_from(stage_of[step].steps.start))),
        lambda: [loss_of(network, batch) for batch in new_voices],
        [stage.learning_rate(step) for step, stage in enumerate(stage_of)],
        scratch / "acoustic.pt",
        largest_gradient=10,
        kept=[averager],
    ):
        averager.update(network, step)
    network = averager.of_stage_ends.module.cpu().eval()
    return network, priors(network, (batch.features for batch in islice(batches(datasets, stages[-1].mix, 0), 20)))
