"""Slurps, and the noises that are nearest to them, from filtered noise: only seven real slurps may be trained on."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from scipy import signal
from scipy.ndimage import gaussian_filter1d

from kakerlak.audio.sound import RATE, Sound, at_level
from kakerlak.language.phones import SLURP
from training.clips import Clip
from training.vocoder import wander

WINDOW, HOP = 256, 64
HERTZ = np.linspace(0, RATE / 2, WINDOW // 2 + 1)[:, None]


def _between(low: float, high: float, rng: Generator) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def _peak(centre: np.ndarray | float, width: float) -> np.ndarray:
    return (1 + ((HERTZ - centre) / width) ** 2 / 2) ** -1.7


def _above(hertz: np.ndarray | float, steepness: float) -> np.ndarray:
    return 1 / (1 + (hertz / (HERTZ + 1)) ** steepness)


def _filtered(source: np.ndarray, power: np.ndarray) -> np.ndarray:
    """`power` has a row for each band, and one column or one for every hop."""
    spectrum = signal.stft(source, nperseg=WINDOW, noverlap=WINDOW - HOP)[2]
    columns = np.linspace(0, power.shape[1] - 1, spectrum.shape[1]).astype(int)
    return np.asarray(signal.istft(spectrum * np.sqrt(power[:, columns]), nperseg=WINDOW, noverlap=WINDOW - HOP)[1])


def _bubbling(samples: int, per_second: float, depth: float, rng: Generator) -> np.ndarray:
    """Rushing air, broken up by spit at an uneven rate."""
    gaps = rng.gamma(shape := _between(1, 12, rng), RATE / per_second / shape, int(3 * per_second) + 20)
    pops = np.zeros(samples)
    places = np.cumsum(gaps).astype(int)
    pops[places[places < samples]] = rng.lognormal(0, rng.uniform(0.2, 0.8), (places < samples).sum())
    strength = signal.lfilter([1], [1, -np.exp(-1 / _between(12, 90, rng))], pops)
    return rng.standard_normal(samples) * (1 - depth + depth * strength / (strength.mean() + 1e-6))


def _shaped(sound: np.ndarray, rise: float, fall: float, slope_db: float) -> Sound:
    time = np.arange(len(sound)) / RATE
    envelope = (time / rise).clip(0, 1) * (time[::-1] / fall).clip(0, 1) * 10 ** (slope_db * time / time[-1] / 20)
    return at_level(sound * envelope, -20)


def _texture(real: list[Clip], samples: int, rng: Generator) -> np.ndarray:
    """The grain of a real noise, without its colour or its rise and fall."""
    sound = real[rng.integers(7 if rng.random() < 0.4 else len(real))].sound
    sound = np.resize(sound[rng.integers(max(1, len(sound) - samples)) :], samples) + rng.normal(0, 1e-4, samples)
    power = np.abs(signal.stft(sound, nperseg=WINDOW, noverlap=WINDOW - HOP)[2]) ** 2
    power /= (colour := power.mean(axis=1, keepdims=True))
    return _filtered(sound, 1 / (colour * gaussian_filter1d(power.mean(axis=0), rng.uniform(1, 5))))[:samples]


def _sucked_air(real: list[Clip], rng: Generator) -> Sound:
    """Air drawn in past a wet tongue. The mouth's resonance glides, most often down as the lips close."""
    seconds = _between(0.14, 0.9, rng)
    time = np.linspace(0, 1, frames := int(seconds * RATE / HOP))
    start = _between(1600, 5200, rng)
    end = start * (rng.uniform(0.25, 0.7) if rng.random() < 0.7 else rng.uniform(0.75, 1.5))
    main = (start + (max(end, 750) - start) * time ** _between(0.7, 5, rng)) * np.exp(0.05 * wander(frames, 8, rng))
    power = _peak(main, _between(120, 900, rng)) * 10 ** (rng.uniform(-0.3, 1.2) * time**2)
    power += _peak(main + rng.uniform(900, 2600), _between(200, 800, rng)) * _between(0.02, 0.8, rng)
    high = _peak(rng.uniform(5000, 7400) * (main / start) ** rng.uniform(0, 0.4), _between(300, 1200, rng))
    power += high * _between(0.08, 2.5, rng) * 10 ** (-rng.uniform(0, 1.5) * time**2) + _between(0.005, 0.25, rng)
    power *= _above(main * rng.uniform(0.3, 0.8), rng.uniform(2, 6)) + _between(0.003, 0.5, rng)
    power += (
        _peak(_between(150, 900, rng), _between(200, 700, rng))
        * _between(0.01, 1.5, rng)
        * 10 ** (rng.uniform(-0.5, 0.8) * time)
    )
    power *= np.exp(rng.uniform(0.2, 0.8) * wander(frames, rng.uniform(2, 10), rng))
    source = _bubbling(int(seconds * RATE), _between(45, 260, rng), _between(0.03, 0.4, rng), rng)
    if rng.random() < 0.45:
        source = _texture(real, len(source), rng)
    if rng.random() < 0.4:  # the tongue lets go
        at = int(len(source) * rng.uniform(0.6, 0.92))
        source[at : at + 200] *= rng.uniform(1.5, 4)
    return _shaped(_filtered(source, power), seconds * rng.uniform(0.05, 0.5), rng.uniform(0.01, 0.07), 0)


