"""Fine-tune the network through the stages. A checkpoint is kept, and a stopped run goes on from it."""

import multiprocessing
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress
from torch.nn import functional

from kakerlak.audio.sound import RATE
from kakerlak.hearing import mel
from training.augmentation import Augmenter
from training.averaging import WeightAverager
from training.batches import BATCH_SECONDS, UNLABELLED, Batch, Batches
from training.clips import ClipStore
from training.network import Network, Shape
from training.stages import Stage
from training.whisper import from_whisper

# The main process saves a checkpoint each time it has taken this many steps.
CHECKPOINT_STEPS = 100
# The loss of one labelled frame is weighed by this against the CTC loss, as a held sound has many such frames.
FRAME_LOSS_WEIGHT = 0.3
# The gradient is clipped to this norm, so that a batch with a wrong label cannot move the weights far.
LARGEST_GRADIENT_NORM = 10
# The parts that Whisper did not have start from nothing, and learn this many times as fast.
NEW_PARTS_RATE_FACTOR = 10
# These are AdamW's settings. The betas are the usual ones for a transformer.
ADAM_BETAS = (0.9, 0.98)
WEIGHT_DECAY = 0.02
# The second process's seed is above every step, so that the two never draw the same batches.
WORKER_SEED = 1_000_000
# The windowed attention is fitted to Whisper's on about this many sentences.
REFIT_SENTENCES = 70


def _has_bfloat16(device: str) -> bool:
    """Say whether the device computes in bfloat16. A CPU that does trains three times as fast with it."""
    return device == "cuda" or torch.cpu._is_avx512_bf16_supported()


def loss_of(network: Network, batch: Batch, device: str) -> torch.Tensor:
    """Give the loss for a second of sound: CTC for speech, and cross-entropy for each frame of the other sounds."""
    with torch.autocast(device, torch.bfloat16, enabled=_has_bfloat16(device)):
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
    return loss / BATCH_SECONDS


def _refit_features(store: ClipStore) -> torch.Tensor:
    """Give the features of augmented sentences of two to three seconds."""
    augmenter = Augmenter(store, np.random.default_rng(0))
    sentences = [clip.sound[: 3 * RATE] for clip in store.load("sentences-*") if len(clip.sound) > 2 * RATE]
    chosen = sentences[:: len(sentences) // REFIT_SENTENCES + 1]
    takes = [augmenter.augment(sound, lead=RATE // 5, samples=RATE * 7 // 2) for sound in chosen]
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


def _steps(
    network: Network,
    optimiser: torch.optim.AdamW,
    step: torch.Tensor,
    store: ClipStore,
    stages: Sequence[Stage],
    seed: int,
) -> Iterator[float]:
    """Take steps until the last stage ends, and give the loss of each. Another process may count `step` up too."""
    device = next(network.parameters()).device.type
    for stage in stages:
        if step >= stage.steps.stop:
            continue
        batches = iter(Batches(store, stage.mix, seed + int(step)))
        while step < stage.steps.stop:
            rate = stage.learning_rate(int(step))
            for group in optimiser.param_groups:
                group["lr"] = rate * group["times"]
            loss = loss_of(network, next(batches), device)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT_NORM)
            optimiser.step()
            step += 1
            yield loss.item()
        del batches  # or two stages' clips would be in memory at once


def _hogwild_worker(
    network: Network, optimiser: torch.optim.AdamW, step: torch.Tensor, store: ClipStore, stages: Sequence[Stage]
) -> None:
    """Train the same weights from a second process, without locks. On a CPU that beats two threads on one batch."""
    torch.set_num_threads(1)
    for _ in _steps(network, optimiser, step, store, stages, WORKER_SEED):
        pass


def train(store: ClipStore, checkpoint: Path, stages: Sequence[Stage]) -> Network:
    """Train to the end of the last stage, and give the network with its averaged weights."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    saved = torch.load(checkpoint, map_location=device) if checkpoint.exists() else {}
    network = (Network(Shape()) if saved else from_whisper(_refit_features(store))).to(device)
    averager = WeightAverager(network, stages, saved.get("stage ends", []))
    optimiser, step = _optimiser(network), torch.tensor(saved.get("step", 0))
    parts = {"network": network, "average": averager.moving_average, "optimiser": optimiser}
    if saved:
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    if device == "cpu":
        arguments = (network.share_memory(), optimiser, step.share_memory_(), store, stages)
        multiprocessing.get_context("fork").Process(target=_hogwild_worker, args=arguments, daemon=True).start()

    def save() -> None:
        states, unfinished = {name: part.state_dict() for name, part in parts.items()}, checkpoint.with_suffix(".part")
        torch.save(states | {"step": int(step), "stage ends": averager.stage_ends}, unfinished)
        unfinished.replace(checkpoint)

    losses = []
    with Progress() as progress:
        task = progress.add_task("training", total=stages[-1].steps.stop)
        for loss in _steps(network, optimiser, step, store, stages, seed=0):
            averager.update(network, int(step))
            losses.append(loss)
            progress.update(task, completed=int(step))
            if len(losses) % CHECKPOINT_STEPS == 0:
                save()
                progress.log(f"step {int(step)}: loss {np.mean(losses[-CHECKPOINT_STEPS:]):.2f}")
    averager.keep_if_a_stage_ended(int(step))  # the other process may have taken the last step
    save()
    averaged = averager.moving_average
    averaged.load_state_dict(averager.mean_of_stage_ends())
    return averaged.cpu().eval()
