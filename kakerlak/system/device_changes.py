"""Asking the system whether a device has come or gone. PortAudio tells only by a restart, which loses sound."""

import contextlib
import ctypes
import functools
import sys
from pathlib import Path

ALSA_CARDS = Path("/proc/asound/cards")
CORE_AUDIO = "/System/Library/Frameworks/CoreAudio.framework/CoreAudio"
# Core Audio's names for the list of devices, the default microphone and the default speaker.
CORE_AUDIO_PROPERTIES = (b"dev#", b"dIn ", b"dOut")
# This is room for the numbers of 256 of Core Audio's devices, or for what Windows says of one.
BUFFER_BYTES = 1_024

# These are the names and values of Core Audio's and ALSA's headers.
_K_AUDIO_OBJECT_SYSTEM_OBJECT = 1
_SND_PCM_STREAM_PLAYBACK = 0
_SND_PCM_NONBLOCK = 1
_SND_PCM_FORMAT_S16_LE = 2
_SND_PCM_ACCESS_RW_INTERLEAVED = 3

_library = functools.cache(ctypes.CDLL)


def fingerprint() -> list[bytes]:
    """Something that changes when a device is plugged in or out, or is made the default."""
    with contextlib.suppress(OSError):
        return {"win32": _on_windows, "darwin": _on_macos}.get(sys.platform, _on_linux)()
    return []


def _on_linux() -> list[bytes]:
    """A sound server moves open streams to a new default by itself."""
    return [ALSA_CARDS.read_bytes()]


def _on_windows() -> list[bytes]:
    """The oldest interface is the simplest that is kept up to date. It lists the default first."""
    winmm, found = ctypes.windll.winmm, []  # type: ignore[attr-defined, unused-ignore]
    for kind in ("waveIn", "waveOut"):
        for number in range(getattr(winmm, f"{kind}GetNumDevs")()):
            description = ctypes.create_string_buffer(BUFFER_BYTES)
            getattr(winmm, f"{kind}GetDevCapsW")(ctypes.c_size_t(number), description, BUFFER_BYTES)
            found.append(description.raw[8:].decode("utf-16-le", "replace").partition("\0")[0].encode())  # its name
    return found


def _on_macos() -> list[bytes]:
    found = []
    for name in CORE_AUDIO_PROPERTIES:
        address = (ctypes.c_uint32 * 3)(int.from_bytes(name), int.from_bytes(b"glob"), 0)
        value, size = ctypes.create_string_buffer(BUFFER_BYTES), ctypes.c_uint32(BUFFER_BYTES if b"#" in name else 4)
        _library(CORE_AUDIO).AudioObjectGetPropertyData(
            _K_AUDIO_OBJECT_SYSTEM_OBJECT, address, 0, None, ctypes.byref(size), value
        )
        found.append(value.raw)
    return found


def can_play() -> bool | None:
    """Whether the default speaker takes sound, or None where the system cannot be asked.

    Linux has to be asked, because a Bluetooth speaker is no card there, and so `fingerprint` misses it.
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
