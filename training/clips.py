"""Labelled sounds, and the shelves on disk that the recipe's steps hand them on in."""

import csv
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from rich.progress import track

from kakerlak.audio.sound import Sound, resampled


@dataclass(frozen=True)
class Clip:
    """`label` is a string of phones, one of the units for hum, filler and slurp, or empty for noise."""

    sound: Sound
    label: str


def read(path: Path) -> Sound:
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return resampled(sound.mean(axis=1), rate)


def manifest(folder: Path) -> Iterator[dict[str, str]]:
    with (folder / "manifest.csv").open(encoding="utf-8") as rows:
        yield from csv.DictReader(rows)


class ClipStore:
    """Named sets of clips. Each is made once, so a recipe that was stopped goes on where it was."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def build(self, name: str, make: Callable[[], Iterable[Clip]]) -> None:
        path = self.folder / f"{name}.npz"
        if path.exists():
            return
        clips = [clip for clip in track(make(), name) if len(clip.sound) > 800 and np.abs(clip.sound).max() > 1e-4]
        samples = np.concatenate([(clip.sound / np.abs(clip.sound).max() * 32767).astype(np.int16) for clip in clips])
        ends = np.cumsum([len(clip.sound) for clip in clips])
        with path.with_suffix(".part").open("wb") as file:
            np.savez(file, samples=samples, ends=ends, labels=np.array([clip.label for clip in clips]))
        path.with_suffix(".part").replace(path)

    def load(self, pattern: str) -> list[Clip]:
        """The clips of every shelf whose name matches."""
        clips = []
        for path in sorted(self.folder.glob(f"{pattern}.npz")):
            with np.load(path) as shelf:
                sounds = np.split(np.divide(shelf["samples"], 32768, dtype=np.float32), shelf["ends"][:-1])
                clips += [Clip(sound, str(label)) for sound, label in zip(sounds, shelf["labels"], strict=True)]
        return clips
