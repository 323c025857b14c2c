"""The datasets of single words. A word's label is its text and its speaker, with a tab between them."""

import itertools
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import wordfreq

from benchmarks.recordings import RUMBLE_HZ, filtered, spoken_part
from kakerlak.audio.sound import RATE, Sound, trimmed
from kakerlak.audio.voices import espeak_voice
from kakerlak.hearing.model.network import Network
from kakerlak.language.phones import plain, transcribe
from training.clips import Clip, manifest, read
from training.draws import one_of
from training.hearing import alignment
from training.hearing.manners import Manner, Throat, hurried, in_manner, revoiced
from training.network import Shape

WORD_SOURCES = ("speech-commands-ar", "speech-commands-en", "picovoice-en", "hymel-en", "commons-de", "asterisk-da")
ALIGNED_SOURCE = "speechocean762"
# These have the vowels and the r that Danish has and English lacks. Each has one speaker, and is in this language.
GERMANIC_SOURCES = {"kerstin-de": "de", "asterisk-sv": "sv"}
# Tux Paint's stamps are named in these languages, which gives thousands of different words.
STAMP_LANGUAGES = ("fr", "nl", "ro", "ca", "es", "el", "bg", "ru", "be")
# KLettres' other speakers are left out, since fillers and hums of theirs are measured on.
SYLLABLE_LANGUAGES = ("da", "en", "en_GB", "fr", "hu", "it", "es", "lt", "cs")
# A text that starts with this is written in phones.
IN_PHONES = "/"
# A source that has this in its speaker's name does not say who is who.
UNKNOWN_SPEAKER = "unknown"
# A word lasts between these times.
WORD_SECONDS = (0.18, 1.3)
# The shares of the manners among the words that are said again, and the share of those that become a child's.
MANNERS = {Manner.PLAIN: 0.36, Manner.DRAWLED: 0.23, Manner.SUNG: 0.2, Manner.WHISPERED: 0.14, Manner.SHOUTED: 0.07}
CHILD_SHARE = 0.7
# espeak-ng says these in many voices, so that the game's own words and the referee's robot voice are no strangers.
ROBOT_WORDS = {
    "da": "svamp porre chili gulerod champignon løgplante chilifrugt rodfrugt ja nej videre stop pause hund kat hest",
    "de": "pilz lauch chili karotte paprika tomate zwiebel weiter",
    "en-us": "mushroom leek chili carrot pepper onion",
}
# It also says words from among this many of the commonest Danish ones.
DANISH_WORDS = 6000
# Arabic is written without its short vowels, so espeak-ng cannot read it. These phones are model-labelled.
ARABIC_PHONES = {
    "خلف": "ʁalf", "إلغاء": "elʁa", "إغلاق": "eʁlag", "رقم": "ɹagam", "اتجاه": "etiʃæh", "تعطيل": "tadil",
    "أسفل": "æsfæl", "ثمانية": "fæmænjæ", "تفعيل": "tæfeil", "إدخال": "edʁal", "خمسة": "ʁamsæ", "أمام": "æmæm",
    "أربعة": "aɹbaæ", "يسار": "jæsaɹ", "تحريك": "tæhɹik", "التالي": "ætæli", "تسعة": "tesæ", "لا": "læ",
    "موافق": "muwæfeg", "واحد": "wæhed", "فتح": "fæth", "خيارات": "ʁijaɹat", "السابق": "æsæbeg",
    "استقبال": "esdegbæl", "تسجيل": "tæsʃil", "يمين": "jæmin", "تدوير": "tædwiɹ", "إرسال": "eɹsæl", "سبعة": "sæbæ",
    "ستة": "setæ", "ابدأ": "ebdæ", "توقف": "tawagaf", "ثلاثة": "fælæfæ", "اثنان": "efnæn", "تراجع": "taɹaʃa",
    "أعلى": "alæ", "نعم": "naæm", "صفر": "sefɹ", "تكبير": "tækbiɹ", "تصغير": "tasʁiɹ",
}  # fmt: skip


def word(sound: Sound, text: str, speaker: str) -> Clip:
    return Clip(sound, f"{text}\t{speaker}")


def rows(folder: Path, share: float) -> list[dict[str, str]]:
    found = [row for row in manifest(folder) if row["kind"] == "speech"]
    return random.Random(0).sample(found, max(1, round(len(found) * share)))


def phones(texts: Iterable[str], data: Path) -> dict[str, str]:
    """A text is in the language that it names before a colon, or else in that of its source, or else in English."""
    voices = {text: voice for voice, listed in reversed(ROBOT_WORDS.items()) for text in listed.split()}
    for row in (row for source in WORD_SOURCES for row in manifest(data / source)):
        voices[row["text"].lower()] = row["language"].replace("en", "en-us")

    def of(text: str) -> str:
        if text.startswith(IN_PHONES):
            return text.removeprefix(IN_PHONES)
        voice, _, spelling = text.rpartition(":")
        return ARABIC_PHONES.get(text) or plain(transcribe(spelling, voice or voices.get(text, "en-us")))

    return {text: of(text) for text in texts}


