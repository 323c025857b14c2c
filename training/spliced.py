"""Porre as Danes say it, spliced from real voices: an aspirated p, and then one long open vowel with no r."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound, at_level, trimmed
from training.clips import Clip
from training.vocoder import FRAMES_A_SECOND, Voice

# Words that start with an aspirated p before a back or open vowel.
P_WORDS = "^p[ɔoʌau]"
# Words that are no more than an unvoiced consonant and the vowel of porre.
VOWEL_WORDS = "^[ptkbdgfsʃh]?ɔ[ʌə]?$"
# An aspiration is between these lengths. Outside them, the start of the voice was found in the wrong place.
ASPIRATION_SECONDS = (0.03, 0.16)
# The two parts overlap by this many samples, so that the joint does not click.
CROSSFADE_SAMPLES = 120


def _voice_onset(sound: Sound) -> int:
    """The first sample at which the sound is both voiced and loud."""
    voice = Voice.of(sound)
    voiced = (voice.pitch > 0) & (voice.power > voice.power.max() / 12)
    return int(voiced.argmax()) * RATE // FRAMES_A_SECOND


def _lengthened(vowel: Sound, rng: Generator) -> Sound:
    """The vowel at the length of a long Danish one. One that is long enough already is left as it is."""
    seconds = rng.uniform(0.24, 0.5)
    if len(vowel) >= seconds * RATE:
        return vowel
    voice = Voice.of(vowel)
    frames = np.linspace(0, len(voice.pitch) - 1, int(seconds * FRAMES_A_SECOND))
    return voice.frames(frames.round().astype(int)).sound()


def porre(words: list[Clip], count: int, seed: int) -> Iterator[Clip]:
    rng = np.random.default_rng(seed)
    starts = [word.sound[: _voice_onset(word.sound[:RATE])] for word in words if re.search(P_WORDS, word.label)]
    shortest, longest = ASPIRATION_SECONDS
    starts = [start for start in starts if shortest < len(start) / RATE < longest]
    vowels = [trimmed(word.sound[_voice_onset(word.sound) :]) for word in words if re.search(VOWEL_WORDS, word.label)]
    vowels = [vowel for vowel in vowels if len(vowel) > RATE // 8]
    fade = np.linspace(0, 1, CROSSFADE_SAMPLES, dtype=np.float32)
    for _ in range(count):
        start = at_level(starts[rng.integers(len(starts))], rng.uniform(-38, -26))
        vowel = at_level(_lengthened(vowels[rng.integers(len(vowels))], rng), -20)
        joint = start[-CROSSFADE_SAMPLES:] * fade[::-1] + vowel[:CROSSFADE_SAMPLES] * fade
        yield Clip(np.concatenate([start[:-CROSSFADE_SAMPLES], joint, vowel[CROSSFADE_SAMPLES:]]), "pɔ")
