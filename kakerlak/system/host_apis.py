"""Which of the system's sound interfaces PortAudio should use for the microphone, and with which settings."""

import ctypes
import sys
from dataclasses import dataclass, field
from types import ModuleType

# On Windows, sound that the program is too busy to take is lost once the buffer is full, so it holds this much.
WINDOWS_BUFFER_SECONDS = 0.25
_COINIT_MULTITHREADED = 0


@dataclass(frozen=True)
class HostApi:
    """One way to open a microphone: the devices that it lists, its default among them, and a stream's settings."""

    devices: list[int]
    default: int
    settings: dict[str, object] = field(default_factory=lambda: {"latency": "low"})


def host_apis(portaudio: ModuleType) -> list[HostApi]:
    """The ways to try, the best first."""
    if sys.platform == "win32":
        return _on_windows(portaudio)
    return [HostApi(list(range(len(portaudio.query_devices()))), portaudio.default.device[0])]


def _on_windows(portaudio: ModuleType) -> list[HostApi]:
    """PortAudio's own choice is MME, which hides the true rate, cuts names short and cannot ask for raw sound."""
    raw = portaudio.WasapiSettings(auto_convert=True)
    raw._streaminfo.streamOption = portaudio._lib.eStreamOptionRaw  # the system's noise suppression erases slurps
    ways = (("Windows WASAPI", raw), ("Windows WASAPI", portaudio.WasapiSettings(auto_convert=True)), ("MME", None))
    found = {api["name"]: api for api in portaudio.query_hostapis()}
    return [
        HostApi(
            found[name]["devices"],
            found[name]["default_input_device"],
            {"latency": WINDOWS_BUFFER_SECONDS, "extra_settings": extra},
        )
        for name, extra in ways
        if name in found
    ]


def prepare_thread() -> None:
    """WASAPI starts a stream only on a thread that has joined COM, which PortAudio sees to for one thread alone."""
    if sys.platform == "win32":
        ctypes.windll.ole32.CoInitializeEx(None, _COINIT_MULTITHREADED)
