"""Asking the system whether a device has come or gone. PortAudio tells only by a restart, which loses sound."""

import contextlib
import ctypes
import functools
import sys
from dataclasses import dataclass
from pathlib import Path

ALSA_CARDS = Path("/proc/asound/cards")
CORE_AUDIO = "/System/Library/Frameworks/CoreAudio.framework/CoreAudio"
# This is room for the numbers of 256 of Core Audio's devices, or for what a system says of one.
BUFFER_BYTES = 1_024

# These are the names and values of Core Audio's and ALSA's headers.
_K_AUDIO_OBJECT_SYSTEM_OBJECT = 1
_K_AUDIO_HARDWARE_PROPERTY_DEVICES = b"dev#"
_K_AUDIO_HARDWARE_PROPERTY_DEFAULT_INPUT = b"dIn "
_K_AUDIO_HARDWARE_PROPERTY_DEFAULT_OUTPUT = b"dOut"
_K_AUDIO_DEVICE_PROPERTY_DEVICE_NAME = b"name"
_SND_PCM_STREAM_PLAYBACK = 0
_SND_PCM_NONBLOCK = 1
_SND_PCM_FORMAT_S16_LE = 2
_SND_PCM_ACCESS_RW_INTERLEAVED = 3

_library = functools.cache(ctypes.CDLL)


@dataclass(frozen=True)
class Devices:
    """What the system has at one moment. The defaults are only ever compared with earlier ones."""

    names: frozenset[str] = frozenset()  # of every device that may be a microphone
    default_microphone: str = ""
    default_speaker: str = ""


def present() -> Devices:
    with contextlib.suppress(OSError):
        return {"win32": _on_windows, "darwin": _on_macos}.get(sys.platform, _on_linux)()
    return Devices()


def _on_linux() -> Devices:
    """A sound server moves open streams to a new default by itself. A card's lines stand for its name."""
    return Devices(frozenset(ALSA_CARDS.read_text("utf-8", "replace").splitlines()))


def _on_windows() -> Devices:
    """The oldest interface is the simplest that is kept up to date. It lists the default first."""
    microphones, speakers = _windows_names("waveIn"), _windows_names("waveOut")
    return Devices(frozenset(microphones), "".join(microphones[:1]), "".join(speakers[:1]))


def _windows_names(kind: str) -> list[str]:
    winmm, names = ctypes.windll.winmm, []  # type: ignore[attr-defined, unused-ignore]
    for number in range(getattr(winmm, f"{kind}GetNumDevs")()):
        description = ctypes.create_string_buffer(BUFFER_BYTES)
        getattr(winmm, f"{kind}GetDevCapsW")(ctypes.c_size_t(number), description, BUFFER_BYTES)
        names.append(description.raw[8:].decode("utf-16-le", "replace").partition("\0")[0])
    return names


def _on_macos() -> Devices:
    numbers = memoryview(_core_audio_property(_K_AUDIO_OBJECT_SYSTEM_OBJECT, _K_AUDIO_HARDWARE_PROPERTY_DEVICES))
    names = (
        _core_audio_property(number, _K_AUDIO_DEVICE_PROPERTY_DEVICE_NAME) for number in numbers.cast("I") if number
    )
    microphone, speaker = (
        _core_audio_property(_K_AUDIO_OBJECT_SYSTEM_OBJECT, selector, ctypes.sizeof(ctypes.c_uint32)).hex()
        for selector in (_K_AUDIO_HARDWARE_PROPERTY_DEFAULT_INPUT, _K_AUDIO_HARDWARE_PROPERTY_DEFAULT_OUTPUT)
    )
    return Devices(
        frozenset(name.partition(b"\0")[0].decode("utf-8", "replace") for name in names), microphone, speaker
    )


def _core_audio_property(owner: int, selector: bytes, size: int = BUFFER_BYTES) -> bytes:
    """The value, with zeros after it. It is all zeros where Core Audio refuses."""
    address = (ctypes.c_uint32 * 3)(int.from_bytes(selector), int.from_bytes(b"glob"), 0)
    value = ctypes.create_string_buffer(size)
    _library(CORE_AUDIO).AudioObjectGetPropertyData(owner, address, 0, None, ctypes.byref(ctypes.c_uint32(size)), value)
    return value.raw


def can_play() -> bool | None:
    """Whether the default speaker takes sound, or None where the system cannot be asked.

    Linux has to be asked, because a Bluetooth speaker is no card there, and so `present` misses it.
    """
    if sys.platform != "linux":
        return None
    try:
        alsa, device = _library("libasound.so.2"), ctypes.c_void_p()
    except OSError:
        return None
    alsa.snd_lib_error_set_local(_IGNORE_ERRORS)  # on this thread. ALSA would print each failure over the game
    if alsa.snd_pcm_open(ctypes.byref(device), b"default", _SND_PCM_STREAM_PLAYBACK, _SND_PCM_NONBLOCK) < 0:
        return False
    channels, rate, may_resample, latency_microseconds = 2, 48_000, 1, 100_000
    error = alsa.snd_pcm_set_params(
        device,
        *(_SND_PCM_FORMAT_S16_LE, _SND_PCM_ACCESS_RW_INTERLEAVED),
        *(channels, rate, may_resample, latency_microseconds),
    )
    alsa.snd_pcm_close(device)
    return error == 0


_IGNORE_ERRORS = ctypes.CFUNCTYPE(None)(lambda: None)
