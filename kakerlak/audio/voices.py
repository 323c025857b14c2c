"""Text as sound, in the best voice there is: Piper's, or else the system's, or else the bundled espeak-ng."""

import contextlib
import json
import logging
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from enum import StrEnum
from pathlib import Path

import numpy as np

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.piper import piper_voice
from kakerlak.audio.sound import RATE, Sound, resampled, trimmed
from kakerlak.audio.style import Speed, Style, Voice
from kakerlak.errors import Message
from kakerlak.language import espeak
from kakerlak.language.languages import Language
from kakerlak.system import bundle, cures, render

# The system's voice is given up if it needs longer than this to start. Windows builds its bindings the first time.
START_SECONDS = 8
# It gets this much longer for each phrase.
PHRASE_SECONDS = 1
# Every phrase peaks at this share of full scale, which leaves room for a sound effect on top.
PEAK = 0.7
# A voice's silence before and after a phrase is cut off, down to this many dB under its loudest.
TRIM_DB = 45
# This much silence keeps one phrase apart from the next.
PAUSE_SECONDS = 0.025
# Speech is made so many times as quick, at the same pitch.
TEMPOS = {Speed.SLOW: 0.8, Speed.QUICK: 1.25}
# The variant of espeak-ng, and its pitch, for each voice but the usual one.
VARIANTS = {Voice.HIGH: ("+f3", 60), Voice.DEEP: ("+m1", 30)}

_log = logging.getLogger(__name__)


class Engine(StrEnum):
    """What a voice comes from, the best first."""

    PIPER = "piper"
    SYSTEM = "system"
    ESPEAK = "espeak"


def espeak_voice(
    text: str, voice: str, pace: int = 160, pitch: int = 50, melody: int = 50, phonemes: bool = False
) -> Sound:
    """`pace` is words a minute, and `pitch` and `melody` go from 0 to 100. With `phonemes`, [[...]] holds espeak's."""
    samples = espeak.synthesise(text, voice, pace, pitch, melody, phonemes)
    return resampled((samples / -np.iinfo(np.int16).min).astype(np.float32), espeak.RATE)


def system_voice(texts: Sequence[str], language: Language) -> list[Sound] | None:
    """None where the system cannot speak the language."""
    seconds = START_SECONDS + PHRASE_SECONDS * len(texts)
    with tempfile.TemporaryDirectory(prefix="kakerlak-", ignore_cleanup_errors=True) as folder:
        files = {str(Path(folder, f"{number}.wav")): text for number, text in enumerate(texts)}
        order = json.dumps({"language": language.code, "seconds": seconds, "files": files}).encode()
        command = [sys.executable, *([bundle.RENDER_FLAG] if bundle.is_bundled() else ["-P", render.__file__])]
        done = subprocess.run(command, input=order, capture_output=True, timeout=seconds, check=False)
        if done.returncode not in (0, render.NO_VOICE):
            _log.warning("The system's voice failed: %s", done.stderr.decode(errors="replace"))
        if done.returncode:
            return None
        return [np.array(list(file_blocks(Path(file))), np.float32).ravel() for file in files]


class Synthesiser:
    """Renders phrases in the best voice that works. A voice that has failed once in a language is not tried again."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.style = Style()
        self._notify = notify
        self._engines: dict[str, Engine] = {}

    def engine(self, language: Language) -> Engine:
        """The one that spoke last, or that will be tried first."""
        return self._engines.get(language.code, Engine.PIPER)

    def render(self, texts: Sequence[str], language: Language) -> list[Sound]:
        """Raises a `KakerlakError` where not even espeak-ng works."""
        plain = [re.sub(r"[<>\[\]]", " ", text) for text in texts]  # which some voices would take for commands
        tempo = TEMPOS.get(self.style.speed)
        return [_levelled(_at_tempo(sound, tempo) if tempo else sound) for sound in self._rendered(plain, language)]

    def _rendered(self, texts: Sequence[str], language: Language) -> list[Sound]:
        if self.style.voice in VARIANTS:
            variant, pitch = VARIANTS[self.style.voice]
            return [espeak_voice(text, language.voice + variant, pitch=pitch) for text in texts]
        if self.engine(language) == Engine.PIPER:
            if sounds := _tried(piper_voice, texts, language):
                return sounds
            self._engines[language.code] = Engine.SYSTEM if render.BEATS_THE_BUILT_IN_VOICE else Engine.ESPEAK
        if self.engine(language) == Engine.SYSTEM:
            if sounds := _tried(system_voice, texts, language):
                return sounds
            self._engines[language.code] = Engine.ESPEAK
            self._notify(without_a_voice(language))
        return [espeak_voice(text, language.voice) for text in texts]


def without_a_voice(language: Language) -> Message:
    return Message(
        "The system has no voice for {language}, so the built-in one speaks. For a better one, {cure}.",
        language=language.name,
        cure=cures.for_voice(),
    )


def _tried(
    voice: Callable[[Sequence[str], Language], list[Sound] | None], texts: Sequence[str], language: Language
) -> list[Sound] | None:
    """None where the voice is missing, fails, or gives nothing but silence for words."""
    try:
        sounds = voice(texts, language)
    except Exception:  # onnxruntime and the system's libraries raise kinds of their own
        _log.exception("A voice failed")
        return None
    has_words = any(character.isalnum() for text in texts for character in text)
    if sounds and has_words and not any(sound.any() for sound in sounds):
        return None
    return sounds


def _at_tempo(sound: Sound, tempo: float) -> Sound:
    """FFmpeg does it alike for every voice."""
    if not sound.any():
        return sound
    import av.filter  # late, because a game at the microphone starts sooner without it

    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono")
    graph.link_nodes(source, graph.add("atempo", str(tempo)), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)
    pieces = [sound[:0]]
    with contextlib.suppress(av.EOFError):
        while True:
            pieces.append(np.asarray(graph.pull().to_ndarray(), np.float32).ravel())
    return np.concatenate(pieces)


def _levelled(sound: Sound) -> Sound:
    pause = np.zeros(int(PAUSE_SECONDS * RATE), np.float32)
    if not sound.any():
        return pause
    return np.concatenate([trimmed(sound, TRIM_DB) * (PEAK / np.abs(sound).max()), pause], dtype=np.float32)
