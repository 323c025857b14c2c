"""An endless stream of training batches, mixed from the shelves and heard through the kitchen."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound, at_level, trimmed
from kakerlak.hearing import mel
from kakerlak.language.phones import BLANK, FILLER, HUM, NOISE, SLURP, UNITS, VOWELS
from training.augmentation import Augmenter, excerpt, faster
from training.clips import Clip, ClipStore

BATCH_SECONDS = 24
UNLABELLED = -100
WHOLE_SOUNDS = ("", HUM, FILLER, SLURP)  # labelled frame by frame, so that their evidence grows with their length


@dataclass(frozen=True)
class Batch:
    features: torch.Tensor
    labels: list[list[int]]  # for speech, which CTC aligns; empty for the other sounds
    frame_labels: torch.Tensor  # for the other sounds


def _loud_part(sound: Sound, rng: Generator) -> Sound:
    samples = int(rng.uniform(0.3, 1.5) * RATE)
    return trimmed(max((excerpt(sound, samples, rng) for _ in range(2)), key=lambda part: float(np.square(part).sum())))


def _stammered(sound: Sound, label: str, rng: Generator) -> tuple[Sound, str]:
    """The word after its own start, whose phones are guessed from its length."""
    start = sound[: int(rng.uniform(0.15, 0.27) * RATE)]
    fade = np.linspace(8, 0, len(start), dtype=np.float32).clip(max=1)
    pause = np.zeros(rng.integers(RATE // 14, RATE // 4), np.float32)
    phones = int(np.clip(round(1.1 * len(label) * len(start) / len(sound)), 1 + (label[0] not in VOWELS), 3))
    return np.concatenate([start * fade, pause, sound]), label[:phones] + label


def _audible(sound: Sound, frames: int) -> np.ndarray:
    """Which of so many frames are within 25 dB of the loudest: the gaps in a laugh get no label."""
    power = np.array([np.square(part).mean() for part in np.array_split(sound, max(1, frames))])
    return np.asarray(power > power.max() / 300)


class Batches:
    def __init__(self, store: ClipStore, mix: dict[str, float], seed: int) -> None:
        """`mix` gives each pattern of shelf names its share of the time."""
        self.rng = np.random.default_rng(seed)
        self.augmenter = Augmenter(store, self.rng)
        self.datasets = {pattern: clips for pattern in mix if (clips := store.load(pattern))}
        self.fillers = store.load("filler-*")
        lengths = [np.mean([len(c.sound) if c.label else RATE for c in clips]) for clips in self.datasets.values()]
        odds = np.array([mix[pattern] for pattern in self.datasets]) / (np.array(lengths) + RATE / 3)
        self.odds = odds / odds.sum()

    def random_clip(self) -> Clip:
        rng = self.rng
        pattern = str(rng.choice(list(self.datasets), p=self.odds))
        clip = self.datasets[pattern][rng.integers(len(self.datasets[pattern]))]
        sound, label = clip.sound, clip.label
        if label in ("", SLURP) and len(sound) > RATE * 3 // 2:
            sound = _loud_part(sound, rng)
        if label not in WHOLE_SOUNDS and len(sound) < RATE and rng.random() < 0.02:  # "øh, svamp"
            filler = self.fillers[rng.integers(len(self.fillers))].sound
            if len(filler) < RATE:
                pause = np.zeros(rng.integers(RATE // 20, RATE // 4), np.float32)
                sound, label = np.concatenate([at_level(filler, -23), pause, at_level(sound, -20)]), FILLER + label
        elif len(label) > 3 and RATE // 3 < len(sound) < RATE and rng.random() < 0.06:
            sound, label = _stammered(sound, label, rng)
        already_young = pattern.startswith(("children", "revoiced"))
        return Clip(faster(sound, rng.uniform(0.88, 1.12) if already_young else rng.uniform(0.86, 1.33)), label)

    def _features(self, take: Sound, frames: int) -> np.ndarray:
        """Stretched to so many frames, which changes the pace but not the pitch, and with a band or two smeared."""
        features = mel.log_mel(take)
        features = features[np.linspace(0, len(features) - 1, frames).round().astype(int)]
        for _ in range(self.rng.integers(3)):
            low = self.rng.integers(mel.BANDS - 8)
            band = features[:, low : low + self.rng.integers(1, 9)]
            band[:] = band.mean()
        return features

    def _batch(self, clips: list[tuple[Clip, float]]) -> Batch:
        rng = self.rng
        seconds = max(len(clip.sound) * slower for clip, slower in clips) / RATE + rng.uniform(0.2, 0.42)
        frames = int(seconds * 50)
        features, frame_labels = [], np.full((len(clips), frames), UNLABELLED)
        for row, (clip, slower) in enumerate(clips):
            samples = int(seconds * RATE / slower)
            lead = int(min((samples - len(clip.sound)) * rng.uniform(0.25, 0.7), RATE * 0.3))
            features.append(self._features(self.augmenter.augment(clip.sound, lead, samples), 2 * frames))
            if clip.label in WHOLE_SOUNDS:
                start, end = lead * frames // samples, (lead + len(clip.sound)) * frames // samples
                frame_labels[row] = UNITS.index(BLANK)
                frame_labels[row, max(0, start - 2) : end + 3] = UNLABELLED
                inside = frame_labels[row, start + 1 : end - 1]
                inside[_audible(clip.sound, end - start)[1:-1]] = UNITS.index(clip.label or NOISE)
        labels = [[UNITS.index(unit) for unit in clip.label if clip.label not in WHOLE_SOUNDS] for clip, _ in clips]
        return Batch(torch.from_numpy(np.stack(features)), labels, torch.from_numpy(frame_labels))

    def __iter__(self) -> Iterator[Batch]:
        """Clips of like length share a batch, so that little time goes on padding."""
        while True:
            pool = [(self.random_clip(), float(np.exp(self.rng.normal(0.03, 0.12)))) for _ in range(400)]
            groups: list[list[tuple[Clip, float]]] = [[]]
            for clip, slower in sorted(pool, key=lambda pair: len(pair[0].sound) * pair[1]):
                if (len(groups[-1]) + 1) * (len(clip.sound) * slower / RATE + 0.3) > BATCH_SECONDS:
                    groups.append([])
                groups[-1].append((clip, slower))
            for number in self.rng.permutation(len(groups)):
                yield self._batch(groups[number])
