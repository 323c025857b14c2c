"""The bundled espeak-ng library: it spells words as sounds, and speaks where the system has no voice."""

import ctypes
import functools
import os
import threading
from collections.abc import Sequence

import espeakng_loader
import numpy as np

from kakerlak.audio.sound import Sound, resampled
from kakerlak.errors import KakerlakError
from kakerlak.paths import for_c

RATE = 22_050
_SYNCHRONOUS, _DO_NOT_EXIT = 2, 0x8000
_UTF8, _PHONEME_INPUT = 1, 0x100
_IPA_SPACED = 2 | ord("_") << 8
_PACE, _PITCH, _RANGE = 1, 3, 4
_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.c_void_p)
_one_at_a_time = threading.Lock()  # the library keeps its voice in global state


@functools.cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    data = os.fsencode(for_c(espeakng_loader.get_data_path()))
    if library.espeak_Initialize(_SYNCHRONOUS, 0, data, _DO_NOT_EXIT) <= 0:
        raise KakerlakError("The bundled espeak-ng cannot read its data: install kakerlak again, in a shorter path.")
    return library


def _with_voice(voice: str) -> ctypes.CDLL:
    library = _library()
    if library.espeak_SetVoiceByName(voice.encode()):
        raise KakerlakError(f"The bundled espeak-ng has no voice {voice!r}: install kakerlak again.")
    return library


def ipa(text: str, voice: str) -> list[Sequence[str]]:
    """The text's words, each as its phonemes in IPA."""
    with _one_at_a_time:
        library = _with_voice(voice)
        rest = ctypes.pointer(ctypes.c_char_p(text.encode()))
        words: list[Sequence[str]] = []
        while rest.contents.value:
            clause = library.espeak_TextToPhonemes(rest, _UTF8, _IPA_SPACED).decode()
            words += [[part for part in word.split("_") if part] for word in clause.split()]
        return words


def speak(text: str, voice: str, pace: int = 160, pitch: int = 50, melody: int = 50, phonemes: bool = False) -> Sound:
    """The text as sound. `pace` is words a minute; with `phonemes`, [[...]] holds espeak's own phoneme names."""
    chunks = [np.zeros(1, np.int16)]

    def collect(samples: "ctypes._Pointer[ctypes.c_short]", count: int, _events: int) -> int:
        if count > 0:
            chunks.append(np.ctypeslib.as_array(samples, (count,)).copy())
        return 0

    with _one_at_a_time:
        library = _with_voice(voice)
        callback = _Callback(collect)
        library.espeak_SetSynthCallback(callback)
        for parameter, value in ((_PACE, pace), (_PITCH, pitch), (_RANGE, melody)):
            library.espeak_SetParameter(parameter, value, 0)
        data = text.encode()
        flags = _UTF8 | (_PHONEME_INPUT if phonemes else 0)
        library.espeak_Synth(data, ctypes.c_size_t(len(data) + 1), 0, 1, 0, flags, None, None)
    return resampled((np.concatenate(chunks) / 32768).astype(np.float32), RATE)
