"""Hums and fillers in hundreds of real voices: a word's nasal or vowel, drawn out by pitch-synchronous overlap-add.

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
from training.draws import log_uniform, smooth_noise
from training.synthesis.segments import faded
from training.synthesis.world import FRAME_SAMPLES, Voice

# A word is used only if its nasal or vowel is steady for 60 ms.
FEWEST_FRAMES = 12
# It must also give this many pitch periods, or the repeats would sound like a buzzer.
FEWEST_GRAINS = 8
# A nasal counts while its power is within this ratio, 20 dB, of the word's peak.
NASAL_POWER_RATIO = 100
# A vowel counts while its power is within this ratio, 7 dB, of the word's peak.
VOWEL_POWER_RATIO = 5
# The first 10 ms of a steady part are left out, as the sound before it still shows in them.
TRANSITION_FRAMES = 2
# A buffer gets 0.1 s extra, so that a grain at its very end fits.
SPARE_SAMPLES = RATE // 10
# The contours of pitch and loudness have this many points, whatever the sound's length.
CONTOUR_POINTS = 100
# This share of the sounds is sped up into a child's voice.
CHILD_SHARE = 1 / 3


def _steady_frames(voice: Voice, nasal: bool) -> np.ndarray:
    """Find the longest run of frames in a word's final nasal, or in the loud part of its vowel."""
    power = voice.power
    if nasal:
        wanted = voice.final_nasal & (power > power.max() / NASAL_POWER_RATIO)
    else:
        wanted = power > power.max() / VOWEL_POWER_RATIO
    frames = np.flatnonzero(wanted & voice.voiced)
    runs = np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1)
    return max(runs, key=len)[TRANSITION_FRAMES:]


def _grains(sound: Sound, nasal: bool) -> list[Sound]:
    """Cut the steady part into grains. Each is two periods long and tapered, with a glottal pulse in its middle."""
    voice = Voice.analyse(sound)
    frames = _steady_frames(voice, nasal)
    if len(frames) < FEWEST_FRAMES:
        return []
    sound, grains = np.pad(sound, (0, SPARE_SAMPLES)), []
    start = frames[0] * FRAME_SAMPLES
    pitch_mark = start + int(np.abs(sound[start : start + int(RATE / voice.pitch[frames[0]])]).argmax())
    while pitch_mark < frames[-1] * FRAME_SAMPLES:
        period = int(RATE / voice.pitch[pitch_mark // FRAME_SAMPLES])
        if pitch_mark <= period:
            break
        grains.append(at_level(sound[pitch_mark - period : pitch_mark + period] * np.hanning(2 * period), -20))
        slack = period // 6  # the next mark is where the grain fits best, about one period on
        fit = np.correlate(sound[pitch_mark - slack : pitch_mark + 2 * period + slack], grains[-1])
        pitch_mark += period - slack + int(fit.argmax())
    return grains


def _overlap_added(grains: list[Sound], seconds: float, intonation: float, rng: Generator) -> Sound:
    """Add up the grains in their order, each many times over, with new contours of pitch and loudness."""
    time = np.linspace(0, 1, CONTOUR_POINTS)
    slope, arch = rng.normal(-0.3, 0.9), rng.normal(0.1, 0.6)
    contour = slope * time + arch * np.sin(np.pi * time) + 0.2 * smooth_noise(CONTOUR_POINTS, 12, rng)
    pitch_factor = np.exp(intonation * (contour - contour.mean()) + rng.normal(0.05, 0.1)).clip(0.7, 1.7)
    gain = np.exp(rng.uniform(0.03, 0.2) * smooth_noise(CONTOUR_POINTS, 8, rng) + rng.normal(-0.4, 0.5) * time)
    median_period, samples = np.median([len(grain) / 2 for grain in grains]), int(seconds * RATE)
    sound, position = np.zeros(samples + SPARE_SAMPLES, np.float32), 0.0
    while position < samples:
        point = int(position / samples * CONTOUR_POINTS)
        grain = grains[int(np.clip(time[point] * len(grains) + rng.normal(0, 0.7), 0, len(grains) - 1))]
        start = max(0, round(position + median_period - len(grain) / 2))
        sound[start : start + len(grain)] += gain[point] * grain
        position += median_period / pitch_factor[point]
    return sound[:samples]


def drawn_out(words: list[Clip], label: str, count: int, seed: int) -> Iterator[Clip]:
    """Make hums from the words' final nasals, or fillers from their vowels, as the label says."""
    rng, is_hum = np.random.default_rng(seed), label == HUM
    grains_of_words = (_grains(word.sound, nasal=is_hum) for word in words)
    usable = [grains for grains in grains_of_words if len(grains) >= FEWEST_GRAINS]
    for grains in itertools.islice(itertools.cycle(usable), count):
        speed = rng.uniform(1.1, 1.35) if rng.random() < CHILD_SHARE else 1
        seconds = speed * log_uniform(0.22 if is_hum else 0.17, 1.1, rng)
        intonation = rng.uniform(0.03, 0.5 if is_hum else 0.25)
        sound = _overlap_added(grains, seconds, intonation, rng)
        if is_hum:
            pre_emphasis = rng.uniform(0.5, 1)  # a hum on its own is brighter than the end of a word
            sound = sound - pre_emphasis * np.roll(sound, 1)
        yield Clip(faded(faster(sound, speed), rng, longest_attack_seconds=0.06 if is_hum else 0.03), label)
