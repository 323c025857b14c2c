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
KOKORO_REPOSITORY, PIPER_REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX", "rhasspy/piper-voices"
PIPER_VOICES = ("bryce", "john", "kristin", "ljspeech")
ESPEAK_VOICES = ("", "", *(f"+{sex}{number}" for sex in "mf" for number in range(1, 6)))
# For each Danish phone, the symbols that make these English voices come nearest to it.
KOKORO_SYMBOLS = dict(zip("gaæeøʌðɔ", ("ɡ", "ɑ a", "æ a", "e ɪ e", "ø ø œ", "ʌ ɐ", "ð ð ɤ l", "ɔ ɔ ɒ"), strict=True))
PIPER_SYMBOLS = {"g": "ɡ", "a": "ɑ", "e": "ɪ", "o": "ʊ o", "ð": "ð ð l", "ʌ": "ʌ ɐ"}
# English lacks these phones, and this is the one Kokoro voice whose language has them.
NOT_ENGLISH, FRENCH_VOICE = "[ʁøy]", "ff_siwis"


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
    """A Kokoro voice is a style vector for each length of text."""
    session, settings = _model(KOKORO_REPOSITORY, "onnx/model.onnx", "tokenizer.json")
    text = _respelled(phones, KOKORO_SYMBOLS, rng).replace("tʃ", "ʧ")
    tokens, length = [0, *(settings["model"]["vocab"][symbol] for symbol in text), 0], len(text) + rng.randint(2, 17)
    own, french = (np.fromfile(each, "f").reshape(-1, 256)[length] for each in (voice, voice.with_stem(FRENCH_VOICE)))
    style = own + (french - own) * rng.uniform(0, 0.4) * bool(re.search(NOT_ENGLISH, phones))
    inputs = {"input_ids": np.array([tokens]), "style": style[None], "speed": np.float32([rng.uniform(0.8, 1.2)])}
    return trimmed(resampled(session.run(None, inputs)[0].ravel(), 24_000), TRIM_DB)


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


def neural(script: Callable[[random.Random], str], count: int, packages: Path | None = None) -> Iterator[Clip]:
    """By Kokoro, whose voices are in `packages`, or else by Piper, which is quicker but lacks some phones."""
    engine, voices = (_by_kokoro, kokoro_voices(packages)) if packages else (_by_piper, PIPER_VOICES)
    rng = random.Random(count)
    for phones in (script(rng) for _ in range(count)):
        if packages or not re.search(NOT_ENGLISH, phones):
            yield Clip(engine(phones, rng.choice(voices), rng), plain(phones))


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
    voices = [
        *((_by_kokoro, each) for each in kokoro_voices(packages)[::4]),  # It is slow.
        *((_by_piper, each) for each in PIPER_VOICES),
        *((_by_espeak, f"da{each}") for each in ESPEAK_VOICES[1::3]),
    ]
    for (engine, voice), (text, ways) in itertools.product(voices, [*zip(VEGETABLES, texts.CALLS, strict=True)] * 2):
        said = text if engine is _by_espeak else rng.choice(ways.split()[:3])
        yield Clip(engine(said, voice, rng), text, Path(voice).stem)
