"""Danish from text-to-speech voices. Only espeak-ng's know the language, so the others are given its phones."""

import functools
import itertools
import json
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

from kakerlak.audio.sound import RATE, Sound, resampled, trimmed
from kakerlak.audio.voices import espeak_voice
from kakerlak.game.cards import VEGETABLES
from kakerlak.language.phones import plain, transcribe
from simulation.clips import Clip
from simulation.corpus.packages import kokoro_voices
from simulation.synthesis import texts

# Synthetic speech has no background, so it is trimmed this far below its peak, and keeps its soft consonants.
TRIM_DB = 40

KOKORO_REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
KOKORO_RATE = 24_000
# A Kokoro voice is a style vector of this size for each length of text.
KOKORO_STYLE_SIZE = 256
# For each Danish phone, the symbols that make Kokoro come nearest to it.
KOKORO_SYMBOLS = {
    "g": "ɡ",
    "a": "ɑ a",
    "æ": "æ a",
    "e": "e ɪ e",
    "ø": "ø ø œ",
    "ʌ": "ʌ ɐ",
    "ð": "ð ð ɤ l",
    "ɔ": "ɔ ɔ ɒ",
}
# English lacks these phones, and this is the one Kokoro voice whose language has them.
NOT_ENGLISH = "[ʁøy]"
FRENCH_VOICE = "ff_siwis"

PIPER_REPOSITORY = "rhasspy/piper-voices"
PIPER_VOICES = ("bryce", "john", "kristin", "ljspeech")
# For each Danish phone, the symbols that make Piper's English voices come nearest to it.
PIPER_SYMBOLS = {"g": "ɡ", "a": "ɑ", "e": "ɪ", "o": "ʊ o", "ð": "ð ð l", "ʌ": "ʌ ɐ"}

ESPEAK_VOICES = ("", "", *(f"+{sex}{number}" for sex in "mf" for number in range(1, 6)))
# The game's words are measured in every so many of Kokoro's voices, since it is slow.
KOKORO_STRIDE = 4


@functools.cache
def _model(repository: str, file: str, settings: str) -> tuple[onnxruntime.InferenceSession, dict]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    onnxruntime.set_seed(0)
    session = onnxruntime.InferenceSession(hf_hub_download(repository, file), options)
    return session, json.loads(Path(hf_hub_download(repository, settings)).read_bytes())


def _respelled(phones: str, symbols: dict[str, str], rng: random.Random) -> str:
    return "".join(rng.choice(symbols.get(phone, phone).split() or phone) for phone in phones) + rng.choice("..!?")


def _by_kokoro(phones: str, voice: Path, rng: random.Random) -> Sound:
    session, settings = _model(KOKORO_REPOSITORY, "onnx/model.onnx", "tokenizer.json")
    text = _respelled(phones, KOKORO_SYMBOLS, rng).replace("tʃ", "ʧ")
    tokens, length = [0, *(settings["model"]["vocab"][symbol] for symbol in text), 0], len(text) + rng.randint(2, 17)
    own, french = (
        np.fromfile(each, "f").reshape(-1, KOKORO_STYLE_SIZE) for each in (voice, voice.with_stem(FRENCH_VOICE))
    )
    style = own[length] + (french[length] - own[length]) * rng.uniform(0, 0.4) * bool(re.search(NOT_ENGLISH, phones))
    inputs = {"input_ids": np.array([tokens]), "style": style[None], "speed": np.float32([rng.uniform(0.8, 1.2)])}
    return trimmed(resampled(session.run(None, inputs)[0].ravel(), KOKORO_RATE), TRIM_DB)


def _by_piper(phones: str, voice: str, rng: random.Random) -> Sound:
    """Now and then a Piper voice babbles on, and is then asked again."""
    file = f"en/en_US/{voice}/medium/en_US-{voice}-medium.onnx"
    session, settings = _model(PIPER_REPOSITORY, file, f"{file}.json")
    text = "^" + _respelled(phones, PIPER_SYMBOLS, rng)
    tokens = [*(token for symbol in text for token in (settings["phoneme_id_map"][symbol][0], 0)), 2]
    scales = np.float32([rng.uniform(0.4, 0.8), rng.uniform(0.9, 1.4), rng.uniform(0.4, 0.9)])
    sound = session.run(None, {"input": np.array([tokens]), "input_lengths": np.array([len(tokens)]), "scales": scales})
    sound = trimmed(resampled(sound[0].ravel(), settings["audio"]["sample_rate"]), TRIM_DB)
    return sound if len(sound) / RATE < 0.6 + 0.14 * len(plain(phones)) else _by_piper(phones, voice, rng)


def _by_espeak(text: str, voice: str, rng: random.Random) -> Sound:
    text, melody = text + rng.choice(["", "", "!", "?"]), rng.randint(30, 90)
    return trimmed(espeak_voice(text, voice, rng.randint(115, 210), rng.randint(35, 70), melody), TRIM_DB)


def kokoro(script: str, count: int, packages: Path) -> Iterator[Clip]:
    """`script` names the function in `texts` that draws the phones."""
    rng, voices = random.Random(count), kokoro_voices(packages)
    for phones in (getattr(texts, script)(rng) for _ in range(count)):
        yield Clip(_by_kokoro(phones, rng.choice(voices), rng), plain(phones))


def piper(script: str, count: int) -> Iterator[Clip]:
    rng = random.Random(count)
    for phones in (getattr(texts, script)(rng) for _ in range(count)):
        if not re.search(NOT_ENGLISH, phones):
            yield Clip(_by_piper(phones, rng.choice(PIPER_VOICES), rng), plain(phones))


def espeak(count: int, most_words: int) -> Iterator[Clip]:
    """Single words, many of them the game's own in its three languages, or else sentences of up to so many words."""
    rng = random.Random(count)
    for _ in range(count):
        code, text = "da", texts.danish_text(rng, most_words)
        if most_words == 1 and rng.random() < 0.45:
            code = rng.choices(list(texts.GAME_WORDS), (5, 1, 1))[0]
            text = rng.choice(texts.GAME_WORDS[code].split())
        yield Clip(_by_espeak(text, code + rng.choice(ESPEAK_VOICES), rng), plain(transcribe(text, code)))


def own_words(packages: Path) -> Iterator[Clip]:
    """Two takes of each of the game's four words in each voice, labelled by their text, for measuring."""
    rng = random.Random(0)
    voices: list[tuple[Callable[..., Sound], Path | str]] = [
        *((_by_kokoro, each) for each in kokoro_voices(packages)[::KOKORO_STRIDE]),
        *((_by_piper, each) for each in PIPER_VOICES),
        *((_by_espeak, f"da{each}") for each in ESPEAK_VOICES[1::3]),
    ]
    for (engine, voice), (text, ways) in itertools.product(voices, [*zip(VEGETABLES, texts.CALLS, strict=True)] * 2):
        said = text if engine is _by_espeak else rng.choice(ways.split()[: texts.ADULTS_WAYS])
        yield Clip(engine(said, voice, rng), text, Path(voice).stem)
