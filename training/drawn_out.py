"""Hums and fillers from hundreds of real throats: a word's nasal or vowel, drawn out one pitch period at a time.

No vocoder is involved, so the network cannot tell these from words by anything but their being held.
"""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound, at_level
from kakerlak.language.phones import HUM
from training.augmentation import faster
from training.clips import Clip
from training.vocoder import FRAMES_A_SECOND, Voice, faded, wander

FEWEST_PERIODS = 8
FEWEST_FRAMES = 12


def _steady_frames(voice: Voice, nasal: bool) -> np.ndarray:
    """The longest run of a word's closing nasal, or of the loud part of its vowel."""
    power = voice.power
    wanted = voice.closing_murmur & (power > power.max() / 100) if nasal else power > power.max() / 5
    frames = np.flatnonzero(wanted & (voice.pitch > 0))
    return max(np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1), key=len)[2:]


def periods(sound: Sound, nasal: bool) -> list[Sound]:
    """Each is two periods long and tapered, with a pulse of the voice in the middle."""
    voice = Voice.of(sound)
    frames, hop = _steady_frames(voice, nasal), RATE // FRAMES_A_SECOND
    if len(frames) < FEWEST_FRAMES:
        return []
    sound, found = np.pad(sound, (0, RATE // 10)), []
    start = frames[0] * hop
    mark = start + int(np.abs(sound[start : start + int(RATE / voice.pitch[frames[0]])]).argmax())
    while mark < frames[-1] * hop and mark > (length := int(RATE / voice.pitch[mark // hop])):
        found.append(period := at_level(sound[mark - length : mark + length] * np.hanning(2 * length), -20))
        slack = length // 6
        mark += length - slack + int(np.correlate(sound[mark - slack : mark + 2 * length + slack], period).argmax())
    return found


def _held(pulses: list[Sound], seconds: float, swing: float, rng: Generator) -> Sound:
    """The periods in their order, each many times over, to a new tune and with a new swell."""
    steps = 100
    time = np.linspace(0, 1, steps)
    tune = rng.normal(-0.3, 0.9) * time + rng.normal(0.1, 0.6) * np.sin(np.pi * time) + 0.2 * wander(steps, 12, rng)
    tune = np.exp(swing * (tune - tune.mean()) + rng.normal(0.05, 0.1)).clip(0.7, 1.7)
    swell = np.exp(rng.uniform(0.03, 0.2) * wander(steps, 8, rng) + rng.normal(-0.4, 0.5) * time)
    usual, samples = np.median([len(pulse) / 2 for pulse in pulses]), int(seconds * RATE)
    sound, place = np.zeros(samples + RATE // 10, np.float32), 0.0
    while place < samples:
        step = int(place / samples * steps)
        pulse = pulses[int(np.clip(time[step] * len(pulses) + rng.normal(0, 0.7), 0, len(pulses) - 1))]
        start = max(0, round(place + usual - len(pulse) / 2))
        sound[start : start + len(pulse)] += swell[step] * pulse
        place += usual / tune[step]
    return sound[:samples]


def drawn_out(words: list[Clip], label: str, count: int, seed: int) -> Iterator[Clip]:
    """A third of them come from a smaller throat."""
    rng, hum = np.random.default_rng(seed), label == HUM
    throats = [pulses for word in words if len(pulses := periods(word.sound, hum)) >= FEWEST_PERIODS]
    for pulses in itertools.islice(itertools.cycle(throats), count):
        smaller = rng.uniform(1.1, 1.35) if rng.random() < 1 / 3 else 1
        seconds = smaller * np.exp(rng.uniform(np.log(0.22 if hum else 0.17), np.log(1.1)))
        sound = _held(pulses, seconds, rng.uniform(0.03, 0.5 if hum else 0.25), rng)
        if hum:  # a hum on its own is brighter than the end of a word
            sound = sound - rng.uniform(0.5, 1) * np.roll(sound, 1)
        yield Clip(faded(faster(sound, smaller), rng, 0.06 if hum else 0.03), label)
