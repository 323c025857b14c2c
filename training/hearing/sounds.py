"""The sounds that simulated turns are made of: real ones from the data folder, and others that are made from those.

Each dataset is built once, in a few minutes.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from benchmarks.recordings import RUMBLE_HZ, filtered
from kakerlak.audio import chimes
from kakerlak.audio.sound import RATE, Sound, trimmed
from kakerlak.language.phones import FILLER, HUM, plain, transcribe
from training.augmentation import faster
from training.clips import NOISE_LABEL, Clip, ClipStore, read
from training.datasets import Builders, recorded_sounds
from training.draws import one_of
from training.hearing import words
from training.hearing.manners import Manner, Throat, in_manner, revoiced, spoken_alone
from training.hearing.words import ALIGNED_SOURCE, rows, word
from training.real import debian, transcription
from training.synthesis import splicing
from training.synthesis.clatter import clatter
from training.synthesis.held_sounds import fillers, hums
from training.synthesis.outbursts import outbursts
from training.synthesis.psola import drawn_out
from training.synthesis.segments import real_segments
from training.synthesis.slurps import synthetic_slurps, varied_slurps

SENTENCE_SOURCES = ("kerstin-de", "asterisk-sv", "asterisk-da-untranscribed", "danspeech-da-untranscribed", "fleurs")
# Hums are made from words that end in a nasal, and fillers from words whose only vowel is near that of "øh" or "æh".
NASAL_ENDING = "[mn]$"
FILLER_VOWEL = "^[bdgptkfsʃhð]{0,2}[ɛæøeəʌ]ɹ?[dtpkfbsg]*$"
# The first two of these sound while the referee listens, and so come more often.
CHIMES = (
    *(chimes.CARD, chimes.UNSURE) * 3,
    *(chimes.YOUR_TURN, chimes.RIGHT, chimes.FAULT, chimes.GO, chimes.LAST_CARD, chimes.WIN, chimes.TICK),
    *map(chimes.take_pile, (1, 5, 9, chimes.MOST_PILE_NOTES)),
)


def _talk(data: Path, share: float) -> Iterator[Clip]:
    for source in (*SENTENCE_SOURCES, ALIGNED_SOURCE):
        for row in rows(data / source, share / 5 if source == ALIGNED_SOURCE else share):
            sound = trimmed(filtered(read(data / source / row["path"]), low=RUMBLE_HZ))
            if len(sound) > RATE:
                yield Clip(sound[: 5 * RATE], "")


def _in_other_voices(clips: Sequence[Clip], count: int, seed: int) -> Iterator[Clip]:
    """Hums, fillers and outbursts go through the same means as the words, at any pitch."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        clip, throat = one_of(clips, rng), Throat(rng.uniform(110, 340), rng.uniform(0.95, 1.25))
        yield Clip(revoiced(clip.sound, throat, rng), clip.label)


