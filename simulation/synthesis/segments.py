"""The steady vowels and nasals of real words, which other sounds are made from."""

import re

import numpy as np

from kakerlak.audio.sound import RATE, Sound
from simulation.clips import Clip, runs
from simulation.synthesis.world import FRAMES_A_SECOND, HERTZ, Analysis

# Hums are made from words that end in a nasal, and fillers from words whose only vowel is near that of "øh" or "æh".
NASAL_ENDING = "[mn]$"
FILLER_VOWEL = "^[bdgptkfsʃhð]{0,2}[ɛæøeəʌ]ɹ?[dtpkfbsg]*$"


def matching(datasets: list[list[Clip]], pattern: str) -> list[Sound]:
    """At most 400 of the words whose phones match, evenly from all sources."""
    found = [word.sound for words in datasets for word in words if re.search(pattern, word.label)]
    return found[:: len(found) // 400 + 1]


def steady(sound: Sound, nasal: bool = False) -> slice:
    """The longest run of samples in the loud part of a word's vowel, or in a nasal after it.

    A nasal is far softer than a vowel, and has nearly all of its power below the formants, which a closed mouth damps.
    """
    voice = Analysis.analyse(sound)
    power, murmur, formants = (voice.envelope @ band for band in (HERTZ >= 0, HERTZ < 450, abs(HERTZ - 2050) < 1450))
    is_nasal = (power > power.max() / 100) & (murmur > 25 * formants) & (np.arange(len(power)) > power.argmax())
    frames = np.flatnonzero(voice.voiced & (is_nasal if nasal else power > power.max() / 5))
    run = max(runs(frames, 1), key=len) * RATE // FRAMES_A_SECOND
    return slice(run[0], run[-1]) if len(run) else slice(0, 0)


def segments(datasets: list[list[Clip]], pattern: str) -> list[Sound]:
    parts = (sound[steady(sound, pattern == NASAL_ENDING)] for sound in matching(datasets, pattern))
    return [part for part in parts if len(part) > RATE // 12]
