"""The sounds that simulated turns are made of: real ones from the data folder, and others that are made from those.

A word's label is its text and its speaker, with a tab between them. Each dataset is built once, in a few minutes.
"""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from benchmarks.recordings import RUMBLE_HZ, filtered, spoken_part
from kakerlak.audio.sound import RATE, Sound, trimmed
from kakerlak.audio.voices import espeak_voice
from kakerlak.hearing.model.network import Network
from kakerlak.language.phones import FILLER, HUM, plain, transcribe
from training.augmentation import faster
from training.clips import Clip, ClipStore, manifest, read
from training.datasets import Builders, recorded_sounds
from training.draws import one_of
from training.hearing import alignment
from training.hearing.manners import Manner, Throat, in_manner, revoiced, spoken_alone
from training.network import Shape
from training.synthesis import splicing
from training.synthesis.clatter import clatter
from training.synthesis.held_sounds import fillers, hums
from training.synthesis.outbursts import outbursts
from training.synthesis.psola import drawn_out
from training.synthesis.segments import real_segments
from training.synthesis.slurps import synthetic_slurps, varied_slurps

WORD_SOURCES = ("speech-commands-ar", "speech-commands-en", "picovoice-en", "hymel-en", "commons-de", "asterisk-da")
SENTENCE_SOURCES = ("kerstin-de", "asterisk-sv", "asterisk-da-untranscribed", "danspeech-da-untranscribed", "fleurs")
ALIGNED_SOURCE = "speechocean762"
# A source with this many clips and one name for all its speakers does not say who is who.
UNKNOWN_SPEAKER = "unknown"
# A word lasts between these times.
WORD_SECONDS = (0.18, 1.3)
# The shares of the manners among the words that are said again, and the share of those that become a child's.
MANNERS = {Manner.PLAIN: 0.36, Manner.DRAWLED: 0.23, Manner.SUNG: 0.2, Manner.WHISPERED: 0.14, Manner.SHOUTED: 0.07}
CHILD_SHARE = 0.7
# Hums are made from words that end in a nasal, and fillers from words whose only vowel is near that of "øh" or "æh".
NASAL_ENDING = "[mn]$"
FILLER_VOWEL = "^[bdgptkfsʃhð]{0,2}[ɛæøeəʌ]ɹ?[dtpkfbsg]*$"
# espeak-ng says these in many voices, so that the game's own words and the referee's robot voice are no strangers.
ROBOT_WORDS = {
    "da": "svamp porre chili gulerod champignon løgplante chilifrugt rodfrugt ja nej videre stop pause hund kat hest",
    "de": "pilz lauch chili karotte paprika tomate zwiebel weiter",
    "en-us": "mushroom leek chili carrot pepper onion",
}


def word(sound: Sound, text: str, speaker: str) -> Clip:
    return Clip(sound, f"{text}\t{speaker}")


def _rows(folder: Path, share: float) -> list[dict[str, str]]:
    rows = [row for row in manifest(folder) if row["kind"] == "speech"]
    return random.Random(0).sample(rows, max(1, round(len(rows) * share)))


def _recorded_words(data: Path, share: float) -> Iterator[Clip]:
    for source in WORD_SOURCES:
        for row in _rows(data / source, share):
            sound = spoken_part(read(data / source / row["path"]))
            if WORD_SECONDS[0] < len(sound) / RATE < WORD_SECONDS[1]:
                yield word(sound, row["text"].lower(), "" if UNKNOWN_SPEAKER in row["speaker"] else row["speaker"])


def _aligned_words(data: Path, model: Path, share: float) -> Iterator[Clip]:
    network = Network(model, Shape.layers)
    for row in _rows(data / ALIGNED_SOURCE, share):
        for text, sound in alignment.words_in(network, read(data / ALIGNED_SOURCE / row["path"]), row["text"]):
            yield word(sound, text, f"{ALIGNED_SOURCE}-{row['speaker']}")


def _robot_words(count: int) -> Iterator[Clip]:
    rng = random.Random(0)
    words = [(code, text) for code, texts in ROBOT_WORDS.items() for text in texts.split()]
    for code, text in rng.choices(words, k=count):
        voice = code + rng.choice(["", "", *(f"+{sex}{number}" for sex in "mf" for number in range(1, 6))])
        sound = espeak_voice(text, voice, rng.randint(115, 210), rng.randint(30, 80), rng.randint(30, 90))
        yield word(trimmed(sound), text, "")


