"""Fine-tune the network through the stages. A checkpoint is kept, and a stopped run goes on from it."""

import functools
import itertools
from collections.abc import Sequence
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
from training.acoustic.batches import BATCH_SECONDS, UNLABELLED, Batch, Batches, recorded
from training.acoustic.network import Network
from training.acoustic.stages import Stage
from training.acoustic.whisper import from_whisper

# The loss of one labelled frame is weighed by this against the CTC loss, as a held sound has many such frames.
FRAME_LOSS_WEIGHT = 0.3
# The gradient is clipped to this norm, so that a batch with a wrong label cannot move the weights far.
LARGEST_GRADIENT_NORM = 10
# The parts that Whisper did not have start from nothing, and learn this many times as fast.
NEW_PARTS_RATE_FACTOR = 10
# These are AdamW's settings. The betas are the usual ones for a transformer.
ADAM_BETAS = (0.9, 0.98)
WEIGHT_DECAY = 0.02
# The loss on new voices is the mean of this many batches.
VALIDATION_BATCHES = 6
# The windowed attention is fitted to Whisper's on about this many sentences.
REFIT_SENTENCES = 70


def loss_of(network: Network, batch: Batch) -> loop.Losses:
    """Give the loss for a second of sound: CTC for speech, and cross-entropy for each frame of the other sounds."""
    device = next(network.parameters()).device
    scores = network(batch.features.to(device)).float()
    loss = FRAME_LOSS_WEIGHT * functional.nll_loss(
        scores.flatten(0, 1), batch.frame_labels.flatten().to(device), ignore_index=UNLABELLED, reduction="sum"
    )
    speech_rows = [row for row, label in enumerate(batch.labels) if label]
    if speech_rows:
        loss = loss + functional.ctc_loss(
            scores[speech_rows].transpose(0, 1),
            targets=torch.tensor([unit for label in batch.labels for unit in label], device=device),
            input_lengths=[scores.shape[1]] * len(speech_rows),
            target_lengths=[len(batch.labels[row]) for row in speech_rows],
            reduction="sum",
            zero_infinity=True,
        )
    return {"loss": loss / BATCH_SECONDS}


def _refit_features(datasets: dict[str, list[Clip]]) -> torch.Tensor:
    """Give the features of sentences of two to three seconds."""
    rng, sentences = np.random.default_rng(0), [clip.sound for clip in datasets["talk"] if len(clip.sound) > 2 * RATE]
    chosen = sentences[:: len(sentences) // REFIT_SENTENCES + 1]
    takes = [recorded(sound[: 3 * RATE], RATE // 5, RATE * 7 // 2, datasets, rng) for sound in chosen]
    return torch.from_numpy(np.stack([mel.log_mel(take) for take in takes]))


def _optimiser(network: Network) -> torch.optim.AdamW:
    """Each group's "times" is the factor on its learning rate."""
    trainable = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    new = [name for name in trainable if name.startswith("head") or name.endswith("offset_bias")]
    groups = [
        {"params": [weight for name, weight in trainable.items() if name not in new], "times": 1},
        {"params": [trainable[name] for name in new], "times": NEW_PARTS_RATE_FACTOR},
    ]
    return torch.optim.AdamW(groups, betas=ADAM_BETAS, weight_decay=WEIGHT_DECAY, fused=True)


def train(datasets: dict[str, list[Clip]], measuring: Path, stages: Sequence[Stage], scratch: Path) -> Network:
    """Train to the end of the last stage, and give the network with its averaged weights."""
    torch.manual_seed(0)
    network = from_whisper(_refit_features(datasets)).to("cuda" if torch.cuda.is_available() else "cpu")
    averager, stage_of = WeightAverager(network, stages), [stage for stage in stages for _ in stage.steps]
    danish = [Clip(each.sound, phones_of(each.text, "da")) for each in Recordings(measuring).of("word", "call")]
    new_voices = list(itertools.islice(Batches(datasets | {"new": danish}, {"new": 1}, 0), VALIDATION_BATCHES))
    batches = functools.cache(lambda first: iter(Batches(datasets, stage_of[first].mix, first)))
    for step in loop.train(
        network,
        [_optimiser(network)],
        lambda step: loss_of(network, next(batches(stage_of[step].steps.start))),
        lambda: [loss_of(network, batch) for batch in new_voices],
        [stage.learning_rate(step) for step, stage in enumerate(stage_of)],
        scratch / "acoustic.pt",
        LARGEST_GRADIENT_NORM,
        kept=[averager],
    ):
        averager.update(network, step)
    network.load_state_dict(averager.mean_of_stage_ends())
    return network.cpu().eval()
