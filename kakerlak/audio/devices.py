"""Finding PortAudio, and a microphone by its name."""

import contextlib
import re
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from types import ModuleType
from typing import TypeVar

from kakerlak.errors import KakerlakError

T = TypeVar("T")
ANSWER_SECONDS = 10
_CURES = {
    "portaudio": {
        "linux": "install it, with `sudo apt install libportaudio2` on Debian and Ubuntu",
        "other": "install kakerlak again",
    },
    "microphone": {
        "darwin": "plug one in, and allow Terminal under System Settings > Privacy & Security > Microphone",
        "win32": "plug one in, and allow desktop apps under Settings > Privacy & security > Microphone",
        "other": "plug one in, and check under Settings > Sound that it is chosen and not muted",
    },
    "speaker": {"other": "choose a speaker in the system's sound settings, and turn it up"},
    "voice": {
        "darwin": "add one under System Settings > Accessibility > Spoken Content",
        "win32": "add one under Settings > Time & language > Speech",
        "other": "install espeak-ng, with `sudo apt install espeak-ng` on Debian and Ubuntu",
    },
}


def cure(part: str) -> str:
    return _CURES[part].get(sys.platform, _CURES[part]["other"])


def in_time(job: Callable[[], T]) -> Callable[[], T]:
    """Start a job that calls on the sound system, and return a function that waits for its result, but not for ever."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(job())
        except BaseException as error:
            result.set_exception(error)

    def wait() -> T:
        for _ in range(ANSWER_SECONDS * 10):  # short waits, because Windows takes Ctrl-C only between them
            with contextlib.suppress(TimeoutError):
                return result.result(0.1)
        raise KakerlakError("The sound system does not answer: restart the computer.")

    threading.Thread(target=run, daemon=True).start()
    return wait


def portaudio() -> ModuleType:
    """sounddevice, imported late: the import fails where PortAudio is missing, and most commands do without."""
    try:
        import sounddevice
    except OSError as error:
        raise KakerlakError(f"The sound library PortAudio is missing: {cure('portaudio')}.") from error
    except Exception as error:  # PortAudioError, which cannot be named before the import has worked
        raise KakerlakError(f"The sound system does not answer ({error}): restart the computer.") from error
    return sounddevice


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    rate: int
    channels: int


def lasting_name(name: str) -> str:
    """Without the "(2)" or "2- " that a system adds when a device comes back."""
    return re.sub(r"\s*\((?:\d+|hw:[\d,]+)\)$|(?<=\()\d+- ", "", name).casefold()


def microphones() -> list[Device]:
    return [
        Device(index, info["name"], int(info["default_samplerate"]), min(2, info["max_input_channels"]))
        for index, info in enumerate(portaudio().query_devices())
        if info["max_input_channels"]
    ]


def microphone(asked: str | None = None, remembered: str | None = None) -> Device:
    """The one whose name holds `asked`; or else the room's, if it is there; or else the system's choice."""
    found = microphones()
    if not found:
        raise KakerlakError(f"There is no microphone: {cure('microphone')}.")
    found.sort(key=lambda device: device.index != portaudio().default.device[0])
    same = [device for device in found if lasting_name(device.name) == lasting_name(asked or remembered or "")]
    if not asked:
        return (same or found)[0]
    matching = same or [device for device in found if asked.casefold() in device.name.casefold()]
    if not matching:
        names = ", ".join(repr(device.name) for device in found)
        raise KakerlakError(f"No microphone has {asked!r} in its name: give --device a part of one of {names}.")
    return matching[0]
