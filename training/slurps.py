"""Fit the spectral slurp detector, on sounds that the game's own segmenter has cut out."""

import json
from pathlib import Path

import numpy as np
import torch
from rich.progress import track

from kakerlak.audio.sound import BLOCK, RATE, Sound
from kakerlak.hearing import slurp
from kakerlak.hearing.segmenter import Boundary, Segmenter
from kakerlak.hearing.take import Take
from kakerlak.language.phones import SLURP
from training.batches import Batches
from training.clips import ClipStore

MIX = {"slurp-made": 8, "slurp-real": 1, "noise-real": 9, "noise-clatter": 3, "noise-outbursts": 3, "*-words": 2,
       "hum-made": 0.3, "filler-made": 0.3}  # fmt: skip
HIDDEN = 24
LEAD = RATE // 2


def _take(sound: Sound) -> Take | None:
    segmenter, start, end = Segmenter(), None, 0
    for number, block in enumerate(sound.reshape(-1, BLOCK)):
        if segmenter.push(block) == Boundary.START and start is None:
            start = number - 1
        end = number + 1 if segmenter.quiet_blocks == 0 else end
    return None if start is None or start < 10 else Take.of(sound[(start - 10) * BLOCK : (end + 1) * BLOCK], 10 * BLOCK)


def fit(store: ClipStore, model: Path, count: int = 7000) -> None:
    source, rows, truths = Batches(store, MIX, 0), [], []
    for _ in track(range(count), "slurp detector"):
        clip = source.random_clip()
        if take := _take(
            source.augmenter.augment(clip.sound, LEAD, (LEAD * 3 // 2 + len(clip.sound)) // BLOCK * BLOCK)
        ):
            rows.append(list(slurp.features(take).values()))
            truths.append(clip.label == SLURP)
    usual, spread = np.mean(rows, axis=0), np.std(rows, axis=0)
    places, wanted = torch.tensor((rows - usual) / spread).clamp(-4, 4).float(), torch.tensor(truths).float()
    torch.manual_seed(0)
    hidden, output = torch.nn.Linear(len(usual), HIDDEN), torch.nn.Linear(HIDDEN, 1)
    optimiser = torch.optim.Adam([*hidden.parameters(), *output.parameters()], 0.01, weight_decay=1e-3)
    for _ in range(800):
        optimiser.zero_grad()
        # The noise keeps it from leaning on fine differences, which made slurps have and real ones may not.
        odds = output(hidden(places + 0.6 * torch.randn_like(places)).tanh()).ravel()
        torch.nn.functional.binary_cross_entropy_with_logits(odds, wanted).backward()
        optimiser.step()
    weights = {
        name: torch.cat([layer.weight.T, layer.bias[None]]).detach().double().numpy()
        for name, layer in (("hidden", hidden), ("output", output))
    }
    parts = {"usual": usual, "spread": spread, "hidden": weights["hidden"], "output": weights["output"].ravel()}
    (model / slurp.FILE).write_text(json.dumps({name: part.round(5).tolist() for name, part in parts.items()}))
