"""Short steady segments of a vowel or a nasal, and how one is sustained into a long sound."""

import re

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

from kakerlak.audio.sound import Sound
from simulation.clips import Clip, faded
from simulation.draws import smooth_noise
from simulation.synthesis.world import FRAMES_A_SECOND, HERTZ, Analysis

# Hums are made from words that end in a nasal, and fillers from words whose only vowel is near that of "øh" or "æh".
NASAL_ENDING = "[mn]$"
FILLER_VOWEL = "^[bdgptkfsʃhð]{0,2}[ɛæøeəʌ]ɹ?[dtpkfbsg]*$"
# A segment lasts 35 ms, which fits inside the shortest vowel.
SEGMENT_FRAMES = 7
MIDDLE_FRAME = SEGMENT_FRAMES // 2
# A segment is taken only where the power is within this ratio, 18 dB, of the word's peak.
AUDIBLE_POWER_RATIO = 60
# The formants above the third hardly differ between vowels.
HIGH_FORMANTS_HZ = (3400, 4400, 5500, 6500, 7500)
# Each resonance of the nose lies in one of these ranges.
NASAL_RESONANCE_RANGES_HZ = ((850, 1350), (1800, 2500), (2600, 3500), (4000, 6000))
# Formants are raised by this factor at most, which is about a small child's against a man's.
LARGEST_FORMANT_FACTOR = 1.35
# A sustained sound stays between a creak and a scream.
PITCH_RANGE_HZ = (60, 1400)


def matching(words: list[Clip], pattern: str, most: int) -> list[Clip]:
    """At most so many of the words whose phones match, evenly from all sources."""
    found = [word for word in words if re.search(pattern, word.label)]
    return found[:: len(found) // most + 1]


def _steadiest(clip: Clip, nasal: bool) -> Analysis | None:
    voice = Analysis.analyse(clip.sound)
    power = voice.power
    steadily_voiced = gaussian_filter1d(voice.voiced.astype(float), MIDDLE_FRAME) > 0.95
    usable = steadily_voiced & (power > power.max() / AUDIBLE_POWER_RATIO)
    merit = np.where(usable & voice.final_nasal, voice.nasality, 0) if nasal else np.where(usable, power, 0)
    if not merit.any():
        return None
    return voice.frames((merit.argmax() - MIDDLE_FRAME + np.arange(SEGMENT_FRAMES)).clip(0, voice.frame_count - 1))


def real_segments(words: list[Clip], nasal: bool) -> list[Analysis]:
    """Take a segment from each word's final nasal, or from the peak of its vowel, where it has one."""
    segments = (_steadiest(word, nasal) for word in matching(words, NASAL_ENDING if nasal else FILLER_VOWEL, 250))
    return [segment for segment in segments if segment is not None]


def _constant(pitch_hz: float, envelope: np.ndarray, aperiodicity: np.ndarray) -> Analysis:
    rows = (SEGMENT_FRAMES, 1)
    return Analysis(np.full(SEGMENT_FRAMES, pitch_hz), np.tile(envelope, rows), np.tile(aperiodicity, rows))


def formant_vowel(rng: Generator) -> Analysis:
    """Make a vowel between ø, æ and schwa from its formants, since few recordings have the rounded ones."""
    first_hz, second_hz = rng.uniform(310, 680), rng.uniform(1300, 2100)
    envelope = (1 + (HERTZ / 150) ** 2) ** -rng.uniform(0.6, 1.1)  # the tilt of the glottal source
    third_hz = second_hz + rng.uniform(500, 900)
    for number, centre_hz in enumerate((first_hz, second_hz, third_hz, *HIGH_FORMANTS_HZ)):
        bandwidth_hz = rng.uniform(60, 140) * (1 + number / 2)
        envelope = envelope * centre_hz**4 / ((centre_hz**2 - HERTZ**2) ** 2 + (bandwidth_hz * HERTZ) ** 2)
    noise_floor = envelope.max() * 10 ** rng.uniform(-6.5, -4.5)
    envelope = envelope + noise_floor
    aperiodicity = (HERTZ / HERTZ[-1]) ** rng.uniform(1, 3)
    return _constant(125.0, envelope / envelope.max(), aperiodicity.clip(0.001))


def formant_nasal(rng: Generator) -> Analysis:
    """Make a nasal from its strong low murmur, and the weaker resonances above it."""
    murmur_hz = rng.uniform(230, 400)
    envelope = 1 / (1 + (HERTZ / murmur_hz) ** 6)
    first_resonance_db = rng.uniform(-32, -9)
    for number, range_hz in enumerate(NASAL_RESONANCE_RANGES_HZ):
        level_db = first_resonance_db - 5 * number + rng.normal(0, 4)
        centre_hz, bandwidth_hz = rng.uniform(*range_hz), rng.uniform(100, 350)
        envelope = envelope + 10 ** (level_db / 10) / (1 + ((HERTZ - centre_hz) / bandwidth_hz) ** 2) ** 1.5
    return _constant(140.0, envelope, (HERTZ / HERTZ[-1]).clip(0.03) ** 2)


def sustained(segment: Analysis, seconds: float, pitch_hz: float, intonation: float, rng: Generator) -> Analysis:
    """Hold a segment at a new pitch. `intonation` scales how far the logarithm of the pitch moves."""
    frames = int(seconds * FRAMES_A_SECOND)
    indices = (MIDDLE_FRAME + 1.5 * smooth_noise(frames, 8, rng)).round().clip(0, SEGMENT_FRAMES - 1).astype(int)
    formant_factor = (pitch_hz / max(segment.pitch[MIDDLE_FRAME], 70)) ** rng.uniform(0.1, 0.3)
    voice = segment.frames(indices).with_formants_raised(min(LARGEST_FORMANT_FACTOR, formant_factor))
    time = np.linspace(0, 1, frames)
    slope, arch = rng.normal(-0.4, 0.8), rng.normal(0.2, 0.7)
    contour = slope * time + arch * np.sin(np.pi * time) + 0.2 * smooth_noise(frames, 20, rng)
    jitter = rng.uniform(0.002, 0.015) * smooth_noise(frames, 1.5, rng)
    envelope = gaussian_filter1d(voice.envelope / voice.power[:, None], 2, axis=0)
    log_power = rng.uniform(0.1, 0.6) * smooth_noise(frames, 14, rng) + rng.normal(-0.6, 1) * time
    envelope *= np.exp(log_power)[:, None]
    pitch = (pitch_hz * np.exp(intonation * contour + jitter)).clip(*PITCH_RANGE_HZ)
    return Analysis(pitch, envelope, voice.aperiodicity)


def spoken(sound: Sound, rng: Generator, longest_attack_seconds: float = 0.08) -> Sound:
    """Give a sustained sound a random attack and release."""
    return faded(sound, rng.uniform(0.005, longest_attack_seconds), rng.uniform(0.03, 0.2))
