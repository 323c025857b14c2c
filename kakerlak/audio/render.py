"""Render phrases to sound files with pyttsx3. It runs as a program of its own, because it prints, hangs and crashes.

Standard input holds JSON: {"language": "da", "files": {"/folder/0.wav": "Hej"}}. The status is `NO_VOICE` where the
system has no voice for the language.
"""

import faulthandler
import json
import re
import sys
import time
from typing import Any

NO_VOICE = 3
MOST_SECONDS = 6
WORDS_A_MINUTE = 165
_WINDOWS_NAMES = {"da": "danish", "de": "german", "en": "english"}


def _speaks(voice: Any, language: str) -> bool:  # noqa: ANN401
    tags = [str(tag).lower() for tag in (*(voice.languages or ()), voice.id.rsplit("/")[-1])]
    named = _WINDOWS_NAMES.get(language, "\0") in str(voice.name).lower()
    return named or any(re.match(rf"{language}(?![a-z])", tag) for tag in tags)


def main() -> int:
    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)  # it ends even if the game is killed meanwhile
    import pyttsx3

    order = json.load(sys.stdin)
    engine = pyttsx3.init()
    voices = [voice for voice in engine.getProperty("voices") if _speaks(voice, order["language"])]
    if not voices:
        return NO_VOICE
    # macOS lists its joke voices first, and its natural ones under com.apple.voice.
    engine.setProperty("voice", min(voices, key=lambda voice: ("apple.voice" not in voice.id, len(voice.id))).id)
    engine.setProperty("rate", WORDS_A_MINUTE)
    finished: list[object] = []
    engine.connect("finished-utterance", lambda **_: finished.append(True))
    for path, text in order["files"].items():
        finished.clear()
        engine.save_to_file(text, path)
        engine.runAndWait()
        while not finished and sys.platform != "win32":  # only on Windows is the file sure to be written by now
            time.sleep(0.005)
    return 0


if __name__ == "__main__":
    sys.exit(main())
