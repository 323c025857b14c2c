"""Labelled sounds, and the plain ways to read, cut and filter one."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
import soxr
from numpy.random import Generator

from kakerlak.audio.sound import RATE, TRIM_STEP, Sound, resampled, trimmed

# The label of a sound that is neither speech nor a hum, a filler or a slurp.
NOISE_LABEL = ""
# Several recordings have a rumble below this frequency, which is filtered out.
RUMBLE_HZ = 90


@dataclass(frozen=True, eq=False)
class Clip:
    """A sound with its label: its phones or text, the unit for a hum, a filler or a slurp, or `NOISE_LABEL`."""

    sound: Sound
    label: str = NOISE_LABEL
    speaker: str = ""  # where that is known


def read(path: Path | BinaryIO) -> Sound:
    """Read a sound file as mono, at the game's sample rate."""
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return resampled(sound.mean(axis=1), rate)


def manifest(folder: Path) -> Iterator[dict[str, str]]:
    with (folder / "manifest.csv").open(encoding="utf-8-sig") as rows:
        yield from csv.DictReader(rows)


def filtered(sound: Sound, low: float = 1, high: float = RATE) -> Sound:
    """Keep the band between two frequencies in hertz, with the slopes of a fourth-order Butterworth filter."""
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + (low / hertz) ** 8) * (1 + (hertz / high) ** 8))
    return np.fft.irfft(np.fft.rfft(sound) * gain, len(sound)).astype(np.float32)


def faster(sound: Sound, factor: float) -> Sound:
    """Speed perturbation: the sound gets faster and higher by the factor, as if from a smaller person."""
    return np.asarray(soxr.resample(sound, RATE * factor, RATE, "MQ"), np.float32)


def faded(sound: Sound, attack_seconds: float, release_seconds: float) -> Sound:
    time = np.arange(1, len(sound) + 1, dtype=np.float32) / RATE
    return np.asarray(sound * (time / attack_seconds).clip(max=1) * (time[::-1] / release_seconds).clip(max=1), "f")


def excerpt(sound: Sound, seconds: float, rng: Generator) -> Sound:
    """A sound that is longer than this is cut to the louder of two parts of it, one of which is its start."""
    samples = int(seconds * RATE)
    if len(sound) <= samples:
        return sound
    parts = (sound[start:][:samples] for start in (0, rng.integers(len(sound) - samples)))
    return trimmed(faded(max(parts, key=np.std), 0.005, 0.02))


def spoken_part(sound: Sound) -> Sound:
    """The run of loud moments that holds the loudest, without the room and the clicks around a word."""
    sound = filtered(np.pad(sound, (0, -len(sound) % TRIM_STEP)), low=RUMBLE_HZ)
    steps = sound.reshape(-1, TRIM_STEP)
    power = np.convolve(np.square(steps[:, 1:] - 0.8 * steps[:, :-1]).mean(axis=1), np.ones(3), "same")
    loud = np.flatnonzero(power >= np.clip(5 * np.percentile(power, 12), power.max() / 2000, power.max() / 60))
    run = run_around(loud, power.argmax(), longest_gap=22)
    return trimmed(steps[max(0, run[0] - 2) : run[-1] + 4].ravel())


def runs(indices: np.ndarray, longest_gap: int) -> list[np.ndarray]:
    return np.split(indices, np.flatnonzero(np.diff(indices) > longest_gap) + 1)


def run_around(indices: np.ndarray, index: int, longest_gap: int) -> np.ndarray:
    return next(run for run in runs(indices, longest_gap) if index in run)
