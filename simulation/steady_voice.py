"""espeak-ng, giving the same samples whatever it has said before.

The library carries its pitch and phase from one phrase to the next and cannot be reset, so each gets a new copy of it.
"""

import ctypes
import shutil
import tempfile
from unittest import mock

import espeakng_loader

from kakerlak.audio import voices
from kakerlak.audio.sound import Sound
from kakerlak.language import espeak

_load = espeak._library.__wrapped__


def _new_copy(data_folder: str) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = shutil.copy(espeakng_loader.get_library_path(), folder)
        with mock.patch.object(espeakng_loader, "get_library_path", lambda: copy):
            return _load(data_folder)


def espeak_voice(text: str, voice: str, pace: int = 160) -> Sound:
    with mock.patch.object(espeak, "_library", _new_copy):
        return voices.espeak_voice(text, voice, pace)
