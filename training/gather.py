"""Fill every shelf of clips that training draws on."""

import itertools
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

from kakerlak.language.phones import FILLER, HUM
from training import noises, recordings, spliced, texts, transcribe, vocoder, voices
from training.clips import Clip, ClipStore
from training.drawn_out import drawn_out

KOKORO_ROUNDS = 5
NASAL_ENDING, FILLER_VOWEL = "[mn]$", "^[bdgptkfsʃ]?[ɛæøeə][dtpkfbs]*$"


def _steps(store: ClipStore, data: Path, debian: Path, styles: Path) -> dict[str, Callable[[], Iterable[Clip]]]:
    def words(pattern: str, most: int) -> list[Clip]:
        found = [clip for clip in store.load("*words") if re.search(pattern, clip.label) and len(clip.label) < 9]
        return found[:: len(found) // most + 1]

    nasals = cache(lambda: vocoder.moments(words(NASAL_ENDING, 500), nasal=True))
    vowels = cache(lambda: vocoder.moments(words(FILLER_VOWEL, 500) + store.load("filler-real"), nasal=False))
    speech = partial(recordings.speech, data)
    steps: dict[str, Callable[[], Iterable[Clip]]] = {
        "rooms": partial(recordings.sounds, data, "room"),
        "noise-real": partial(recordings.sounds, data, "noise"),
        "slurp-real": partial(recordings.sounds, data, "slurp"),
        "hum-real": partial(recordings.sounds, data, "mmm"),
        "filler-real": partial(recordings.sounds, data, "filler"),
        "vowels": partial(recordings.held_vowels, data),
        "english-words": partial(speech, "speech-commands-en picovoice-en hymel-en ovos"),
        "children": partial(speech, "speechocean762", lambda row: int(row["age"]) <= 15),
        "sentences-germanic": partial(speech, "kerstin-de asterisk-sv commons-de fleurs"),
        "sentences-dutch": partial(recordings.fish_fillets, debian),
        "sentences-telephone": partial(recordings.telephone_prompts, debian, "en fr"),
        "stamp-words": partial(recordings.tux_paint, debian, "fr nl ro ca es el lt bg"),
        "syllable-words": partial(recordings.syllables, debian, "de nds nl en en_GB fr hu it es lt cs"),
        "danish-real": lambda: itertools.chain(
            transcribe.danish_stamps(debian), recordings.syllables(debian, "da"), speech("asterisk-da")
        ),
        "slurp-made": lambda: noises.slurps(store.load("slurp-real") + store.load("noise-real"), 3000, 0),
        "noise-clatter": partial(noises.clatter, 2000, 0),
        "hum-made": lambda: vocoder.hums(nasals(), store.load("vowels"), 2000, 0),
        "filler-made": lambda: vocoder.fillers(vowels(), nasals(), store.load("vowels"), 2000, 0),
        "hum-drawn": lambda: drawn_out(words(NASAL_ENDING, 3000), HUM, 2500, 0),
        "filler-drawn": lambda: drawn_out(words(FILLER_VOWEL, 3000), FILLER, 2500, 1),
        "noise-outbursts": lambda: vocoder.outbursts(vowels(), nasals(), 1500, 0),
        "filler-cut": lambda: recordings.bare_vowels(store.load("syllable-words") + store.load("danish-real")),
        "revoiced-filler": lambda: vocoder.revoiced(store.load("filler-cut") + store.load("filler-real"), 8, 3),
        "danish-transcribed": partial(transcribe.untranscribed_danish, data),
        "revoiced-danish": lambda: vocoder.revoiced(store.load("danish-*"), 4, 0),
        "spliced-porre": lambda: spliced.porre(store.load("*words") + store.load("danish-*"), 500, 0),
        "revoiced-porre": lambda: vocoder.revoiced(store.load("spliced-porre"), 1, 4),
        "slurp-varied": lambda: noises.varied_slurps(store.load("slurp-real"), 700, 0),
        "espeak": partial(voices.espeak_danish, 5000, 0),
        "piper-game": partial(voices.piper, texts.game_sounds, 400, 0),
        "piper-danish": partial(voices.piper, texts.danish_sounds, 3200, 1),
    }
    phrases = partial(texts.danish_sounds, most_words=3)
    for seed in range(KOKORO_ROUNDS):
        steps[f"kokoro-game-{seed}"] = partial(voices.kokoro, texts.game_sounds, 100, styles, seed)
        steps[f"kokoro-danish-{seed}"] = partial(voices.kokoro, phrases, 100, styles, 100 + seed)
    steps["revoiced-game"] = lambda: vocoder.revoiced(store.load("kokoro-game-*") + store.load("piper-game"), 3, 1)
    steps["revoiced-made"] = lambda: vocoder.revoiced(store.load("kokoro-danish-*"), 3, 2)
    return steps


def gather(store: ClipStore, data: Path, debian: Path, styles: Path) -> None:
    for name, make in _steps(store, data, debian, styles).items():
        store.build(name, make)