def recorded(data: Path, share: float) -> Iterator[Clip]:
    for source in WORD_SOURCES:
        for row in rows(data / source, share):
            sound = spoken_part(read(data / source / row["path"]))
            if WORD_SECONDS[0] < len(sound) / RATE < WORD_SECONDS[1]:
                yield word(sound, row["text"].lower(), "" if UNKNOWN_SPEAKER in row["speaker"] else row["speaker"])


def from_phones(clips: Iterable[Clip], most: int) -> Iterator[Clip]:
    """Those of the acoustic recipe's clips that are as short as a word."""
    cut = (Clip(trimmed(filtered(each.sound, low=RUMBLE_HZ)), each.label) for each in clips)
    short = (each for each in cut if WORD_SECONDS[0] < len(each.sound) / RATE < WORD_SECONDS[1])
    return (word(each.sound, IN_PHONES + each.label, "") for each in itertools.islice(short, most))


def aligned(data: Path, model: Path, share: float) -> Iterator[Clip]:
    network = Network(model, Shape.layers)
    for row in rows(data / ALIGNED_SOURCE, share):
        for text, sound in alignment.words_in(network, read(data / ALIGNED_SOURCE / row["path"]), row["text"], "en-us"):
            yield word(sound, text, f"{ALIGNED_SOURCE}-{row['speaker']}")


def germanic(data: Path, model: Path, share: float) -> Iterator[Clip]:
    network = Network(model, Shape.layers)
    for source, voice in GERMANIC_SOURCES.items():
        for row in rows(data / source, share):
            sentence = re.sub(r"\W", " ", row["text"].lower())
            for text, sound in alignment.words_in(network, read(data / source / row["path"]), sentence, voice):
                yield word(sound, f"{voice}:{text}", "")


def _by_robot(text: str, code: str, rng: random.Random) -> Sound:
    voice = code + rng.choice(["", "", *(f"+{sex}{number}" for sex in "mf" for number in range(1, 6))])
    return trimmed(espeak_voice(text, voice, rng.randint(115, 210), rng.randint(30, 80), rng.randint(30, 90)))


def robot(count: int) -> Iterator[Clip]:
    rng = random.Random(0)
    words = [(code, text) for code, texts in ROBOT_WORDS.items() for text in texts.split()]
    for code, text in rng.choices(words, k=count):
        yield word(_by_robot(text, code, rng), text, "")


def danish_robot(count: int) -> Iterator[Clip]:
    rng = random.Random(0)
    texts = [text for text in wordfreq.top_n_list("da", DANISH_WORDS) if re.fullmatch("[a-zæøå]{3,10}", text)]
    for text in rng.sample(texts, count):
        yield word(_by_robot(text, "da", rng), f"da:{text}", "")


def said_again(words: Sequence[Clip], count: int, seed: int) -> Iterator[Clip]:
    rng = np.random.default_rng(seed)
    for _ in range(count):
        clip, manner = one_of(words, rng), Manner(rng.choice(list(MANNERS), p=list(MANNERS.values())))
        (text, speaker), sound = clip.label.split("\t"), clip.sound
        if rng.random() < CHILD_SHARE and not speaker.startswith(ALIGNED_SOURCE):
            sound = revoiced(sound, Throat.of(speaker or str(rng.random())), rng)
            speaker = speaker and f"{speaker} as a child"
        yield word(in_manner(sound, manner, rng), text, "" if manner == Manner.SHOUTED else speaker)


def said_quickly(words: Sequence[Clip], count: int) -> Iterator[Clip]:
    rng = np.random.default_rng(0)
    for clip in (one_of(words, rng) for _ in range(count)):
        (text, speaker), sound = clip.label.split("\t"), hurried(clip.sound, rng)
        if rng.random() < CHILD_SHARE / 2:
            sound = revoiced(sound, Throat.of(speaker or str(rng.random())), rng)
            speaker = speaker and f"{speaker} as a child"
        yield word(sound, text, speaker)


def said_by_adults(words: Sequence[Clip], count: int) -> Iterator[Clip]:
    """A few people's words, in voices from a man's to a woman's."""
    rng = np.random.default_rng(0)
    for clip in (one_of(words, rng) for _ in range(count)):
        height = rng.random()
        yield Clip(revoiced(clip.sound, Throat(95 * 2.4**height, 0.8 + 0.25 * height), rng), clip.label)