def _sipped(rng: Generator) -> Sound:
    """From a cup or a straw: steady resonances, and hard bubbling."""
    seconds = _between(0.4, 1.6, rng)
    power = sum(_peak(_between(350, 7500, rng), _between(100, 700, rng)) * _between(0.05, 1, rng) for _ in range(6))
    power = (power + _between(0.01, 0.2, rng)) * _above(_between(150, 900, rng), 4)
    source = _bubbling(int(seconds * RATE), _between(30, 140, rng), rng.uniform(0.1, 0.5), rng)
    return _shaped(_filtered(source, power), rng.uniform(0.03, 0.3), rng.uniform(0.02, 0.1), rng.uniform(-4, 10))


def _repeated(sounds: list[Sound], gap: float, rng: Generator) -> Sound:
    pauses = [0, *(gap * RATE * rng.uniform(0.6, 1.4, len(sounds) - 1)).astype(int)]
    return np.concatenate([np.pad(sound, (pause, 0)) for sound, pause in zip(sounds, pauses, strict=True)])


def slurps(real: list[Clip], count: int, seed: int) -> Iterator[Clip]:
    """`real` has the seven real slurps first, and then other noises."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        sounds = [_sucked_air(real, rng) if rng.random() < 0.75 else _sipped(rng)]
        while rng.random() < 0.25 and sum(map(len, sounds)) < RATE * 0.7:
            sounds.append(_sucked_air(real, rng))
        yield Clip(_repeated(sounds, 0.06, rng), SLURP)


def varied_slurps(real: list[Clip], count: int, seed: int) -> Iterator[Clip]:
    """Short parts of the real slurps, at a pitch that glides, as a mouth makes them where there is no cup."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        sound = real[rng.integers(len(real))].sound
        seconds = _between(0.2, 0.9, rng)
        pace = np.geomspace(_between(0.7, 1.7, rng), _between(0.6, 1.4, rng), int(seconds * RATE))
        places = np.cumsum(pace)
        starts = rng.integers(max(1, len(sound) - int(places[-1])), size=4)
        parts = [np.interp(start + places, np.arange(len(sound)), sound, right=0) for start in starts]
        loudest = max(parts, key=lambda part: float(np.abs(part).mean()))
        if rng.random() < 0.3:
            loudest = loudest[::-1]
        yield Clip(_shaped(loudest, seconds * rng.uniform(0.05, 0.4), rng.uniform(0.01, 0.08), 0), SLURP)


def _clicks(rng: Generator) -> Sound:
    """Tongues, lips, teeth and chips."""
    centres = [_between(300, 6500, rng) for _ in range(rng.integers(1, 4))]
    ring, gap = _between(25, 400, rng), _between(0.04, 0.35, rng)
    clicks = []
    for _ in range(rng.integers(1, int(1.3 / (gap + 0.05)) + 2)):
        power = sum(_peak(centre * rng.uniform(0.9, 1.1), _between(40, 900, rng)) for centre in centres) + HERTZ * 0
        click = _filtered(rng.standard_normal(900) * np.exp(-np.arange(900) / ring), power)
        clicks.append(at_level(click, rng.uniform(-28, -20)))
    return _repeated(clicks, gap, rng)


def _rush(rng: Generator) -> Sound:
    """Dry, even air: a hiss, a hush, a breath, a blown nose, a sneeze or a sliding card."""
    seconds, kind = _between(0.15, 1.2, rng), rng.integers(4)
    if kind == 0:
        power = _above(edge := _between(2500, 6500, rng), 12) * (_peak(edge * 1.2, _between(500, 3000, rng)) + 0.05)
    else:
        power = sum(
            _peak(_between(200, 5000 if kind == 2 else 2200, rng), _between(150, 1500, rng)) * _between(0.1, 1, rng)
            for _ in range(4)
        )
        power = (power + _between(0.01, 0.5, rng)) / (1 + HERTZ / 800) ** rng.uniform(0, 2)
    source = rng.standard_normal(int(seconds * RATE))
    if kind == 1:  # a nose honks
        pitch = _between(150, 600, rng) * np.exp(0.1 * wander(len(source) // 80 + 1, 6, rng)).repeat(80)[: len(source)]
        source += signal.sawtooth(2 * np.pi * np.cumsum(pitch) / RATE) * rng.uniform(0, 6)
    sudden = kind == 2
    rise, slope = (0.01, rng.uniform(-35, -12)) if sudden else (seconds * rng.uniform(0.1, 0.5), rng.uniform(-10, 3))
    rush = _shaped(_filtered(source, power), rise, seconds * rng.uniform(0.2, 0.5), slope)
    return _repeated([rush] * (rng.integers(1, 4) if seconds < 0.4 else 1), 0.12, rng)


def clatter(count: int, seed: int) -> Iterator[Clip]:
    rng = np.random.default_rng(seed)
    for _ in range(count):
        yield Clip(_clicks(rng) if rng.random() < 0.45 else _rush(rng), "")
