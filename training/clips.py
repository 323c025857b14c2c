"""Labelled sounds, and the store on disk that holds the recipe's datasets."""

import csv
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from rich.progress import track

from kakerlak.audio.sound import RATE, Sound, resampled

# The label of a sound that is neither speech nor a hum, a filler or a slurp.
NOISE_LABEL = ""
# A clip of 50 ms or less is left out: it is shorter than one phone.
SHORTEST_SAMPLES = RATE // 20
# A clip whose peak is under this share of full scale is left out: it is silence.
LOWEST_PEAK = 1e-4
# Samples are stored as 16-bit integers, whose full scale this is.
FULL_SCALE = 32768


@dataclass(frozen=True)
class Clip:
    """A sound with its label: a string of phones, the unit for a hum, a filler or a slurp, or `NOISE_LABEL`."""

    sound: Sound
    label: str


def read(path: Path) -> Sound:
    """Read a sound file as mono, at the game's sample rate."""
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return resampled(sound.mean(axis=1), rate)


def manifest(folder: Path) -> Iterator[dict[str, str]]:
    """Give the rows of a folder's manifest.csv."""
    with (folder / "manifest.csv").open(encoding="utf-8") as rows:
        yield from csv.DictReader(rows)


class ClipStore:
    """A folder of named datasets of clips. Each is built once, so a recipe that was stopped goes on where it was."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def build(self, name: str, make: Callable[[], Iterable[Clip]]) -> None:
        """Store the clips that `make` gives, each scaled to full scale, unless the dataset is there already."""
        path = self.folder / f"{name}.npz"
        if path.exists():
            return
        clips = [clip for clip in track(make(), name) if _is_usable(clip.sound)]
        samples = np.concatenate([_as_integers(clip.sound) for clip in clips])
        ends = np.cumsum([len(clip.sound) for clip in clips])
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            np.savez(file, samples=samples, ends=ends, labels=np.array([clip.label for clip in clips]))
        unfinished.replace(path)

    def load(self, pattern: str) -> list[Clip]:
        """Give the clips of every dataset whose name matches the glob pattern."""
        clips = []
        for path in sorted(self.folder.glob(f"{pattern}.npz")):
            with np.load(path) as dataset:
                sounds = np.split(np.divide(dataset["samples"], FULL_SCALE, dtype=np.float32), dataset["ends"][:-1])
                clips += [Clip(sound, str(label)) for sound, label in zip(sounds, dataset["labels"], strict=True)]
        return clips


def _is_usable(sound: Sound) -> bool:
    return len(sound) > SHORTEST_SAMPLES and np.abs(sound).max() > LOWEST_PEAK


def _as_integers(sound: Sound) -> np.ndarray:
    return (sound / np.abs(sound).max() * (FULL_SCALE - 1)).astype(np.int16)
