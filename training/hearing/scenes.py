"""Simulated stretches of a game, from the sounds that may be trained on, with a label for each sound in them."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import fft, signal

from benchmarks.recordings import filtered
from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level, trimmed
from kakerlak.hearing import highpass, mel
from kakerlak.hearing.spotter import Shape
from training.augmentation import Augmenter, excerpt, faster
from training.clips import Clip, ClipStore
from training.draws import log_uniform, one_of
from training.hearing.manners import false_starts

BLOCKS = 600
SAMPLES = BLOCKS * BLOCK
# A scene's features are stored in a byte, with this many steps for a nat.
STEPS_A_NAT = 8
# The datasets of each shape of sound, and their weights.
_DATASETS = {
    Shape.WORD: {
        "words-recorded": 25,
        "words-aligned": 15,
        "words-robot": 1.5,
        "words-porre": 0.7,
        "hurried": 12,
        "manners-*": 42,
        "stamp*": 16,
        "danish-words": 2,
    },
    Shape.SLURP: {"slurp-made": 7, "slurp-varied": 2, "slurp-real": 0.3},
    Shape.MMM: {"hum-made": 3, "hum-drawn": 4, "hum-revoiced": 3, "hum-real": 0.3},
    Shape.FILLER: {"filler-made": 2, "filler-drawn": 2, "filler-cut": 3, "filler-revoiced": 4, "filler-real": 0.2},
    Shape.NOISE: {"noise-real": 6, "noise-clatter": 2, "noise-outbursts": 3, "chimes": 0.7},
    Shape.TALK: {"talk": 1},
}
# What a player does in a turn, and how often. Faults are commoner than in a game, so that there are enough of them.
_TURNS = {
    "word": 47, "slurp": 9, "mmm": 8, "filler": 3, "stammer": 7, "filler word": 6, "filler mmm": 1, "filler slurp": 1,
    "word word": 3, "word slurp": 0.5, "word mmm": 0.5, "noise": 8, "talk": 4, "": 2,
}  # fmt: skip
# What the others at the table add to a turn, and how often.
_COMPANY = {Shape.TALK: 0.17, Shape.NOISE: 0.16, Shape.WORD: 0.11}
# The shares of the scenes that have each of these.
TELEVISION_SHARE = 0.22
REVERBERATION_SHARE = 0.85
PUMPING_GAIN_SHARE = 0.14
CLIPPING_SHARE = 0.1
NOISE_GATE_SHARE = 0.07
MAINS_HUM_SHARE = 0.12
LONG_SILENCE_SHARE = 0.05
# This share of the turns has a faint breath or smack beside it, which is no event.
BREATH_SHARE = 0.15
# This share of the slurps and the noises is heard in one band only.
ONE_BAND_SHARE = 0.08
# A pause of this many blocks parts two stretches of talk or noise.
PAUSE_BLOCKS = 13
# A catch of the breath that is no longer than this may be a stop consonant.
CLOSURE_BLOCKS = 5

_HIGH_PASS = signal.butter(2, highpass.CUTOFF_HZ, "highpass", fs=RATE)


@dataclass(frozen=True)
class Mix:
    """What a part of the scenes is made of."""

    datasets: dict[Shape, dict[str, float]]
    turns: dict[str, float]
    company: dict[Shape, float]


USUAL = Mix(_DATASETS, _TURNS, _COMPANY)
# This dwells on what is hardest to tell apart: a short filler, a stammer, and a word that is mostly one vowel.
FUMBLES = Mix(
    _DATASETS
    | {
        Shape.WORD: _DATASETS[Shape.WORD] | {"words-porre": 3, "porre-manners": 8},
        Shape.FILLER: _DATASETS[Shape.FILLER] | {"short-fillers": 40},
    },
    _TURNS | {"word": 30, "filler": 16, "filler word": 20, "stammer": 14, "slurp": 3, "noise": 3},
    _COMPANY,
)
# This has many different words, with the phones of Danish, and more often two at once.
MANY_WORDS = Mix(
    _DATASETS
    | {
        Shape.WORD: {"germanic*": 16, "nordic-manners": 11, "danish-robot": 4, "danish-words": 4, "stamp*": 45}
        | {"words-aligned": 8, "manners-*": 12},
        Shape.FILLER: FUMBLES.datasets[Shape.FILLER],
    },
    _TURNS | {"word": 150, "word word": 30, "stammer": 18, "filler": 12},
    _COMPANY | {Shape.WORD: 0.2},
)


@dataclass(frozen=True)
class Event:
    """One sound in a scene. Positions are in blocks."""

    shape: Shape
    start: int
    end: int
    dbfs: float
    text: str = ""
    speaker: str = ""
    breaks: tuple[int, ...] = ()  # the start and the end of each silence after a false start

    @property
    def parts(self) -> list[tuple[int, int]]:
        edges = (self.start, *self.breaks, self.end)
        return list(zip(edges[::2], edges[1::2], strict=True))


@dataclass(frozen=True)
class Scene:
    """The log-mel features of a scene, with two rows for each block, and its sounds."""

    features: np.ndarray
    events: list[Event]

    @property
    def log_mel(self) -> np.ndarray:
        return self.features.astype(np.float32) / STEPS_A_NAT


def _runs(blocks: np.ndarray, longest_gap: int) -> list[tuple[int, int]]:
    runs = np.split(blocks, np.flatnonzero(np.diff(blocks) > longest_gap) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs]


def _mains_hum(rng: Generator) -> Sound:
    phases = 2 * np.pi * np.outer(np.arange(1, 13), np.arange(RATE) / RATE) * rng.choice([50, 60, 100, 120])
    return at_level(np.resize(rng.random(len(phases)) ** 4 @ np.sin(phases), SAMPLES), 0)


def _with_pumping_gain(sound: Sound, rng: Generator) -> Sound:
    """An automatic gain falls at once when a sound is loud, and creeps back up."""
    headroom_db = rng.uniform(-30, -16) - 10 * np.log10(sound.reshape(-1, BLOCK).var(axis=1) + 1e-12)
    climb_db = np.arange(BLOCKS) * log_uniform(4, 40, rng) * BLOCK / RATE
    gain_db = climb_db + np.minimum.accumulate(np.minimum(headroom_db, rng.uniform(8, 24)) - climb_db)
    return sound * np.interp(np.arange(SAMPLES) / BLOCK - 1, np.arange(BLOCKS), 10 ** (gain_db / 20))


def _gated(sound: Sound, noise_dbfs: float, rng: Generator) -> Sound:
    is_open = sound.reshape(-1, BLOCK).var(axis=1) > 10 ** ((noise_dbfs + rng.uniform(4, 9)) / 10)
    is_open = np.convolve(is_open, np.ones(rng.integers(2, 14)))[:BLOCKS] > 0
    return sound * np.maximum(is_open, rng.choice([0, 0, 0.05])).repeat(BLOCK)


class Scenes:
    """Draws scenes. Each has a room, a microphone and a background of its own."""

    def __init__(self, store: ClipStore, rng: Generator, mix: Mix) -> None:
        self.rng, self._augmenter = rng, Augmenter(store, rng)
        self._datasets, self._turns = mix.datasets, mix.turns
        self._shares_of_company = mix.company
        self._clips = {name: store.load(name) for datasets in self._datasets.values() for name in datasets}
        self._dry, self._events = np.zeros(0, np.float32), list[Event]()

    def draw(self) -> Scene:
        rng = self.rng
        self._dry, self._events = np.zeros(2 * SAMPLES, np.float32), []
        level_dbfs, snr_db = rng.triangular(-44, -26, -14), rng.triangular(11, 20, 50)
        at = int(rng.choice([0, rng.uniform(0.3, 2) * RATE], p=(0.08, 0.92)))
        is_slow = rng.random() < LONG_SILENCE_SHARE
        at += is_slow * int(rng.uniform(0, 8) * RATE)
        while at < SAMPLES - RATE:
            softer_db = rng.uniform(0, snr_db - 10) if rng.random() < 0.08 else 0
            end = self._turn(at, level_dbfs + rng.uniform(-6, 5) - softer_db)
            self._company(at, end, level_dbfs)
            if rng.random() < BREATH_SHARE:
                breath = self._sound(Shape.SLURP if rng.random() < 0.7 else Shape.NOISE)[0][: RATE // 2]
                place = max(0, rng.choice([at - len(breath), end]) + int(rng.uniform(-0.1, 0.1) * RATE))
                self._dry[place:][: len(breath)] += at_level(breath, level_dbfs - softer_db - rng.uniform(24, 34))
            at = end + int(rng.uniform(*((4, 10) if is_slow else (0.6, 2))) * RATE)
        dry = self._dry[:SAMPLES]
        if rng.random() < TELEVISION_SHARE:
            talk = np.concatenate([at_level(self._clip(Shape.TALK).sound, -26) for _ in range(6)])
            dry += at_level(np.resize(talk, SAMPLES), level_dbfs - rng.uniform(13, 25))
        sound = signal.lfilter(*_HIGH_PASS, self._recorded(dry, level_dbfs - snr_db)).astype(np.float32)
        log_mel = mel.log_mel(np.pad(sound, (mel.WINDOW - mel.HOP, 0)))
        events = sorted((each for each in self._events if each.start < BLOCKS), key=lambda each: each.start)
        return Scene((log_mel * STEPS_A_NAT).round().clip(0, 255).astype(np.uint8), events)

    def _clip(self, shape: Shape) -> Clip:
        weights = np.array(list(self._datasets[shape].values()))
        return one_of(self._clips[self.rng.choice(list(self._datasets[shape]), p=weights / weights.sum())], self.rng)

    def _sound(self, shape: Shape) -> tuple[Sound, list[str]]:
        """A sound of this shape, and for a word its text and its speaker."""
        rng, clip = self.rng, self._clip(Shape.WORD if shape == Shape.STAMMER else shape)
        sound, is_word = clip.sound, shape in (Shape.WORD, Shape.STAMMER)
        longest = int(RATE * (rng.uniform(0.7, 2) if shape == Shape.TALK else rng.uniform(0.4, 1.9)))
        if len(sound) > longest and not is_word:
            sound = sound[:longest] if rng.random() < 0.5 else excerpt(sound, longest, rng)
            sound = trimmed(sound * np.minimum(1, np.arange(longest, dtype=np.float32)[::-1] / BLOCK) + 1e-7)
        if shape in (Shape.MMM, Shape.SLURP) and rng.random() < 0.08:
            sound = np.concatenate([sound[: -RATE // 12], sound[-RATE // 12 :: -1]] * rng.integers(1, 3))[: 4 * RATE]
        sound = faster(sound, rng.uniform(0.95, 1.05) if is_word else rng.uniform(0.85, 1.25))
        if shape == Shape.STAMMER:
            first = self._clip(Shape.WORD).sound if rng.random() < 0.12 else sound
            sound = np.concatenate([false_starts(at_level(first, -26), rng), at_level(sound, -26)])
        if shape in (Shape.SLURP, Shape.NOISE) and rng.random() < ONE_BAND_SHARE:
            low_hz = rng.uniform(500, 6500)
            sound = filtered(sound, low_hz, low_hz * rng.uniform(1.3, 3))
        tilt = rng.uniform(-0.4, 0.4) if is_word else rng.uniform(-0.8, 0.7)
        return np.convolve(sound, np.float32([1, tilt]), "same"), clip.label.split("\t") if is_word else []

    def _add(self, shape: Shape, at: int, dbfs: float) -> int:
        """Makes the sound from this sample on, and gives its end."""
        sound, label = self._sound(shape)
        self._dry[at : at + len(sound)] += at_level(sound, dbfs)
        first = round(at / BLOCK)
        power = np.square(np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK)).mean(axis=1)
        if shape in (Shape.TALK, Shape.NOISE):
            runs = _runs(first + np.flatnonzero(power > power.max() / 200), PAUSE_BLOCKS)
            self._events += [Event(shape, *run, dbfs) for run in runs]
        else:
            edges = np.ravel(_runs(first + np.flatnonzero(power), CLOSURE_BLOCKS))[1:-1].tolist()
            breaks = tuple(edges) if shape == Shape.STAMMER else ()
            end = first + max(2, round(len(sound) / BLOCK))
            self._events.append(Event(shape, first, end, dbfs, *label, breaks=breaks))
        return at + len(sound)

    def _turn(self, at: int, dbfs: float) -> int:
        rng, weights = self.rng, np.array(list(self._turns.values()))
        end = at
        for name in rng.choice(list(self._turns), p=weights / weights.sum()).split():
            end = self._add(Shape(name), at, dbfs + rng.uniform(-3, 2))
            at = end + int((rng.uniform(0.02, 0.45) if name == Shape.FILLER else rng.uniform(0.15, 0.65)) * RATE)
        return end

    def _company(self, start: int, end: int, dbfs: float) -> None:
        rng = self.rng
        for shape, share in self._shares_of_company.items():
            if rng.random() < share:
                softer_db = rng.uniform(-5, 7) if shape == Shape.WORD else rng.uniform(1, 13)
                self._add(shape, max(0, int(rng.uniform(start - RATE, end + RATE // 4))), dbfs - softer_db)

    def _recorded(self, dry: Sound, noise_dbfs: float) -> Sound:
        """The sound as it comes out of a laptop's microphone."""
        rng, augmenter = self.rng, self._augmenter
        hertz, spectrum = fft.rfftfreq(SAMPLES, 1 / RATE).astype(np.float32), fft.rfft(dry)
        if rng.random() < REVERBERATION_SHARE:
            spectrum *= fft.rfft(augmenter.impulse_response(), SAMPLES)
        coarse = hertz[::BLOCK]
        response = np.interp(hertz, coarse, augmenter.through_microphone(np.ones(len(coarse)), coarse))
        colour = augmenter.equaliser(coarse, 2.5) / coarse.clip(100) ** rng.triangular(0, 0.5, 1)
        white = rng.standard_normal(2 * len(hertz), np.float32).view(np.complex64)
        noise = at_level(fft.irfft(white * np.interp(hertz, coarse, colour).astype(np.float32)), 0) * 10 ** (
            noise_dbfs / 20
        )
        if rng.random() < MAINS_HUM_SHARE:
            noise += _mains_hum(rng) * 10 ** ((noise_dbfs - rng.uniform(0, 10)) / 20)
        sound = fft.irfft(spectrum * response.astype(np.float32)) + noise
        if rng.random() < NOISE_GATE_SHARE:
            sound = _gated(sound, noise_dbfs, rng)
        if rng.random() < PUMPING_GAIN_SHARE:
            sound = _with_pumping_gain(sound, rng)
        if rng.random() < CLIPPING_SHARE:
            sound = sound * log_uniform(1.5, 10, rng) / (np.abs(sound).max() + 1e-9)
        return sound.clip(-1, 1)
