"""Fine-tune the network in stages. It keeps a checkpoint, and goes on from there when run again."""

import collections
import copy
import multiprocessing
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress
from torch.nn import functional

from kakerlak.audio.sound import RATE
from kakerlak.hearing import mel
from training.augmentation import Augmenter
from training.batches import BATCH_SECONDS, UNLABELLED, Batch, Batches
from training.clips import ClipStore
from training.network import Network, Shape, from_whisper

WARM_UP_STEPS, CHECKPOINT_STEPS = 100, 100
FRAME_WEIGHT = 0.3


@dataclass(frozen=True)
class Stage:
    until_step: int
    rates: tuple[float, float]  # the learning rate at its first and last step
    mix: dict[str, float]


_NO_WORDS = {"noise-real": 5, "noise-clatter": 1.5, "noise-outbursts": 2.5, "slurp-made": 3, "slurp-real": 0.2,
             "slurp-varied": 0.5,
             "hum-made": 1.8, "hum-drawn": 1.8, "hum-real": 0.2, "filler-made": 1.5, "filler-drawn": 2,
             "filler-real": 0.2, "vowels": 0.5, "filler-cut": 0.6, "revoiced-filler": 0.6}  # fmt: skip
_BROAD = {"english-words": 7, "children": 10, "sentences-*": 30, "stamp-words": 14, "syllable-words": 2,
          "danish-*": 6, "revoiced-danish": 3, "espeak": 5, "piper-*": 6, "kokoro-*": 3}  # fmt: skip
_DANISH = {"english-words": 4, "children": 7, "sentences-*": 14, "stamp-words": 9, "syllable-words": 2,
           "danish-*": 10, "revoiced-danish": 8, "espeak": 5, "piper-*": 6, "kokoro-game-*": 3, "kokoro-danish-*": 8,
           "revoiced-game": 3, "spliced-porre": 0.4, "revoiced-porre": 0.3, "revoiced-made": 6}  # fmt: skip
STAGES = (
    Stage(1000, (2.5e-4, 2.5e-4), _BROAD | _NO_WORDS),
    Stage(4200, (2.5e-4, 2e-5), _DANISH | _NO_WORDS),
    Stage(7000, (1.6e-4, 5e-6), _DANISH | _NO_WORDS),
)


def loss_of(network: Network, batch: Batch, device: str) -> torch.Tensor:
    """The loss for a second of sound."""
    with torch.autocast("cuda", torch.bfloat16, enabled=device == "cuda"):
        scores = network(batch.features.to(device)).float()
    loss = FRAME_WEIGHT * functional.nll_loss(
        scores.flatten(0, 1), batch.frame_labels.flatten().to(device), ignore_index=UNLABELLED, reduction="sum"
    )
    if speech := [row for row, label in enumerate(batch.labels) if label]:
        units = torch.tensor([unit for label in batch.labels for unit in label], device=device)
        frames, lengths = [scores.shape[1]] * len(speech), [len(batch.labels[row]) for row in speech]
        aligned = functional.ctc_loss(scores[speech].transpose(0, 1), units, frames, lengths, 0, "sum", True)
        loss = loss + aligned
    return loss / BATCH_SECONDS


def _start(store: ClipStore) -> Network:
    augmenter = Augmenter(store, np.random.default_rng(0))
    talk = [clip.sound[: 3 * RATE] for clip in store.load("sentences-*") if len(clip.sound) > 2 * RATE]
    takes = [augmenter.augment(sound, RATE // 5, RATE * 7 // 2) for sound in talk[:: len(talk) // 70 + 1]]
    return from_whisper(torch.from_numpy(np.stack([mel.log_mel(take) for take in takes])))


def _optimiser(network: Network) -> torch.optim.AdamW:
    """The parts that Whisper did not have learn ten times as fast."""
    learning = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    new = [name for name in learning if name.startswith("head") or name.endswith("offset_bias")]
    groups = [
        {"params": [weight for name, weight in learning.items() if name not in new], "times": 1},
        {"params": [learning[name] for name in new], "times": 10},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def _learn(
    network: Network, optimiser: torch.optim.AdamW, step: torch.Tensor, store: ClipStore, seed: int
) -> Iterator[float]:
    """Take steps until the last stage ends, and give the loss of each. Another process may count `step` up too."""
    device = next(network.parameters()).device.type
    for first, stage in zip((0, *(stage.until_step for stage in STAGES)), STAGES, strict=False):
        batches = iter(Batches(store, stage.mix, seed + int(step)) if step < stage.until_step else ())
        while (now := int(step)) < stage.until_step:
            rate = np.interp(now, (first, stage.until_step), stage.rates) * min(1, (now - first + 1) / WARM_UP_STEPS)
            for group in optimiser.param_groups:
                group["lr"] = float(rate) * group["times"]
            loss = loss_of(network, next(batches), device)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 10)
            optimiser.step()
            step += 1
            yield loss.item()


def _help(network: Network, optimiser: torch.optim.AdamW, step: torch.Tensor, store: ClipStore) -> None:
    """A second process that works on the same weights without locks. On a CPU that beats two threads on one batch."""
    torch.set_num_threads(1)
    collections.deque(_learn(network, optimiser, step, store, seed=1_000_000), maxlen=0)


def train(store: ClipStore, checkpoint: Path) -> Network:
    """The mean of the weights, as running averages, at the end of each stage but the first. It beats any one."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    saved = torch.load(checkpoint, map_location=device) if checkpoint.exists() else {}
    network = (Network(Shape()) if saved else _start(store)).to(device)
    average, optimiser, step = copy.deepcopy(network), _optimiser(network), torch.tensor(saved.get("step", 0))
    parts = {"network": network, "average": average, "optimiser": optimiser}
    for name in parts.keys() & saved.keys():
        parts[name].load_state_dict(saved[name])
    stage_ends = saved.get("stage ends", [])
    if device == "cpu":
        arguments = (network.share_memory(), optimiser, step.share_memory_(), store)
        multiprocessing.get_context("fork").Process(target=_help, args=arguments, daemon=True).start()

    def save() -> None:
        states = {name: part.state_dict() for name, part in parts.items()}
        torch.save(states | {"step": int(step), "stage ends": stage_ends}, unfinished)
        unfinished.replace(checkpoint)

    def keep_if_a_stage_ended() -> None:
        if len(stage_ends) < sum(stage.until_step <= step for stage in STAGES[1:]):
            stage_ends.append(copy.deepcopy(average.state_dict()))

    unfinished, losses = checkpoint.with_suffix(".part"), []
    with Progress() as progress:
        task = progress.add_task("training", total=STAGES[-1].until_step)
        for loss in _learn(network, optimiser, step, store, seed=0):
            for averaged, weight in zip(average.parameters(), network.parameters(), strict=True):
                averaged.data.lerp_(weight.data, max(0.006, 8 / (int(step) + 8)))
            keep_if_a_stage_ended()
            losses.append(loss)
            progress.update(task, completed=int(step))
            if len(losses) % CHECKPOINT_STEPS == 0:
                save()
                progress.log(f"step {int(step)}: loss {np.mean(losses[-CHECKPOINT_STEPS:]):.2f}")
    keep_if_a_stage_ended()  # the other process may have taken the last step
    save()
    average.load_state_dict({name: torch.stack([end[name] for end in stage_ends]).mean(0) for name in stage_ends[0]})
    return average.cpu().eval()