def _cut_vowel(sound: Sound, rng: Generator) -> Sound:
    """The loud part of a word of one syllable, without its consonants."""
    low = filtered(sound, high=1200)
    power = np.convolve(np.square(low), np.hanning(RATE // 25), "same")
    loud = np.flatnonzero(power > power.max() / rng.uniform(2.5, 5))
    return sound[loud[0] + RATE // 40 : loud[-1]]


def _cut_fillers(clips: Sequence[Clip], held: Sequence[Clip], nasals: Sequence[Clip], count: int) -> Iterator[Clip]:
    """Real vowels, cut from words and drawn out, or cut from held ones. Some close into a hum, as "øhm" does."""
    rng = np.random.default_rng(0)
    vowels = [vowel for each in clips if len(vowel := _cut_vowel(each.sound, rng)) > RATE // 10]
    for _ in range(count):
        if vowels and rng.random() < 0.7:
            sound = one_of(vowels, rng)
            sound = in_manner(sound, Manner.DRAWLED, rng) if rng.random() < 0.8 or len(sound) < RATE // 5 else sound
        else:
            sound = faster(one_of(held, rng).sound, rng.uniform(0.8, 1.1))[: int(rng.uniform(0.25, 1) * RATE)]
        time = np.arange(len(sound), dtype=np.float32) / RATE
        sound = (
            sound * (time / rng.uniform(0.005, 0.04)).clip(max=1) * (time[::-1] / rng.uniform(0.03, 0.15)).clip(max=1)
        )
        if rng.random() < 0.2:
            throat = Throat(rng.uniform(100, 300), 1)
            vowel, nasal = revoiced(sound, throat, rng), revoiced(one_of(nasals, rng).sound, throat, rng)
            nasal = nasal[-int(rng.uniform(0.15, 0.45) * RATE) :] * rng.uniform(0.3, 0.8) * vowel.std() / nasal.std()
            sound = np.concatenate([vowel[: -RATE // 25], nasal])
        yield Clip(sound, FILLER)


def _short_fillers(clips: Sequence[Clip], held: Sequence[Clip], count: int) -> Iterator[Clip]:
    """An "øh" that is no longer than a word, and that only its one steady vowel tells from a word."""
    rng = np.random.default_rng(0)
    vowels = [vowel for each in clips if len(vowel := _cut_vowel(each.sound, rng)) > RATE // 9]
    for _ in range(count):
        is_cut = vowels and rng.random() < 0.55
        sound = spoken_alone(one_of(vowels, rng) if is_cut else one_of(held, rng).sound[: RATE // 2], rng)
        throat = Throat(rng.uniform(110, 340), rng.uniform(0.95, 1.25))
        yield Clip(revoiced(sound, throat, rng) if rng.random() < 0.6 else sound, FILLER)


def builders(store: ClipStore, data: Path, packages: Path, model: Path, scale: float) -> Builders:
    """`packages` has the files of the Debian packages. `scale` is 1 for the shipped weights, and less for a trial."""
    load = cache(store.load)

    def many(count: int) -> int:
        return max(20, round(count * scale))

    @cache
    def with_phones(pattern: str, most: int) -> list[Clip]:
        clips = load("words-recorded") + load("words-aligned")
        texts = {text for each in clips if (text := each.label.split("\t")[0]).isascii()}
        phones = {text: plain(transcribe(text, "en-us")) for text in texts}
        found = [Clip(each.sound, phones.get(each.label.split("\t")[0], "")) for each in clips]
        found = [each for each in found if re.search(pattern, each.label)]
        return found[:: len(found) // most + 1] + 3 * [
            each for each in load("syllables") if re.search(pattern, each.label)
        ]

    nasals = cache(lambda: real_segments(with_phones(NASAL_ENDING, 400), nasal=True))
    vowels = cache(lambda: real_segments(with_phones(FILLER_VOWEL, 400) + load("filler-real"), nasal=False))
    found = recorded_sounds(data) | {
        "talk": lambda: _talk(data, scale),
        "syllables": lambda: debian.syllables(packages, *words.SYLLABLE_LANGUAGES),
        "stamps": lambda: words.from_phones(debian.tux_paint(packages, *words.STAMP_LANGUAGES), many(6000)),
        "danish-words": lambda: words.from_phones(transcription.danish_stamps(packages), many(400)),
        "words-recorded": lambda: words.recorded(data, scale),
        "words-aligned": lambda: words.aligned(data, model, 0.6 * scale),
        "words-robot": lambda: words.robot(many(400)),
        "words-porre": lambda: (
            word(each.sound, "porre", "") for each in splicing.porre(with_phones("^p|ɔ", 2000), many(150), seed=0)
        ),
        "slurp-made": lambda: synthetic_slurps(load("slurp-real"), load("noise-real"), many(2500), seed=0),
        "slurp-varied": lambda: varied_slurps(load("slurp-real"), many(600), seed=0),
        "noise-clatter": lambda: clatter(many(1200), seed=0),
        "noise-outbursts": lambda: outbursts(vowels(), nasals(), many(1200), seed=0),
        "hum-made": lambda: hums(nasals(), load("vowels"), many(900), seed=0),
        "hum-drawn": lambda: drawn_out(with_phones(NASAL_ENDING, 1200), HUM, many(1200), seed=0),
        "hum-revoiced": lambda: _in_other_voices(load("hum-[md]*") + 20 * load("hum-real"), many(700), seed=0),
        "filler-made": lambda: fillers(vowels(), nasals(), load("vowels"), many(900), seed=0),
        "filler-drawn": lambda: drawn_out(with_phones(FILLER_VOWEL, 1200), FILLER, many(800), seed=1),
        "filler-cut": lambda: _cut_fillers(
            with_phones(FILLER_VOWEL, 1200),
            [each for each in load("vowels") if each.label == FILLER] + 4 * load("filler-real"),
            load("hum-drawn"),
            many(1400),
        ),
        "filler-revoiced": lambda: _in_other_voices(load("filler-[mdc]*") + 30 * load("filler-real"), many(1400), 1),
        "short-fillers": lambda: _short_fillers(
            with_phones(FILLER_VOWEL, 1200), load("filler-made") + 60 * load("filler-real"), many(2000)
        ),
        "hurried": lambda: words.said_quickly(load("words-recorded") + load("words-porre"), many(4000)),
        "germanic": lambda: words.germanic(data, model, scale),
        "germanic-adults": lambda: words.said_by_adults(load("germanic"), many(2500)),
        "danish-robot": lambda: words.danish_robot(many(1200)),
        "nordic-manners": lambda: words.said_again(2 * load("germanic") + load("danish-robot"), many(3000), seed=3),
        "stamp-manners": lambda: words.said_again(load("stamps") + 4 * load("danish-words"), many(4500), seed=4),
        "stamp-adults": lambda: words.said_by_adults(load("stamps") + 4 * load("danish-words"), many(4000)),
        "chimes": lambda: (Clip(np.pad(each, (0, RATE // 20)), NOISE_LABEL) for each in CHIMES),
        "porre-manners": lambda: words.said_again(load("words-porre"), many(500), seed=2),
    }

    def said_again(seed: int) -> Iterator[Clip]:
        clips = 2 * load("words-recorded") + load("words-aligned") + 2 * load("words-[rp]o*")
        return words.said_again(clips, many(7000), seed)

    found |= {f"manners-{seed}": partial(said_again, seed) for seed in range(2)}
    return found
