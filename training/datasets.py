"""The list of every dataset that training draws on, and how each is made.

A dataset may be made from those above it. Many are loaded by a glob pattern, so the order and the names matter.
"""

import itertools
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

from kakerlak.language.phones import FILLER, HUM
from training.clips import Clip, ClipStore
from training.packages import Packages
from training.real import debian, manifests, transcription
from training.synthesis import splicing, texts, tts
from training.synthesis.clatter import clatter
from training.synthesis.conversion import revoiced
from training.synthesis.held_sounds import fillers, hums
from training.synthesis.outbursts import outbursts
from training.synthesis.psola import drawn_out
from training.synthesis.segments import real_segments
from training.synthesis.slurps import synthetic_slurps, varied_slurps

# For each dataset's name, the function that gives its clips.
Builders = dict[str, Callable[[], Iterable[Clip]]]

# Words whose label matches this end in a nasal, of which a hum can be made.
NASAL_ENDING = "[mn]$"
# Words whose label matches this have one vowel between unvoiced sounds, of which a filler can be made.
FILLER_VOWEL = "^[bdgptkfsʃ]?[ɛæøeə][dtpkfbs]*$"
# Such a word has at most this many phones, since a longer label is a phrase.
MOST_PHONES = 8
# Kokoro is slow, so its clips are made in this many parts, and a stopped run loses only one.
KOKORO_PARTS = 5
# A tiny run takes this many clips of each dataset. It needs more words, since other datasets pick a few of those.
TINY_CLIPS = 4
TINY_WORDS = 400


def recorded_sounds(data: Path) -> Builders:
    """The recordings that are no speech."""
    return {
        "rooms": lambda: manifests.impulse_responses(data),
        "noise-real": lambda: manifests.sounds(data, "noise"),
        "slurp-real": lambda: manifests.sounds(data, "slurp"),
        "hum-real": lambda: manifests.sounds(data, "mmm"),
        "filler-real": lambda: manifests.sounds(data, "filler"),
        "vowels": lambda: manifests.held_vowels(data),
    }


def _recorded(data: Path, packages: Path) -> Builders:
    return recorded_sounds(data) | {
        "english-words": lambda: manifests.speech(data, "speech-commands-en", "picovoice-en", "hymel-en", "ovos"),
        "children": lambda: manifests.childrens_speech(data),
        "sentences-germanic": lambda: manifests.speech(data, "kerstin-de", "asterisk-sv", "commons-de", "fleurs"),
        "sentences-dutch": lambda: debian.fish_fillets(packages),
        "sentences-telephone": lambda: debian.telephone_prompts(packages, "en", "fr"),
        "stamp-words": lambda: debian.tux_paint(packages, "fr", "nl", "ro", "ca", "es", "el", "lt", "bg"),
        "syllable-words": lambda: debian.syllables(
            packages, "de", "nds", "nl", "en", "en_GB", "fr", "hu", "it", "es", "lt", "cs"
        ),
        "danish-real": lambda: itertools.chain(
            transcription.danish_stamps(packages),
            debian.syllables(packages, "da"),
            manifests.speech(data, "asterisk-da"),
            manifests.family_calls(data),
        ),
        "danish-transcribed": lambda: transcription.untranscribed_danish(data),
    }


def _derived(store: ClipStore) -> Builders:
    """These are made from the recorded ones, and from noise."""
    load = store.load

    def words(pattern: str, most: int) -> list[Clip]:
        """Take at most so many of the real words whose label matches, evenly from all sources."""
        found = [word for word in load("*words") if re.search(pattern, word.label) and len(word.label) <= MOST_PHONES]
        return found[:: len(found) // most + 1]

    nasals = cache(lambda: real_segments(words(NASAL_ENDING, most=500), nasal=True))
    vowels = cache(lambda: real_segments(words(FILLER_VOWEL, most=500) + load("filler-real"), nasal=False))
    return {
        "slurp-made": lambda: synthetic_slurps(load("slurp-real"), load("noise-real"), count=3000, seed=0),
        "slurp-varied": lambda: varied_slurps(load("slurp-real"), count=700, seed=0),
        "noise-clatter": lambda: clatter(count=2000, seed=0),
        "noise-outbursts": lambda: outbursts(vowels(), nasals(), count=1500, seed=0),
        "hum-made": lambda: hums(nasals(), load("vowels"), count=2000, seed=0),
        "hum-drawn": lambda: drawn_out(words(NASAL_ENDING, most=3000), HUM, count=2500, seed=0),
        "filler-made": lambda: fillers(vowels(), nasals(), load("vowels"), count=2000, seed=0),
        "filler-drawn": lambda: drawn_out(words(FILLER_VOWEL, most=3000), FILLER, count=2500, seed=1),
        "filler-cut": lambda: splicing.bare_vowels(load("syllable-words") + load("danish-real")),
        "spliced-porre": lambda: splicing.porre(load("*words") + load("danish-*"), count=500, seed=0),
        "revoiced-filler": lambda: revoiced(load("filler-cut") + load("filler-real"), copies=8, seed=3),
        "revoiced-danish": lambda: revoiced(load("danish-*"), copies=4, seed=0),
        "revoiced-porre": lambda: revoiced(load("spliced-porre"), copies=1, seed=4),
    }


def _text_to_speech(store: ClipStore, kokoro_voices: Path) -> Builders:
    load = store.load
    builders: Builders = {
        "espeak": lambda: tts.espeak_danish(count=5000, seed=0),
        "piper-game": lambda: tts.piper(texts.game_phones, count=400, seed=0),
        "piper-danish": lambda: tts.piper(texts.danish_phones, count=3200, seed=1),
    }
    kokoro, phrases = partial(tts.kokoro, count=100, voices=kokoro_voices), partial(texts.danish_phones, most_words=3)
    for part in range(KOKORO_PARTS):
        builders[f"kokoro-game-{part}"] = partial(kokoro, texts.game_phones, seed=part)
        builders[f"kokoro-danish-{part}"] = partial(kokoro, phrases, seed=100 + part)
    return builders | {
        "revoiced-game": lambda: revoiced(load("kokoro-game-*") + load("piper-game"), copies=3, seed=1),
        "revoiced-made": lambda: revoiced(load("kokoro-danish-*"), copies=3, seed=2),
    }


def builders(store: ClipStore, data: Path, packages: Packages) -> Builders:
    return _recorded(data, packages.debian) | _derived(store) | _text_to_speech(store, packages.kokoro_voices)


def tiny(name: str, make: Callable[[], Iterable[Clip]]) -> Callable[[], Iterable[Clip]]:
    is_picked_from = name.endswith("words") or name.startswith(("sentences", "noise-real"))
    return lambda: itertools.islice(make(), TINY_WORDS if is_picked_from else TINY_CLIPS)
