"""New sounds from real voices, through the WORLD vocoder: children, drawls, hums, held vowels, laughs and screams."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyworld
from numpy.random import Generator
from scipy import signal
from scipy.ndimage import gaussian_filter1d

from kakerlak.audio.sound import RATE, Sound, at_level
from kakerlak.language.phones import FILLER, HUM
from training.clips import Clip

FRAMES_A_SECOND = 200
HERTZ = np.linspace(0, RATE / 2, 513)


@dataclass(frozen=True)
class Voice:
    """A row for every 5 ms: the pitch (0 where unvoiced), the spectrum's outline, and each band's share of breath."""

    pitch: np.ndarray
    outline: np.ndarray
    breath: np.ndarray

    @classmethod
    def of(cls, sound: Sound) -> "Voice":
        samples = sound.astype(np.float64)
        pitch, times = pyworld.dio(samples, RATE, allowed_range=0.2)
        pitch = pyworld.stonemask(samples, pitch, times, RATE)
        outline = pyworld.cheaptrick(samples, pitch, times, RATE)
        return cls(pitch, outline, pyworld.d4c(samples, pitch, times, RATE, threshold=0.5))

    @property
    def power(self) -> np.ndarray:
        return np.asarray(self.outline.sum(axis=1))

    @property
    def murmur(self) -> np.ndarray:
        """The power that a closed mouth lets through, as a multiple of the power that it does not."""
        low, high = HERTZ < 450, (HERTZ > 600) & (HERTZ < 3500)
        return np.asarray(self.outline[:, low].sum(axis=1) / self.outline[:, high].sum(axis=1))

    @property
    def closing_murmur(self) -> np.ndarray:
        """Which frames are a nasal after the word's peak."""
        return np.asarray((self.murmur > 25) & (np.arange(len(self.pitch)) > self.power.argmax()))

    def frames(self, which: np.ndarray) -> "Voice":
        return Voice(self.pitch[which], self.outline[which], self.breath[which])

    def smaller(self, times: float) -> "Voice":
        """From a throat so many times shorter."""
        return replace(self, outline=self.outline[:, np.minimum(np.arange(513) / times, 512).astype(int)])

    def sound(self) -> Sound:
        parts = (np.ascontiguousarray(part, np.float64) for part in (self.pitch, self.outline + 1e-14, self.breath))
        return np.asarray(pyworld.synthesize(*parts, RATE), np.float32)


def wander(frames: int, slowness: float, rng: Generator) -> np.ndarray:
    """A smooth random curve with a spread of 1."""
    return gaussian_filter1d(rng.standard_normal(frames + 200), slowness)[100:-100] * np.sqrt(3.5 * slowness)


def revoiced(clips: list[Clip], times: int, seed: int) -> Iterator[Clip]:
    """Each clip in other voices, most of them children's, some drawled and some shouted."""
    rng = np.random.default_rng(seed)
    for clip in clips:
        voice = Voice.of(clip.sound)
        if (voice.pitch > 0).mean() < 0.3:
            continue
        usual = np.median(voice.pitch[voice.pitch > 0])
        for _ in range(times):
            pitch = rng.uniform(220, 380) if rng.random() < 0.6 else rng.uniform(95, 230)
            lingering = 1 + (voice.pitch > 0) * rng.uniform(-0.1, 1.0 if len(clip.sound) < RATE else 0.3)
            ends = np.cumsum(lingering)
            new = voice.frames(np.searchsorted(ends, np.arange(ends[-1])))
            new = new.smaller((pitch / usual) ** rng.uniform(0.15, 0.33))
            tune = (new.pitch / usual) ** rng.uniform(0.6, 1.4) * np.exp(0.06 * wander(len(new.pitch), 25, rng))
            effort = (1 + HERTZ / 700) ** (rng.uniform(0, 1.4) * (new.pitch > 0)[:, None] * (rng.random() < 0.3))
            yield Clip(Voice((pitch * tune).clip(0, 700), new.outline * effort, new.breath).sound(), clip.label)


def _moment(clip: Clip, nasal: bool) -> Voice | None:
    """The 35 ms around a word's closing nasal, or around the peak of its vowel."""
    voice = Voice.of(clip.sound)
    power = voice.power
    usable = (gaussian_filter1d((voice.pitch > 0) * 1.0, 3) > 0.95) & (power > power.max() / 60)
    merit = usable * (voice.murmur * voice.closing_murmur if nasal else power)
    if not merit.any():
        return None
    return voice.frames((merit.argmax() + np.arange(-3, 4)).clip(0, len(power) - 1))


def moments(clips: list[Clip], nasal: bool) -> list[Voice]:
    return [moment for clip in clips if (moment := _moment(clip, nasal))]


