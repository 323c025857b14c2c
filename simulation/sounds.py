"""Made-up sound for tests and benchmarks of speed. It proves plumbing, never accuracy."""

import functools
from pathlib import Path

import numpy as np
import soundfile

from kakerlak.audio import chimes
from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level, resampled, trimmed
from simulation.steady_voice import espeak_voice


def silence(seconds: float) -> Sound:
    return np.zeros(int(seconds * RATE), np.float32)


def noise(seconds: float, dbfs: float = -56, seed: int = 0) -> Sound:
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(samples := int(seconds * RATE)))
    return at_level(np.fft.irfft(spectrum / np.sqrt(np.fft.rfftfreq(samples, 1 / RATE).clip(100)), samples), dbfs)


def held(seconds: float, resonances: list[tuple[float, float]], pitch: int = 150) -> Sound:
    """A voice that stays on one sound."""
    time = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(pitch * (1.05 - 0.1 * time / seconds + 0.006 * np.sin(30 * time))) / RATE
    sound = sum(
        np.sin(number * phase) * sum(gain / (1 + ((number * pitch - hertz) / 110) ** 2) for hertz, gain in resonances)
        for number in range(1, 4000 // pitch)
    )
    return at_level(sound * np.minimum(1, np.minimum(time / 0.04, time[::-1] / 0.08)), -26)


def hum(seconds: float = 0.7) -> Sound:
    return held(seconds, [(220, 1), (1100, 0.015), (2300, 0.02)])


def filler(seconds: float = 0.7) -> Sound:
    return held(seconds, [(150, 0.6), (480, 1), (1550, 0.4), (2400, 0.15), (3400, 0.05)])


@functools.cache
def said(text: str, voice: str = "da", pace: int = 150) -> Sound:
    if text == "slurp":
        return at_level(resampled(chimes.SLURP, RATE * pace / 150), -26)
    if text == "mmm":
        return hum(0.7 * 150 / pace)
    return at_level(trimmed(espeak_voice(text, voice, pace)), -26)


def television(seconds: float, dbfs: float) -> Sound:
    talk = said("og så til vejret hvor vi i morgen får regn i hele landet men det klarer op sidst på ugen", "da+m3")
    return np.resize(at_level(talk, dbfs), int(seconds * RATE)) + noise(seconds)


def in_a_room(*parts: Sound | float, dbfs: float = -56) -> Sound:
    """Numbers stand for pauses, in seconds."""
    sound = np.concatenate([part if isinstance(part, np.ndarray) else silence(part) for part in (0.5, *parts, 0.8)])
    return sound + noise(len(sound) / RATE + 0.01, dbfs)[: len(sound)]


def blocks(sound: Sound) -> list[Sound]:
    return list(sound[: len(sound) // BLOCK * BLOCK].astype(np.float32).reshape(-1, BLOCK))


def saved(path: Path, sound: Sound, rate: int = RATE, **options: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, resampled(sound, RATE, rate), rate, **options)
    return path
