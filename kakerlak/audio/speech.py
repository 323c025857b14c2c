"""The referee's voice: the system's, through pyttsx3, or else the bundled espeak-ng."""

import json
import queue
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import soundfile

from kakerlak.audio import render
from kakerlak.audio.devices import cure
from kakerlak.audio.sound import Sound, resampled, trimmed
from kakerlak.audio.speaker import Speaker
from kakerlak.errors import KakerlakError
from kakerlak.language import espeak
from kakerlak.language.languages import Language

MOST_CACHED = 60
PEAK = 0.7


def system_voice(texts: Sequence[str], language: Language) -> list[Sound] | None:
    """None where the system cannot speak the language."""
    try:
        with tempfile.TemporaryDirectory(prefix="kakerlak-") as folder:
            files = {str(Path(folder, f"{number}.wav")): text for number, text in enumerate(texts)}
            order = json.dumps({"language": language.code, "files": files}).encode()
            command = [sys.executable, "-P", render.__file__]
            subprocess.run(command, input=order, capture_output=True, timeout=render.MOST_SECONDS, check=True)
            read = (soundfile.read(file, dtype="float32", always_2d=True) for file in files)
            sounds = [resampled(np.pad(sound[:, 0], (0, 8)), rate) for sound, rate in read]
    except (OSError, subprocess.SubprocessError, soundfile.SoundFileError):
        return None
    return sounds if any(sound.any() for sound in sounds) else None


class Speech:
    """Says phrases and plays sounds in the order given, without holding up the caller."""

    def __init__(self, speaker: Speaker, notify: Callable[[str], None]) -> None:
        self._speaker, self._notify = speaker, notify
        self._cache: dict[tuple[str, str], Sound] = {}
        self._without_voice: set[str] = set()
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._owed: list[object] = []  # a token for each thing that is yet to reach the speaker
        self._thread = threading.Thread(target=self._work, name="speech", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._owed) or self._speaker.sounding

    @property
    def audible(self) -> bool:
        """Not when muted, or without a speaker."""
        return self._speaker.stream is not None

    def knows(self, text: str, language: Language) -> bool:
        return (language.code, text) in self._cache

    def prepare(self, texts: Sequence[str], language: Language) -> None:
        if self.audible:
            self._jobs.put(lambda: self._render(texts, language))

    def say(self, what: str | Sound, language: Language) -> None:
        if not self.audible:
            return
        if not self._owed and (not isinstance(what, str) or self.knows(what, language)):
            self._speaker.play(self._sound(what, language))
            return
        owed, token = self._owed, object()
        owed.append(token)

        def job() -> None:
            try:
                sound = self._sound(what, language) if owed is self._owed else None
                if sound is not None and owed is self._owed:  # not hushed in the meantime
                    self._speaker.play(sound)
            finally:
                owed.remove(token)

        self._jobs.put(job)

    def hush(self) -> None:
        self._owed = []
        self._speaker.hush()

    def close(self) -> None:
        self.hush()
        self._jobs.put(None)

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except KakerlakError as error:  # the game goes on with chimes and text
                self._notify(str(error))

    def _sound(self, what: str | Sound, language: Language) -> Sound:
        if not isinstance(what, str):
            return what
        self._render([what], language)
        sound = self._cache[language.code, what] = self._cache.pop((language.code, what))  # now the latest used
        return sound

    def _render(self, texts: Sequence[str], language: Language) -> None:
        if not (new := [text for text in texts if not self.knows(text, language)]):
            return
        plain = [re.sub(r"[<>\[\]]", " ", text) for text in new]  # which some voices would take for commands
        sounds = None if language.code in self._without_voice else system_voice(plain, language)
        if sounds is None:
            if language.code not in self._without_voice:
                self._without_voice.add(language.code)
                self._notify(
                    f"The system has no voice for {language.name}, so the built-in one speaks. "
                    f"For another, {cure('voice')}."
                )
            sounds = [espeak.speak(text, language.voice) for text in plain]
        for text, sound in zip(new, sounds, strict=True):
            self._cache[language.code, text] = np.pad(
                trimmed(sound, 45) * PEAK / (np.abs(sound).max() + 1e-6), (0, 400)
            )
        for stale in list(self._cache)[:-MOST_CACHED]:
            del self._cache[stale]
