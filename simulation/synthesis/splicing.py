"""Sounds that are cut and spliced from real words: hums, fillers, and the game's words as Danes say them."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound, at_level, trimmed
from simulation.clips import RUMBLE_HZ, Clip, faded, filtered
from simulation.draws import log_uniform, one_of
from simulation.manners import held
from simulation.recordings import Recordings
from simulation.synthesis.segments import matching, steady

# These words are little more than the vowel of porre.
VOWEL_OF_PORRE = "^[ptkbdgfsʃh]{0,2}(ɔ[ʌəɹ]?|ʌ)[ptkbdgfs]{0,2}$"
# Two parts overlap by this many samples, so that the joint does not click.
CROSSFADE_SAMPLES = 120
# The measuring recordings have no svamp or porre. Each is spliced from one of every list of parts, which name a text,
# its speaker and a cut in seconds. The cuts are model-labelled from spectrograms.
_DANE = "ktuberling_da"
OWN_WORDS = {
    "svamp": (
        [("stok", _DANE, 0.68, 0.78), ("sko", _DANE, 0.73, 0.82)],
        [("vej", _DANE, 0.73, 0.84)],
        [("champignon", _DANE, 1.0, 1.18), ("champignon", "tuxpaint_da", 0.21, 0.375)],
    ),
    "porre": (
        [("palme", _DANE, 0.95, 1.03), ("pige", _DANE, 0.52, 0.59), ("paraply", _DANE, 0.63, 0.69)],
        [("hår", _DANE, 0.98, 1.25)],
    ),
}


def _joined(parts: Sequence[Sound]) -> Sound:
    whole, seconds = np.zeros(CROSSFADE_SAMPLES, np.float32), CROSSFADE_SAMPLES / RATE
    for part in parts:
        whole = np.pad(whole, (0, len(part) - CROSSFADE_SAMPLES))
        whole[-len(part) :] += faded(part, seconds, seconds)
    return whole


def drawn_out(segments: list[Sound], real: list[Clip], longest_seconds: float, rng: Generator) -> Sound:
    """A word's nasal or vowel, or a real hum or filler, that Praat draws out. No vocoder tells these from the words."""
    sound = one_of(segments, rng) if rng.random() < 0.5 else trimmed(one_of(real, rng).sound, 15)
    sound = held(sound, max(len(sound) / RATE, log_uniform(0.22, longest_seconds, rng)), rng)
    return np.convolve(sound, np.float32([1, -rng.uniform(0, 1)]), "same")  # This brightens it.


def aspirations(datasets: list[list[Clip]]) -> list[Sound]:
    """The p that starts a word. In one that is very short or long, the start of the voice was not found."""
    starts = (sound[: steady(sound[: RATE // 3]).start] for sound in matching(datasets, "^p[ɔoʌauæɛə]"))
    return [start for start in starts if 0.035 < len(start) / RATE < 0.16]


def porre(aspirations: list[Sound], vowels: list[Sound], fillers: list[Clip], rng: Generator) -> Sound:
    """One word's aspirated p before a long open vowel. Some vowels are real fillers, so that only the p tells."""
    vowel = one_of(vowels, rng) if vowels and rng.random() < 0.65 else trimmed(one_of(fillers, rng).sound, 15)
    vowel = held(vowel[: RATE // 2], rng.uniform(0.22, 0.5), rng)
    return _joined([at_level(one_of(aspirations, rng), rng.uniform(-36, -25)), at_level(vowel, -20)])


def own_words(recordings: Recordings) -> list[Clip]:
    """The game's four words in real Danish voices, each labelled by its text."""
    by_name = {(each.text, each.speaker): each for each in recordings.of("word", "call")}

    def part(text: str, speaker: str, start: float, end: float) -> Sound:
        whole = filtered(by_name[text, speaker].whole, low=RUMBLE_HZ)
        return whole[int(start * RATE) : int(end * RATE)] / np.abs(whole).max()

    return recordings.clips("call") + [
        Clip(trimmed(_joined([part(*each) for each in parts])), text, _DANE)
        for text, choices in OWN_WORDS.items()
        for parts in itertools.product(*choices)
    ]
