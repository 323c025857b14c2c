"""A clean clip as a laptop on a kitchen table would hear it."""

import numpy as np
import soxr
from numpy.random import Generator
from scipy import fft, signal

from kakerlak.audio.sound import RATE, Sound, at_level
from training.clips import ClipStore

RIVAL_TALKERS = ("sentences-germanic", "sentences-dutch", "children", "danish-*")


def faster(sound: Sound, times: float) -> Sound:
    """And so many times higher, as from a smaller speaker."""
    return np.asarray(soxr.resample(sound, RATE * times, RATE, "LQ"), np.float32)


def excerpt(sound: Sound, samples: int, rng: Generator) -> Sound:
    start = rng.integers(max(1, len(sound) - samples))
    return np.resize(sound[start : start + samples], samples)


def _made_echo(rng: Generator) -> Sound:
    """Reflections that die away, the high ones sooner."""
    seconds, time = rng.uniform(0.2, 0.9), np.arange(RATE * 7 // 10) / RATE
    noise = rng.standard_normal(len(time)) * (rng.random(len(time)) < 0.03 + time * rng.uniform(5, 30))
    low = signal.lfilter([0.3], [1, -0.7], noise)
    high = (noise - low) * 10 ** (-3 * time / seconds * rng.uniform(1, 2)) * rng.uniform(0.3, 1.2)
    return np.asarray(low * 10 ** (-3 * time / seconds) + high, np.float32)


class Augmenter:
    def __init__(self, store: ClipStore, rng: Generator) -> None:
        self.rng = rng
        self.echoes = [room.sound[np.abs(room.sound).argmax() + 40 :][: RATE * 7 // 10] for room in store.load("rooms")]
        self.noises = [clip.sound for clip in store.load("noise-real") if len(clip.sound) > 2 * RATE]
        self.talk = [
            clip.sound for pattern in RIVAL_TALKERS for clip in store.load(pattern)[-400:] if len(clip.sound) > RATE
        ]

    def _colour(self, hertz: np.ndarray, spread_db: float) -> np.ndarray:
        corners = np.geomspace(80, 8000, 9)
        return 10 ** (np.interp(np.log(hertz + 1), np.log(corners), self.rng.normal(0, spread_db, 9)) / 20)

    def _echo(self) -> Sound:
        rng = self.rng
        tail = _made_echo(rng)
        if rng.random() < 0.5:
            tail = faster(self.echoes[rng.integers(len(self.echoes))], rng.uniform(0.8, 1.25))
        tail *= 10 ** (-rng.triangular(-3, 2, 14) / 20) / np.sqrt(np.square(tail).sum())
        return np.concatenate([[1], np.zeros(rng.integers(20, 120)), tail], dtype=np.float32)

    def _background(self, samples: int, hertz: np.ndarray, size: int) -> Sound:
        rng = self.rng
        shape = self._colour(hertz, 2.5) / hertz.clip(100) ** rng.triangular(0, 0.5, 1)
        steady = at_level(fft.irfft(fft.rfft(rng.standard_normal(size, np.float32)) * shape, size)[:samples], 0)
        snr = rng.triangular(6, 15, 45)
        background = steady * 10 ** (-snr / 20)
        if rng.random() < 0.25:  # rumble, or a microphone's offset from zero
            rumble = fft.irfft(fft.rfft(rng.standard_normal(size)) / (1 + (hertz / rng.uniform(5, 70)) ** 2), size)
            background += at_level(rumble[:samples], rng.uniform(-30, -5))
        if rng.random() < 0.15:
            noise = self.noises[rng.integers(len(self.noises))]
            background += excerpt(at_level(noise, -rng.uniform(7, 28)), samples, rng)
        return np.asarray(background * (rng.random() > 0.03), np.float32)

    def _rival(self, samples: int, size: int) -> Sound:
        """Another talker: at the table 0 to 15 dB down, or further off. Beside a sentence he is never as loud."""
        rng = self.rng
        quieter = rng.triangular(0, 10, 15) if rng.random() < 0.65 and samples < 2 * RATE else rng.uniform(12, 26)
        talk = faster(self.talk[rng.integers(len(self.talk))], rng.uniform(0.8, 1.15))
        talk = excerpt(at_level(talk, -quieter), samples, rng)
        if rng.random() < 0.3:  # he starts or stops partway
            talk = talk * np.clip((np.arange(samples) - rng.integers(samples)) * rng.choice((-1, 1)) / 400, 0, 1)
        return np.asarray(fft.irfft(fft.rfft(talk, size) * fft.rfft(self._echo(), size), size)[:samples], np.float32)

    def augment(self, sound: Sound, lead: int, samples: int) -> Sound:
        """A take of so many samples, in which the sound starts after `lead` of them."""
        rng = self.rng
        size = fft.next_fast_len(samples + RATE * 9 // 10, real=True)
        hertz = fft.rfftfreq(size, 1 / RATE)
        spectrum = fft.rfft(np.pad(sound, (lead, 0)), size) * self._colour(hertz, rng.uniform(0, 5))
        if rng.random() < 0.4:  # a small microphone
            spectrum /= np.sqrt(1 + (rng.uniform(60, 280) / (hertz + 1)) ** 4)
        if rng.random() < 0.15:  # a headset, or a dull recording
            spectrum /= np.sqrt(1 + (hertz / rng.uniform(3400, 7000)) ** 40)
        spectrum /= np.sqrt(2 * np.square(np.abs(spectrum)).sum() / size / len(sound)) + 1e-9
        if rng.random() < 0.72:
            spectrum *= fft.rfft(self._echo(), size)
        take = fft.irfft(spectrum, size)[:samples] + self._background(samples, hertz, size)
        if rng.random() < 0.3:
            take += self._rival(samples, size)
        if rng.random() < 0.06:  # a shout that overloads the microphone
            limit = np.abs(take).max() * rng.uniform(0.1, 0.6)
            take = take.clip(-limit, limit)
        return np.asarray((take * 10 ** (rng.triangular(-48, -26, -10) / 20)).clip(-1, 1), np.float32)
