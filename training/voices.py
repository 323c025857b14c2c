"""Synthetic Danish. None of these voices but espeak's knows the language: they are fed its sounds."""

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
from kakerlak.language import espeak
from kakerlak.language.phones import plain, transcribe
from training.clips import Clip
from training.texts import NEAR_MISSES, danish_text

Script = Callable[[random.Random], str]
KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
PIPER_VOICES = ("bryce", "john", "kristin", "ljspeech")


def _session(model: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


def _respelled(sounds: str, choices: dict[str, str], rng: random.Random) -> str:
    """Swap each phone for one of the signs that make this voice come nearest to it."""
    return "".join(rng.choice(choices[sign].split()) if sign in choices else sign for sign in sounds)


def kokoro(script: Script, count: int, voices: Path, seed: int) -> Iterator[Clip]:
    rng = random.Random(seed)
    session = _session(hf_hub_download(KOKORO, "onnx/model.onnx"))
    tokens = json.loads(Path(hf_hub_download(KOKORO, "tokenizer.json")).read_text("utf-8"))["model"]["vocab"]
    styles = {path.stem: np.fromfile(path, np.float32).reshape(-1, 256) for path in sorted(voices.glob("*.bin"))}
    choices = {"g": "ɡ", "a": "ɑ a", "æ": "æ a", "e": "e ɪ e", "ø": "ø ø œ", "ʌ": "ʌ ɐ", "ð": "ð ð ɤ l", "ɔ": "ɔ ɔ ɒ"}
    for _ in range(count):
        sounds = script(rng)
        text = _respelled(sounds, choices, rng).replace("tʃ", "ʧ") + rng.choice("..!!?")
        ids = [0, *(tokens[sign] for sign in text), 0]
        blend = rng.sample(list(styles), 2)
        if re.search("[ʁøy]", sounds) and rng.random() < 0.6:
            blend[1] = "ff_siwis"  # the one voice whose language has these sounds
        share = rng.uniform(0.5, 1)
        length = len(ids) + rng.randint(0, 15)
        feed = {
            "input_ids": np.array([ids]),
            "style": (share * styles[blend[0]][length] + (1 - share) * styles[blend[1]][length])[None],
            "speed": np.array([rng.uniform(0.8, 1.2)], np.float32),
        }
        yield Clip(trimmed(resampled(session.run(None, feed)[0].ravel(), 24_000), 40), plain(sounds))


def piper(script: Script, count: int, seed: int) -> Iterator[Clip]:
    """These voices know English alone, so they get only the words whose sounds English has."""
    rng = random.Random(seed)
    choices = {"g": "ɡ", "a": "ɑ", "e": "ɪ", "o": "ʊ o", "ð": "ð ð l", "ʌ": "ʌ ɐ"}
    for name in PIPER_VOICES:
        file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        session = _session(hf_hub_download("rhasspy/piper-voices", file))
        config = json.loads(Path(hf_hub_download("rhasspy/piper-voices", file + ".json")).read_text("utf-8"))
        for _ in range(count // len(PIPER_VOICES)):
            while re.search("[ʁyø]", sounds := script(rng)):
                pass
            text = "^" + _respelled(sounds, choices, rng) + rng.choice("..!?")
            ids = [number for sign in text for number in (config["phoneme_id_map"][sign][0], 0)] + [2]
            scales = np.array([rng.uniform(0.4, 0.8), rng.uniform(0.9, 1.4), rng.uniform(0.4, 0.9)], np.float32)
            feed = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": scales}
            sound = resampled(session.run(None, feed)[0].ravel(), config["audio"]["sample_rate"])
            if len(sound) < RATE * (0.6 + 0.14 * len(plain(sounds))):  # now and then a voice babbles on
                yield Clip(trimmed(sound, 40), plain(sounds))


def espeak_danish(count: int, seed: int) -> Iterator[Clip]:
    rng = random.Random(seed)
    variants = sorted(path.name for path in Path(espeakng_loader.get_data_path(), "voices", "!v").iterdir())
    variants = [name for name in variants if not re.search("robo|whisper|Demonic|fast|Universal|announcer| ", name)]
    for _ in range(count):
        text = danish_text(rng, 2)
        if rng.random() < 0.15:
            text = rng.choice(["svamp", "porre", "chili", "gulerod", rng.choice(NEAR_MISSES.split())])
        voice = "da+" + rng.choice(variants) if rng.random() < 0.9 else "da"
        pace, pitch, melody = rng.randint(115, 200), rng.randint(25, 90), rng.randint(30, 90)
        sound = espeak.speak(text + rng.choice(".!?"), voice, pace, pitch, melody)
        yield Clip(trimmed(sound, 40), plain(transcribe(text, "da")))
