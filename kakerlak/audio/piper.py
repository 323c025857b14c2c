"""Piper, an optional neural voice. It needs the package's `voice` extra, and a voice from `kakerlak voice download`."""

import functools
import importlib.util
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from kakerlak import paths
from kakerlak.audio.sound import Sound, resampled
from kakerlak.language.languages import Language
from kakerlak.system.libraries import LONGEST_ESPEAK_PATH, c_path, load_cpp_runtime

# Piper speaks a sentence at a time, and leaves the pause after each to its caller.
SENTENCE_PAUSE_SECONDS = 0.1


def is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def folder(language: Language) -> Path:
    return paths.home() / "piper" / language.code


def model(language: Language) -> Path | None:
    """The language's voice, if one has been downloaded."""
    return min(folder(language).glob("*.onnx"), default=None)


@functools.lru_cache(maxsize=1)
def _loaded(path: Path, espeak_data: str) -> Any:  # noqa: ANN401
    from piper import PiperVoice

    return PiperVoice.load(path, espeak_data_dir=espeak_data)


def piper_voice(texts: Sequence[str], language: Language) -> list[Sound] | None:
    """None where Piper, or its voice for the language, is missing."""
    path = model(language)
    if path is None or not is_installed():
        return None
    load_cpp_runtime()
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads it once, as it is imported
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for the builds on Windows that do not read it
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    path = path.absolute()
    with c_path(ESPEAK_DATA_DIR, LONGEST_ESPEAK_PATH) as espeak_data:
        return [_spoken(_loaded(path, espeak_data), text) for text in texts]


def _spoken(voice: Any, text: str) -> Sound:  # noqa: ANN401
    rate = voice.config.sample_rate
    pause = np.zeros(int(SENTENCE_PAUSE_SECONDS * rate), np.float32)
    sentences = [np.concatenate([chunk.audio_float_array, pause]) for chunk in voice.synthesize(text)]
    return resampled(np.concatenate(sentences or [pause]), rate)
