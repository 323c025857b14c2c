"""Renders phrases to sound files with the system's own voice.

It runs as a program of its own, because the systems' speech libraries print, hang and crash. Standard input holds
JSON: {"language": "da", "seconds": 9, "files": {"/folder/0.wav": "Hej"}}. The program ends after that many seconds at
the latest. Its status is `NO_VOICE` where the system has no voice for the language.
"""

import faulthandler
import json
import locale
import re
import sys
import time
from typing import Any, NoReturn

# The exit status when no voice speaks the language. Python itself uses 1 and 2.
NO_VOICE = 3
# Linux's own voice is espeak-ng, which is built in too. There it would cost a process for each batch, and gain nothing.
BEATS_THE_BUILT_IN_VOICE = sys.platform != "linux"
# The pace of pyttsx3's voices. Their own 200 is too fast for a child.
WORDS_A_MINUTE = 165
# How often to look whether pyttsx3 has finished a file.
POLL_SECONDS = 0.005
# The identifier of each of macOS's natural voices holds one of these. The best comes first.
MACOS_QUALITIES = ("premium", "enhanced", "compact", "super-compact")
# Windows' Settings installs voices under the first key, and SAPI by itself lists only the second.
WINDOWS_VOICE_KEYS = (
    r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Synthesiser",
    r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Synthesiser",
)
# These are SAPI's names and values for writing a new file, and for speaking text as it stands.
_SSFM_CREATE_FOR_WRITE = 3
_SVSF_IS_NOT_XML = 16


def _is_language(tag: object, language: str) -> bool:
    return bool(re.match(rf"{language}(?![a-z])", str(tag).lower()))


def _rank(identifier: str) -> tuple[int, int]:
    """The best voice has the lowest. macOS's joke voices name no quality, and so come last."""
    qualities = (rank for rank, quality in enumerate(MACOS_QUALITIES) if quality in identifier.split("."))
    return min(qualities, default=len(MACOS_QUALITIES)), len(identifier)


def with_pyttsx3(language: str, files: dict[str, str]) -> int:
    import pyttsx3

    engine = pyttsx3.init()
    voices = [
        voice
        for voice in engine.getProperty("voices")
        if any(_is_language(tag, language) for tag in (*(voice.languages or ()), voice.id.rsplit("/")[-1]))
    ]
    if not voices:
        return NO_VOICE
    engine.setProperty("voice", min((voice.id for voice in voices), key=_rank))
    engine.setProperty("rate", WORDS_A_MINUTE)
    finished: list[object] = []
    engine.connect("finished-utterance", lambda **_: finished.append(True))
    for path, text in files.items():
        finished.clear()
        if sys.platform == "darwin":
            engine.proxy.setBusy(True)  # or the next run's end overtakes its phrase, and stops it as it starts
        engine.save_to_file(text, path)
        engine.runAndWait()
        while not finished:
            time.sleep(POLL_SECONDS)
    return 0


def _windows_voices(language: str) -> list[Any]:
    from comtypes import COMError
    from comtypes.client import CreateObject

    voices = []
    for key in WINDOWS_VOICE_KEYS:
        category = CreateObject("SAPI.SpObjectTokenCategory")
        try:
            category.SetId(key, False)
            for token in category.EnumerateTokens():
                identifier = int(token.GetAttribute("Language").split(";")[0], 16)  # such as "409;9"
                if _is_language(locale.windows_locale.get(identifier), language):
                    voices.append(token)
        except COMError:  # this Windows has no such key
            continue
    return voices


def with_sapi(language: str, files: dict[str, str]) -> int:
    """pyttsx3 cannot choose a voice that SAPI does not list, so on Windows SAPI is called directly."""
    from comtypes.client import CreateObject

    voices = _windows_voices(language)
    if not voices:
        return NO_VOICE
    synthesiser = CreateObject("SAPI.SpVoice")
    synthesiser.Voice = voices[0]
    for path, text in files.items():
        stream = CreateObject("SAPI.SpFileStream")
        stream.Open(path, _SSFM_CREATE_FOR_WRITE)
        synthesiser.AudioOutputStream = stream
        synthesiser.Speak(text, _SVSF_IS_NOT_XML)
        stream.Close()
    return 0


def render(language: str, files: dict[str, str]) -> int:
    return (with_sapi if sys.platform == "win32" else with_pyttsx3)(language, files)


def main() -> NoReturn:
    order = json.load(sys.stdin)
    faulthandler.dump_traceback_later(order["seconds"], exit=True)  # it ends even if the game is killed meanwhile
    sys.exit(render(order["language"], order["files"]))


if __name__ == "__main__":
    main()