def formant_vowel(rng: Generator) -> Voice:
    """A vowel between ø, æ and schwa, from its resonances: few recordings have the rounded ones."""
    first, second = rng.uniform(310, 680), rng.uniform(1300, 2100)
    outline = (1 + (HERTZ / 150) ** 2) ** -rng.uniform(0.6, 1.1)
    for number, centre in enumerate((first, second, second + rng.uniform(500, 900), 3400, 4400, 5500, 6500, 7500)):
        width = rng.uniform(60, 140) * (1 + number / 2)
        outline = outline * centre**4 / ((centre**2 - HERTZ**2) ** 2 + (width * HERTZ) ** 2)
    outline = outline + outline.max() * 10 ** rng.uniform(-6.5, -4.5)
    breath = (HERTZ / 8000) ** rng.uniform(1, 3)
    return Voice(np.full(7, 125.0), np.tile(outline / outline.max(), (7, 1)), np.tile(breath.clip(0.001), (7, 1)))


def formant_hum(rng: Generator) -> Voice:
    """A murmur, and the nose's weaker resonances above it."""
    outline = 1 / (1 + (HERTZ / rng.uniform(230, 400)) ** 6)
    brightness = rng.uniform(-32, -9)
    for number, (low, high) in enumerate(((850, 1350), (1800, 2500), (2600, 3500), (4000, 6000))):
        peak = 10 ** ((brightness - 5 * number + rng.normal(0, 4)) / 10)
        outline = outline + peak / (1 + ((HERTZ - rng.uniform(low, high)) / rng.uniform(100, 350)) ** 2) ** 1.5
    return Voice(np.full(7, 140.0), np.tile(outline, (7, 1)), np.tile((HERTZ / 8000).clip(0.03) ** 2, (7, 1)))


def with_real_source(voice: Voice, source: Sound, rng: Generator) -> Sound:
    """The voice's outline on a real held vowel's buzz, so that a vocoder's own sound is not what marks a hum."""
    pitch = np.interp(np.arange(len(voice.pitch) * 80) / 80, np.arange(len(voice.pitch)), voice.pitch.clip(1))
    pace = (pitch / np.median(pitch)).clip(0.7, 1.4) * rng.uniform(0.8, 1.2)
    places = RATE // 20 + np.cumsum(pace * min(1, (len(source) - RATE // 10) / pace.sum()))
    spectrum = signal.stft(np.interp(places, np.arange(len(source)), source), nperseg=1024, noverlap=864)[2].T
    own = np.exp(gaussian_filter1d(np.log(gaussian_filter1d(np.abs(spectrum) ** 2, 6, axis=1).mean(axis=0) + 1e-14), 4))
    outline = voice.outline[np.linspace(0, len(voice.pitch) - 1, len(spectrum)).astype(int)]
    return np.asarray(signal.istft((spectrum * np.sqrt(outline / own)).T, nperseg=1024, noverlap=864)[1], np.float32)


def _voiced(voice: Voice, sources: list[Clip], rng: Generator) -> Sound:
    """Resonances drift a little, a voice may creak toward the end, and half are on a real source."""
    frames = len(voice.pitch)
    drift = np.exp(rng.uniform(0, 0.04) * wander(frames, 40, rng))
    voice.outline[:] = np.take_along_axis(voice.outline, (np.arange(513) * drift[:, None]).clip(0, 512).astype(int), 1)
    if rng.random() < 0.5 and frames < 230:
        return faded(with_real_source(voice, sources[rng.integers(len(sources))].sound, rng), rng)
    if rng.random() < 0.3:
        creak = np.linspace(0, 1, frames) > rng.uniform(-0.2, 0.8)
        voice.pitch[creak] *= rng.uniform(0.55, 0.9) * np.exp(0.1 * wander(frames, 1, rng)[creak])
    return faded(voice.sound(), rng)


def _held(moment: Voice, seconds: float, pitch: float, swing: float, rng: Generator) -> Voice:
    frames = int(seconds * FRAMES_A_SECOND)
    voice = moment.frames((3 + 1.5 * wander(frames, 8, rng)).round().clip(0, 6).astype(int))
    voice = voice.smaller(min(1.35, (pitch / max(moment.pitch[3], 70)) ** rng.uniform(0.1, 0.3)))
    time = np.linspace(0, 1, frames)
    tune = rng.normal(-0.4, 0.8) * time + rng.normal(0.2, 0.7) * np.sin(np.pi * time) + 0.2 * wander(frames, 20, rng)
    tremble = rng.uniform(0.002, 0.015) * wander(frames, 1.5, rng)
    outline = gaussian_filter1d(voice.outline / voice.outline.sum(axis=1, keepdims=True), 2, axis=0)
    outline *= np.exp(rng.uniform(0.1, 0.6) * wander(frames, 14, rng) + rng.normal(-0.6, 1) * time)[:, None]
    return Voice((pitch * np.exp(swing * tune + tremble)).clip(60, 1400), outline, voice.breath)


def faded(sound: Sound, rng: Generator, rise: float = 0.08) -> Sound:
    time = np.arange(len(sound)) / RATE
    fade = (time / rng.uniform(0.005, rise)).clip(0, 1) * (time[::-1] / rng.uniform(0.03, 0.2)).clip(0, 1) ** 1.5
    return np.asarray(sound * fade, np.float32)


