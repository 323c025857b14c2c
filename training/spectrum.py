"""Fit the spectral detector, on sounds that the game's own spotter has cut out."""

import json
from pathlib import Path

import numpy as np
import torch
from rich.progress import track

from kakerlak.audio.sound import BLOCK, RATE, Sound
from kakerlak.hearing import spectrum
from kakerlak.hearing.background import Background
from kakerlak.hearing.highpass import HighPassFilter
from kakerlak.hearing.pitch import Pitch
from kakerlak.hearing.spotter import Spotter
from kakerlak.hearing.take import Take
from kakerlak.language.phones import FILLER, HUM, SLURP
from training.batches import Batches
from training.clips import ClipStore

# The share of the time that each dataset gets.
MIX = {
    "slurp-made": 4,
    "slurp-varied": 1,
    "slurp-real": 0.3,
    "noise-real": 6,
    "noise-clatter": 1.5,
    "noise-outbursts": 1.5,
    "*-words": 4,
    "revoiced-danish": 1,
    "hum-made": 2,
    "hum-drawn": 2,
    "hum-real": 0.2,
    "filler-made": 1,
    "filler-drawn": 1,
    "filler-cut": 0.5,
    "filler-real": 0.2,
}
# The labels of `spectrum.DETECTED`. Any other label is speech.
LABELS = (SLURP, HUM, FILLER, "")
CLIPS = 8000
# Each clip has this many samples of the room before it, and half as many after it.
LEAD = RATE // 2
HIDDEN_UNITS = 32
STEPS = 800
LEARNING_RATE = 0.01
WEIGHT_DECAY = 5e-4
# Noise of so many deviations keeps it from leaning on fine differences, which made sounds have and real ones may not.
INPUT_NOISE = 0.6


def _features(sound: Sound) -> list[float] | None:
    """The features of the longest proposal that starts with the clip, if there is one."""
    spotter, high_pass = Spotter(Background()), HighPassFilter()
    proposals = [each for block in sound.reshape(-1, BLOCK) for each in spotter.push(high_pass.filter(block))]
    proposals = [each for each in proposals + spotter.flush() if each.start * BLOCK > LEAD * 3 // 4]
    if not proposals:
        return None
    longest = max(proposals, key=lambda each: each.seconds)
    sound, lead = longest.without_tail, longest.lead * BLOCK
    return list(spectrum.features(Take.of(sound, lead), Pitch.of(sound[lead:])).values())


def fit(store: ClipStore, model: Path) -> None:
    source, rows, truths = Batches(store, MIX, 0), [], []
    for _ in track(range(CLIPS), "spectral detector"):
        clip = source.random_clip()
        samples = (LEAD * 3 // 2 + len(clip.sound)) // BLOCK * BLOCK
        row = _features(source.augmenter.augment(clip.sound, LEAD, samples))
        if row:
            rows.append(row)
            truths.append(LABELS.index(clip.label) + 1 if clip.label in LABELS else 0)
    mean, deviation = np.mean(rows, axis=0), np.std(rows, axis=0)
    scores = torch.tensor((rows - mean) / deviation).clamp(-spectrum.MOST_DEVIATIONS, spectrum.MOST_DEVIATIONS).float()
    wanted = torch.tensor(truths)
    torch.manual_seed(0)
    hidden, output = torch.nn.Linear(len(mean), HIDDEN_UNITS), torch.nn.Linear(HIDDEN_UNITS, len(LABELS) + 1)
    optimiser = torch.optim.Adam([*hidden.parameters(), *output.parameters()], LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    for _ in range(STEPS):
        optimiser.zero_grad()
        odds = output(hidden(scores + INPUT_NOISE * torch.randn_like(scores)).tanh())
        torch.nn.functional.cross_entropy(odds, wanted).backward()
        optimiser.step()
    parts = {"mean": mean, "deviation": deviation, "hidden": _with_bias(hidden), "output": _with_bias(output)}
    (model / spectrum.FILE).write_text(json.dumps({name: part.round(5).tolist() for name, part in parts.items()}))


def _with_bias(layer: torch.nn.Linear) -> np.ndarray:
    return torch.cat([layer.weight.T, layer.bias[None]]).detach().double().numpy()
