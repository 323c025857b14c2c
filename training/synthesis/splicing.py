"""Sounds that are cut and spliced from real words: short fillers, and porre as Danes say it."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound, at_level, trimmed
from kakerlak.language.phones import FILLER
from training.clips import Clip
from training.draws import one_of
from training.synthesis.world import FRAME_SAMPLES, FRAMES_A_SECOND, Voice

# These labels are one consonant and the vowel of a filler, such as "bø" and "te".
FILLER_SYLLABLES = "[ptkbdgfsʃh][ɛeøæə]"
# A Hann window of this many samples passes a vowel, which is below 1 kHz, and stops a hiss.
LOW_PASS_SAMPLES = 17
# The vowel starts where the power under 1 kHz comes within this ratio, 7 dB, of its peak.
VOWEL_POWER_RATIO = 5
# Power is measured over 10 ms, and a cut vowel fades in over as long.
WINDOW_SAMPLES = RATE // 100
# The first 20 ms of a vowel are cut off too, since the consonant still shows in them.
TRANSITION_SAMPLES = RATE // 50
# A vowel of 0.2 s or less is no hesitation.
SHORTEST_FILLER_SAMPLES = RATE // 5

# These labels start with an aspirated p before a back or open vowel.
P_WORDS = "^p[ɔoʌau]"
# These labels are no more than an unvoiced consonant and the vowel of porre.
VOWEL_WORDS = "^[ptkbdgfsʃh]?ɔ[ʌə]?$"
# The voice starts at the first voiced frame within this ratio of power, 11 dB, of the peak.
ONSET_POWER_RATIO = 12
# An aspiration is between these lengths. Outside them, the start of the voice was found in the wrong place.
ASPIRATION_SECONDS = (0.03, 0.16)
# A vowel of 125 ms or less would have to be stretched too far.
SHORTEST_VOWEL_SAMPLES = RATE // 8
# The two parts overlap by this many samples, so that the joint does not click.
CROSSFADE_SAMPLES = 120


def bare_vowels(syllables: list[Clip]) -> Iterator[Clip]:
    """Make short fillers in real voices, by cutting the consonant off each syllable that has a filler's vowel."""
    for clip in syllables:
        if re.fullmatch(FILLER_SYLLABLES, clip.label):
            low = np.convolve(clip.sound, np.hanning(LOW_PASS_SAMPLES), "same")
            power = np.convolve(np.square(low), np.ones(WINDOW_SAMPLES), "same")
            onset = np.argmax(power > power.max() / VOWEL_POWER_RATIO)
            vowel = trimmed(clip.sound[onset + TRANSITION_SAMPLES :], within_db=25)
            if len(vowel) > SHORTEST_FILLER_SAMPLES:
                yield Clip(vowel * np.minimum(1, np.arange(len(vowel), dtype=np.float32) / WINDOW_SAMPLES), FILLER)


def _voice_onset(sound: Sound) -> int:
    """Find the first sample at which the sound is both voiced and loud."""
    voice = Voice.analyse(sound)
    loud = voice.power > voice.power.max() / ONSET_POWER_RATIO
    return int((voice.voiced & loud).argmax()) * FRAME_SAMPLES


def _lengthened(vowel: Sound, rng: Generator) -> Sound:
    """Stretch the vowel to the length of a long Danish one. One that is long enough already is left as it is."""
    seconds = rng.uniform(0.24, 0.5)
    if len(vowel) >= seconds * RATE:
        return vowel
    voice = Voice.analyse(vowel)
    frames = np.linspace(0, voice.frame_count - 1, int(seconds * FRAMES_A_SECOND))
    return voice.frames(frames.round().astype(int)).synthesise()


def porre(words: list[Clip], count: int, seed: int) -> Iterator[Clip]:
    """Splice one word's aspirated p onto another's long open vowel. Danes say no r in porre."""
    rng = np.random.default_rng(seed)
    starts = [word.sound[: _voice_onset(word.sound[:RATE])] for word in words if re.search(P_WORDS, word.label)]
    shortest, longest = ASPIRATION_SECONDS
    starts = [start for start in starts if shortest < len(start) / RATE < longest]
    vowels = [trimmed(word.sound[_voice_onset(word.sound) :]) for word in words if re.search(VOWEL_WORDS, word.label)]
    vowels = [vowel for vowel in vowels if len(vowel) > SHORTEST_VOWEL_SAMPLES]
    fade = np.linspace(0, 1, CROSSFADE_SAMPLES, dtype=np.float32)
    for _ in range(count):
        start = at_level(one_of(starts, rng), level_dbfs=rng.uniform(-38, -26))
        vowel = at_level(_lengthened(one_of(vowels, rng), rng), level_dbfs=-20)
        joint = start[-CROSSFADE_SAMPLES:] * fade[::-1] + vowel[:CROSSFADE_SAMPLES] * fade
        yield Clip(np.concatenate([start[:-CROSSFADE_SAMPLES], joint, vowel[CROSSFADE_SAMPLES:]]), "pɔ")