def _speaking_pitch(rng: Generator) -> float:
    return float(np.exp(rng.uniform(np.log(85), np.log(400))))


def hums(nasals: list[Voice], sources: list[Clip], count: int, seed: int) -> Iterator[Clip]:
    rng = np.random.default_rng(seed)
    for _ in range(count):
        seconds = np.exp(rng.uniform(np.log(0.22), np.log(1.7)))
        moment = nasals[rng.integers(len(nasals))] if rng.random() < 0.6 else formant_hum(rng)
        voice = _held(moment, seconds, _speaking_pitch(rng), rng.uniform(0.03, 0.6), rng)
        voice.outline[:] *= (1 + (HERTZ.clip(0, 3000) / 600) ** 2) ** rng.uniform(0, 0.8) * (1 + HERTZ / 3000) ** -2
        voice.breath[:] **= rng.uniform(1, 4)
        if rng.random() < 0.3:  # "hmm" starts with breath through the nose
            breath = rng.integers(6, 20)
            voice.pitch[:breath] = 0
            voice.outline[:breath] *= (HERTZ / 1000).clip(0.05, 1) ** 2 * 10 ** rng.uniform(-1, 1)
        if rng.random() < 0.15 and seconds > 0.6:  # "mm-mmm"
            voice.outline[:] *= 1 - 0.98 * np.exp(-((np.linspace(0, 1, len(voice.pitch))[:, None] - 0.4) ** 2) / 0.004)
        yield Clip(_voiced(voice, sources, rng), HUM)


def fillers(vowels: list[Voice], nasals: list[Voice], sources: list[Clip], count: int, seed: int) -> Iterator[Clip]:
    rng = np.random.default_rng(seed)
    for _ in range(count):
        moment = vowels[rng.integers(len(vowels))] if rng.random() < 0.65 else formant_vowel(rng)
        seconds = np.exp(rng.uniform(np.log(0.18), np.log(1.2)))
        voice = _held(moment, seconds, _speaking_pitch(rng), rng.uniform(0.02, 0.22), rng)
        if rng.random() < 0.2 and seconds > 0.5:  # "øhm"
            closed = 1 / (1 + np.exp((rng.uniform(0.5, 0.75) - np.linspace(0, 1, len(voice.pitch))[:, None]) * 60))
            nasal = nasals[rng.integers(len(nasals))].outline[3]
            voice.outline[:] = voice.outline ** (1 - closed) * (0.3 * nasal / nasal.sum()) ** closed
        yield Clip(_voiced(voice, sources, rng), FILLER)


def _outburst(kind: str, moment: Voice, pitch: float, rng: Generator) -> Sound:
    seconds = rng.uniform(*{"laugh": (0.1, 0.22), "scream": (0.4, 1.6), "cry": (0.15, 0.9)}.get(kind, (0.12, 0.45)))
    voice = _held(moment, seconds, pitch, 0.3, rng)
    frames = len(voice.pitch)
    breathy = {"laugh": 0.3, "pant": 1, "cough": rng.uniform(0.4, 1), "rasp": rng.uniform(0, 0.3)}.get(kind, 0)
    voice.pitch[: int(breathy * frames)] = 0
    voice.pitch[:] *= np.exp({"cough": 0.2, "rasp": 0.25}.get(kind, 0.04) * wander(frames, rng.uniform(0.5, 4), rng))
    voice.outline[:] *= (1 + HERTZ / 600) ** rng.uniform(0, 2)
    if kind in ("cough", "rasp"):
        voice.breath[:] = np.maximum(voice.breath, rng.uniform(0.2, 0.8))
        voice.outline[:] *= np.exp(wander(frames, 1, rng) - rng.uniform(0, 6) * np.linspace(0, 1, frames))[:, None]
    return at_level(faded(voice.sound(), rng, 0.02 if kind == "cough" else 0.08), rng.uniform(-26, -18))


def outbursts(vowels: list[Voice], nasals: list[Voice], count: int, seed: int) -> Iterator[Clip]:
    """What a throat does that is no call: laughs, screams, crying, panting, coughs and clearing it."""
    rng = np.random.default_rng(seed)
    kinds = {"laugh": (150, 480, 3, 7), "scream": (430, 1200, 1, 2), "cry": (360, 650, 1, 4), "pant": (100, 200, 1, 5),
             "cough": (120, 380, 1, 4), "rasp": (90, 280, 1, 4)}  # fmt: skip
    for _ in range(count):
        kind = str(rng.choice(list(kinds)))
        lowest, highest, fewest, most = kinds[kind]
        donors = nasals if kind in ("rasp", "laugh") and rng.random() < 0.35 else vowels
        moment, pitch = donors[rng.integers(len(donors))], rng.uniform(lowest, highest)
        gaps = rng.uniform(0.02, 0.1 if kind == "laugh" else 0.2, rng.integers(fewest, most))
        bursts = [np.pad(_outburst(kind, moment, pitch, rng), (0, int(gap * RATE))) for gap in gaps]
        yield Clip(np.concatenate(bursts), "")
