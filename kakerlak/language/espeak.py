"""The bundled espeak-ng library: it spells words as sounds, and speaks where the system has no voice."""

import contextlib
import ctypes
import functools
import os
import threading
from collections.abc import Iterator, Sequence

import espeakng_loader
import numpy as np
import numpy.typing as npt

from kakerlak.errors import KakerlakError
from kakerlak.system import cures
from kakerlak.system.libraries import LONGEST_ESPEAK_PATH, c_path, load_cpp_runtime

# The samples a second of all that espeak-ng says.
RATE = 22_050

# These are the names and values of espeak-ng's speak_lib.h.
_AUDIO_OUTPUT_SYNCHRONOUS = 2
_INITIALIZE_DONT_EXIT = 0x8000
_POS_CHARACTER = 1
_CHARS_UTF8 = 1
_PHONEMES = 0x100
_PHONEMES_IPA = 2
_RATE = 1
_PITCH = 3
_RANGE = 4
# The second byte of the phoneme mode is the character to put between phonemes.
_SEPARATED = ord("_") << 8

_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.c_void_p)
_one_at_a_time = threading.Lock()  # the library keeps its voice in global state


@functools.cache
def _library(data_folder: str) -> ctypes.CDLL:
    load_cpp_runtime()
    try:
        library = ctypes.CDLL(espeakng_loader.get_library_path())
    except OSError as error:
        raise KakerlakError(
            "The built-in voice, which house words need too, does not load: {cure}.", cure=cures.for_espeak()
        ) from error
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    if library.espeak_Initialize(_AUDIO_OUTPUT_SYNCHRONOUS, 0, os.fsencode(data_folder), _INITIALIZE_DONT_EXIT) <= 0:
        raise KakerlakError("The bundled espeak-ng cannot read its data: install kakerlak again, in a shorter path.")
    return library


@contextlib.contextmanager
def _with_voice(voice: str) -> Iterator[ctypes.CDLL]:
    with _one_at_a_time, c_path(espeakng_loader.get_data_path(), LONGEST_ESPEAK_PATH) as data_folder:
        library = _library(data_folder)
        if library.espeak_SetVoiceByName(voice.encode()):
            raise KakerlakError("The bundled espeak-ng has no voice {voice!r}: install kakerlak again.", voice=voice)
        yield library


def ipa(text: str, voice: str) -> list[Sequence[str]]:
    """The text's words, each as its phonemes in IPA."""
    with _with_voice(voice) as library:
        rest = ctypes.pointer(ctypes.c_char_p(text.encode()))
        words: list[Sequence[str]] = []
        while rest.contents.value:
            clause = library.espeak_TextToPhonemes(rest, _CHARS_UTF8, _PHONEMES_IPA | _SEPARATED).decode()
            words += [[part for part in word.split("_") if part] for word in clause.split()]
        return words


def synthesise(text: str, voice: str, pace: int, pitch: int, melody: int, phonemes: bool) -> npt.NDArray[np.int16]:
    """The text as samples at `RATE`. `audio.voices.espeak_voice` explains the arguments."""
    chunks = [np.zeros(1, np.int16)]

    def collect(samples: "ctypes._Pointer[ctypes.c_short]", count: int, _events: int) -> int:
        if count > 0:
            chunks.append(np.ctypeslib.as_array(samples, (count,)).copy())
        return 0

    with _with_voice(voice) as library:
        callback = _Callback(collect)
        library.espeak_SetSynthCallback(callback)
        for parameter, value in ((_RATE, pace), (_PITCH, pitch), (_RANGE, melody)):
            library.espeak_SetParameter(parameter, value, 0)
        data = text.encode()
        flags = _CHARS_UTF8 | (_PHONEMES if phonemes else 0)
        library.espeak_Synth(data, ctypes.c_size_t(len(data) + 1), 0, _POS_CHARACTER, 0, flags, None, None)
    return np.concatenate(chunks)
