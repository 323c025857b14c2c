"""Danish from text-to-speech voices. Only espeak-ng's know the language, so the others are given its phones."""

import json
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import espeakng_loader
import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

from kakerlak.audio.sound import RATE, resampled, trimmed
from kakerlak.audio.voices import espeak_voice
from kakerlak.language.phones import plain, transcribe
from training.clips import Clip
from training.synthesis.texts import NEAR_MISSES, danish_text

# A function that draws the phones of something to say.
Script = Callable[[random.Random], str]

# Synthetic speech has no background, so it is trimmed this far below its peak, and keeps its soft consonants.
TRIM_DB = 40

KOKORO_REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
# Kokoro gives this many samples a second.
KOKORO_RATE = 24_000
# A Kokoro voice is a style vector of this size for each length of text.
KOKORO_STYLE_SIZE = 256
# This token starts and ends a text.
KOKORO_BOUNDARY = 0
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
# English lacks these phones.
NOT_ENGLISH = "[ʁøy]"
# This is the one Kokoro voice whose language has them.
FRENCH_VOICE = "ff_siwis"
# It is blended into this share of the texts that have them.
FRENCH_SHARE = 0.6

PIPER_REPOSITORY = "rhasspy/piper-voices"
PIPER_VOICES = ("bryce", "john", "kristin", "ljspeech")
# This token follows each phone.
PIPER_PADDING = 0
# This token ends a text.
PIPER_END = 2
# For each Danish phone, the symbols that make Piper come nearest to it.
PIPER_SYMBOLS = {"g": "ɡ", "a": "ɑ", "e": "ɪ", "o": "ʊ o", "ð": "ð ð l", "ʌ": "ʌ ɐ"}
# Now and then a Piper voice babbles on. A clip may last this long, plus the next constant for each phone.
PIPER_SPARE_SECONDS = 0.6
PIPER_SECONDS_A_PHONE = 0.14

# These variants of espeak-ng's voice sound like no person, or have a space in their name.
UNUSED_VARIANTS = "robo|whisper|Demonic|fast|Universal|announcer| "
# This share of espeak-ng's clips is in a variant of its voice.
VARIANT_SHARE = 0.9
# This share of them is a call or a near miss.
ESPEAK_GAME_SHARE = 0.15


def _session(model: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


def _downloaded_json(repository: str, file: str) -> dict:
    return json.loads(Path(hf_hub_download(repository, file)).read_text("utf-8"))


def _respelled(phones: str, symbols: dict[str, str], rng: random.Random) -> str:
    """Swap each phone that is in `symbols` for one of its symbols."""
    return "".join(rng.choice(symbols[phone].split()) if phone in symbols else phone for phone in phones)


def kokoro(script: Script, count: int, voices: Path, seed: int) -> Iterator[Clip]:
    """Say each text in a blend of two of the voices in the folder."""
    rng = random.Random(seed)
    session = _session(hf_hub_download(KOKORO_REPOSITORY, "onnx/model.onnx"))
    token_of = _downloaded_json(KOKORO_REPOSITORY, "tokenizer.json")["model"]["vocab"]
    files = sorted(voices.glob("*.bin"))
    styles = {file.stem: np.fromfile(file, np.float32).reshape(-1, KOKORO_STYLE_SIZE) for file in files}
    for _ in range(count):
        phones = script(rng)
        text = _respelled(phones, KOKORO_SYMBOLS, rng).replace("tʃ", "ʧ") + rng.choice("..!!?")
        tokens = [KOKORO_BOUNDARY, *(token_of[symbol] for symbol in text), KOKORO_BOUNDARY]
        first, second = rng.sample(list(styles), 2)
        if re.search(NOT_ENGLISH, phones) and rng.random() < FRENCH_SHARE:
            second = FRENCH_VOICE
        first_share = rng.uniform(0.5, 1)
        length = len(tokens) + rng.randint(0, 15)
        inputs = {
            "input_ids": np.array([tokens]),
            "style": (first_share * styles[first][length] + (1 - first_share) * styles[second][length])[None],
            "speed": np.array([rng.uniform(0.8, 1.2)], np.float32),
        }
        sound = resampled(session.run(None, inputs)[0].ravel(), KOKORO_RATE)
        yield Clip(trimmed(sound, TRIM_DB), plain(phones))


def _english_phones(script: Script, rng: random.Random) -> str:
    while True:
        phones = script(rng)
        if not re.search(NOT_ENGLISH, phones):
            return phones


def piper(script: Script, count: int, seed: int) -> Iterator[Clip]:
    """These voices know English alone, so they get only the texts whose phones English has."""
    rng = random.Random(seed)
    for name in PIPER_VOICES:
        file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        session = _session(hf_hub_download(PIPER_REPOSITORY, file))
        config = _downloaded_json(PIPER_REPOSITORY, file + ".json")
        for _ in range(count // len(PIPER_VOICES)):
            phones = _english_phones(script, rng)
            text = "^" + _respelled(phones, PIPER_SYMBOLS, rng) + rng.choice("..!?")
            tokens = [token for symbol in text for token in (config["phoneme_id_map"][symbol][0], PIPER_PADDING)]
            tokens.append(PIPER_END)
            noise, slowness, duration_noise = rng.uniform(0.4, 0.8), rng.uniform(0.9, 1.4), rng.uniform(0.4, 0.9)
            inputs = {
                "input": np.array([tokens]),
                "input_lengths": np.array([len(tokens)]),
                "scales": np.array([noise, slowness, duration_noise], np.float32),
            }
            sound = resampled(session.run(None, inputs)[0].ravel(), config["audio"]["sample_rate"])
            if len(sound) < RATE * (PIPER_SPARE_SECONDS + PIPER_SECONDS_A_PHONE * len(plain(phones))):
                yield Clip(trimmed(sound, TRIM_DB), plain(phones))


def espeak_danish(count: int, seed: int) -> Iterator[Clip]:
    """Say Danish words in the variants of espeak-ng's voice."""
    rng = random.Random(seed)
    variants = sorted(path.name for path in Path(espeakng_loader.get_data_path(), "voices", "!v").iterdir())
    variants = [name for name in variants if not re.search(UNUSED_VARIANTS, name)]
    for _ in range(count):
        text = danish_text(rng, most_words=2)
        if rng.random() < ESPEAK_GAME_SHARE:
            text = rng.choice(["svamp", "porre", "chili", "gulerod", rng.choice(NEAR_MISSES.split())])
        voice = "da+" + rng.choice(variants) if rng.random() < VARIANT_SHARE else "da"
        words_a_minute, pitch, pitch_range = rng.randint(115, 200), rng.randint(25, 90), rng.randint(30, 90)
        sound = espeak_voice(text + rng.choice(".!?"), voice, words_a_minute, pitch, pitch_range)
        yield Clip(trimmed(sound, TRIM_DB), plain(transcribe(text, "da")))