def _talk(data: Path, share: float) -> Iterator[Clip]:
    for source in (*SENTENCE_SOURCES, ALIGNED_SOURCE):
        for row in _rows(data / source, share / 5 if source == ALIGNED_SOURCE else share):
            sound = trimmed(filtered(read(data / source / row["path"]), low=RUMBLE_HZ))
            if len(sound) > RATE:
                yield Clip(sound[: 5 * RATE], "")


def _said_again(words: Sequence[Clip], count: int, seed: int) -> Iterator[Clip]:
    rng = np.random.default_rng(seed)
    for _ in range(count):
        clip, manner = one_of(words, rng), Manner(rng.choice(list(MANNERS), p=list(MANNERS.values())))
        (text, speaker), sound = clip.label.split("\t"), clip.sound
        if rng.random() < CHILD_SHARE and not speaker.startswith(ALIGNED_SOURCE):
            sound = revoiced(sound, Throat.of(speaker or str(rng.random())), rng)
            speaker = speaker and f"{speaker} as a child"
        yield word(in_manner(sound, manner, rng), text, "" if manner == Manner.SHOUTED else speaker)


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


def _cut_fillers(words: Sequence[Clip], held: Sequence[Clip], nasals: Sequence[Clip], count: int) -> Iterator[Clip]:
    """Real vowels, cut from words and drawn out, or cut from held ones. Some close into a hum, as "øhm" does."""
    rng = np.random.default_rng(0)
    vowels = [vowel for each in words if len(vowel := _cut_vowel(each.sound, rng)) > RATE // 10]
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


def _short_fillers(words: Sequence[Clip], held: Sequence[Clip], count: int) -> Iterator[Clip]:
    """An "øh" that is no longer than a word, and that only its one steady vowel tells from a word."""
    rng = np.random.default_rng(0)
    vowels = [vowel for each in words if len(vowel := _cut_vowel(each.sound, rng)) > RATE // 9]
    for _ in range(count):
        is_cut = vowels and rng.random() < 0.55
        sound = spoken_alone(one_of(vowels, rng) if is_cut else one_of(held, rng).sound[: RATE // 2], rng)
        throat = Throat(rng.uniform(110, 340), rng.uniform(0.95, 1.25))
        yield Clip(revoiced(sound, throat, rng) if rng.random() < 0.6 else sound, FILLER)


def builders(store: ClipStore, data: Path, model: Path, scale: float) -> Builders:
    """`scale` is 1 for the shipped weights, and less for a trial of the recipe."""
    load = cache(store.load)

    def many(count: int) -> int:
        return max(20, round(count * scale))

    @cache
    def with_phones(pattern: str, most: int) -> list[Clip]:
        words = load("words-recorded") + load("words-aligned")
        texts = {text for each in words if (text := each.label.split("\t")[0]).isascii()}
        phones = {text: plain(transcribe(text, "en-us")) for text in texts}
        found = [Clip(each.sound, phones.get(each.label.split("\t")[0], "")) for each in words]
        found = [each for each in found if re.search(pattern, each.label)]
        return found[:: len(found) // most + 1]

    nasals = cache(lambda: real_segments(with_phones(NASAL_ENDING, 400), nasal=True))
    vowels = cache(lambda: real_segments(with_phones(FILLER_VOWEL, 400) + load("filler-real"), nasal=False))
    found = recorded_sounds(data) | {
        "talk": lambda: _talk(data, scale),
        "words-recorded": lambda: _recorded_words(data, scale),
        "words-aligned": lambda: _aligned_words(data, model, 0.6 * scale),
        "words-robot": lambda: _robot_words(many(400)),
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
        "porre-manners": lambda: _said_again(load("words-porre"), many(500), seed=2),
    }

    def said_again(seed: int) -> Iterator[Clip]:
        words = 2 * load("words-recorded") + load("words-aligned") + 2 * load("words-[rp]o*")
        return _said_again(words, many(7000), seed)

    found |= {f"manners-{seed}": partial(said_again, seed) for seed in range(2)}
    return found
