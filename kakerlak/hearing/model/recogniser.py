"""Vosk, held to the game's grammar."""

import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
import vosk

from kakerlak.audio.sound import RATE, Sound, at_level
from kakerlak.errors import KakerlakError
from kakerlak.hearing.model import grammar
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.system.libraries import c_path

Scores = dict[tuple[str, ...], float]  # each reading's log-likelihood
# More readings than this are seldom within the beam. Measured.
MOST_READINGS = 40
# Every sound is brought to the level that the model knows best, so that a whisper is heard as well as a shout.
# Measured.
DECODING_DBFS = -28


class Recogniser:
    """Scores every reading of a sound that a grammar allows."""

    def __init__(self, model: vosk.Model, phrases: list[str]) -> None:
        self._vosk = vosk.KaldiRecognizer(model, RATE, json.dumps(phrases, ensure_ascii=False))
        self._vosk.SetMaxAlternatives(MOST_READINGS)

    def scores(self, sound: Sound) -> Scores:
        """Each sound is decoded from a fresh start. Vosk's own end-pointing is left unheeded: it waits too long."""
        self._vosk.AcceptWaveform((at_level(sound, DECODING_DBFS).clip(-1, 1) * 32767).astype(np.int16).tobytes())
        readings = json.loads(self._vosk.FinalResult()).get("alternatives", [])
        return {tuple(reading["text"].split()): reading["confidence"] for reading in reversed(readings)}


def is_ours(folder: Path) -> bool:
    """Whether the model is of the built-in kind, which can be given new words."""
    return (folder / "am" / "units.txt").is_file()


def damaged(folder: Path) -> KakerlakError:
    return KakerlakError("The model in {folder} is damaged: download it, or install kakerlak, again.", folder=folder)


def load_model(folder: Path) -> vosk.Model:
    if not any((folder / name).is_file() for name in ("am/final.mdl", "final.mdl")):
        raise KakerlakError(
            "There is no Vosk model in {folder}: leave out --model to use the built-in one, "
            "or fetch one with `kakerlak model download`.",
            folder=folder,
        )
    vosk.SetLogLevel(-3)
    try:
        with c_path(folder) as name:
            return vosk.Model(name)
    except Exception as error:  # Vosk raises nothing more particular
        raise damaged(folder) from error


def write_graph(vocabulary: Vocabulary, folder: Path) -> None:
    (folder / "graph").mkdir(exist_ok=True)
    for name, content in grammar.graph(vocabulary).files().items():
        (folder / "graph" / name).write_bytes(content)


def own_model(folder: Path, vocabulary: Vocabulary) -> vosk.Model:
    """Vosk reads a graph only from the model's folder, so other words than the shipped ones need a passing copy."""
    shipped = {path.name: path.read_bytes() for path in folder.glob("graph/*")}
    if not is_ours(folder) or shipped == grammar.graph(vocabulary).files():
        return load_model(folder)
    with tempfile.TemporaryDirectory(prefix="kakerlak-") as scratch:
        for name in ("am", "conf"):
            (Path(scratch) / name).mkdir()
            for path in (folder / name).iterdir():
                shutil.copyfile(path, Path(scratch) / name / path.name)
        write_graph(vocabulary, Path(scratch))
        return load_model(Path(scratch))
