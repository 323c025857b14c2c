"""Sounds that are cut and spliced from real words: hums, fillers, and the game's words as Danes say them."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from kakerlak.audio.sound import RATE, Sound, at_level, trimmed
from kakerlak.language.phones import FILLER, HUM
from simulation.clips import RUMBLE_HZ, Clip, faded, filtered, runs
from simulation.draws import log_uniform, one_of
from simulation.manners import held
from simulation.recordings import Recordings
from simulation.synthesis.segments import FILLER_VOWEL, NASAL_ENDING, matching
from simulation.synthesis.world import FRAME_SAMPLES, Analysis

# A nasal counts while its power is within this ratio, 20 dB, of the word's peak, and a vowel within that one, 7 dB.
NASAL_POWER_RATIO = 100
VOWEL_POWER_RATIO = 5
# A nasal or a vowel is used if it is steady for this long.
SHORTEST_SAMPLES = RATE // 12
# These phones start with an aspirated p, and those are little more than the vowel of porre.
P_WORDS = "^p[ɔoʌauæɛə]"
VOWEL_WORDS = "^[ptkbdgfsʃh]{0,2}(ɔ[ʌəɹ]?|ʌ)[ptkbdgfs]{0,2}$"
# An aspiration is between these lengths. Outside them, the start of the voice was found in the wrong place.
ASPIRATION_SECONDS = (0.035, 0.16)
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


def _steady(sound: Sound, nasal: bool) -> slice:
    """The longest run of samples in a word's final nasal, or in the loud part of its vowel."""
    voice = Analysis.analyse(sound)
    loud = voice.voiced & (voice.power > voice.power.max() / (NASAL_POWER_RATIO if nasal else VOWEL_POWER_RATIO))
    run = max(runs(np.flatnonzero(loud & voice.final_nasal if nasal else loud), 1), key=len) * FRAME_SAMPLES
    return slice(run[0], run[-1]) if len(run) else slice(0, 0)


def _steady_parts(words: list[Clip], pattern: str, nasal: bool = False) -> list[Sound]:
    parts = (word.sound[_steady(word.sound, nasal)] for word in matching(words, pattern, 500))
    return [part for part in parts if len(part) > SHORTEST_SAMPLES]


def drawn_out(words: list[Clip], label: str, count: int) -> Iterator[Clip]:
    """Hums from the words' final nasals, or fillers from their vowels. No vocoder tells these from the words."""
    rng, parts = (
        np.random.default_rng(count),
        _steady_parts(words, NASAL_ENDING if label == HUM else FILLER_VOWEL, label == HUM),
    )
    for _ in range(count):
        sound = held(
            one_of(parts, rng), log_uniform(0.22, 1 if label == FILLER else rng.choice([1.1, 1.1, 3.5]), rng), rng
        )
        brightness = rng.uniform(0.5, 1) * (label == HUM)  # A hum on its own is brighter than the end of a word.
        yield Clip(np.convolve(sound, np.float32([1, -brightness]), "same"), label)


def porre(datasets: list[list[Clip]], fillers: list[Clip], count: int) -> Iterator[Clip]:
    """One word's aspirated p before a long open vowel. Some vowels are real fillers, so that only the p tells."""
    rng, (shortest, longest) = np.random.default_rng(count), ASPIRATION_SECONDS
    words = [word for dataset in datasets for word in dataset]
    starts = (
        word.sound[: _steady(word.sound[: RATE // 3], nasal=False).start] for word in matching(words, P_WORDS, 400)
    )
    starts, vowels = (
        [start for start in starts if shortest < len(start) / RATE < longest],
        _steady_parts(words, VOWEL_WORDS),
    )
    for _ in range(count):
        vowel = one_of(vowels, rng) if rng.random() < 0.65 else trimmed(one_of(fillers, rng).sound, 15)
        vowel = held(vowel[: RATE // 2], rng.uniform(0.22, 0.5), rng)
        yield Clip(_joined([at_level(one_of(starts, rng), rng.uniform(-36, -25)), at_level(vowel, -20)]), "pɔ")


def own_words(recordings: Recordings) -> list[Clip]:
    """The game's four words in real Danish voices, each labelled by its text."""
    by_name = {(each.text, each.speaker): each for each in recordings.of("word", "call")}

    def part(text: str, speaker: str, start: float, end: float) -> Sound:
        whole = filtered(by_name[text, speaker].whole, low=RUMBLE_HZ)
        return whole[int(start * RATE) : int(end * RATE)] / np.abs(whole).max()

    return [each.clip for each in recordings.of("call")] + [
        Clip(trimmed(_joined([part(*each) for each in parts])), text, _DANE)
        for text, choices in OWN_WORDS.items()
        for parts in itertools.product(*choices)
    ]
