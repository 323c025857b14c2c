"""Finding a microphone by its name."""

import contextlib
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from kakerlak.audio import portaudio
from kakerlak.errors import KakerlakError
from kakerlak.system import cures
from kakerlak.system.host_apis import HostApi, host_apis

T = TypeVar("T")
# A sound system that has not answered in this time is taken to be frozen.
ANSWER_SECONDS = 10
# It is waited for in steps of this length, because Windows takes Ctrl-C only between them.
WAIT_STEP_SECONDS = 0.1
# Windows' MME cuts a device's name after this many characters, and a room may have been stored with such a name.
MME_NAME_LENGTH = 31
# Linux's names for a sound server or a converter. Each offers 32 channels or more, whatever the microphone has.
SERVER_NAMES = ("default", "sysdefault", "pulse", "pipewire")
# It is asked for this many: the eight of surround sound, and four more for an interface whose channels have no places.
SERVER_CHANNELS = 12


def in_time(job: Callable[[], T]) -> Callable[[], T]:
    """Starts a job that calls on the sound system. The result waits for the job's, but not for ever."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(job())
        except BaseException as error:
            result.set_exception(error)

    def wait() -> T:
        for _ in range(round(ANSWER_SECONDS / WAIT_STEP_SECONDS)):
            with contextlib.suppress(TimeoutError):
                return result.result(WAIT_STEP_SECONDS)
        raise KakerlakError("The sound system does not answer: restart the computer.")

    threading.Thread(target=run, daemon=True).start()
    return wait


@dataclass(frozen=True)
class Device:
    """A microphone as one of PortAudio's host APIs lists it, with the settings for a stream from it."""

    index: int
    name: str
    rate: int
    channels: int
    settings: dict[str, object] = field(default_factory=dict, compare=False)


_last_listed: list[Device] = []


def _lasting_name(name: str) -> str:
    """Without the "(2)" or "2- " that a system adds when a device comes back."""
    return re.sub(r"\s*\((?:\d+|hw:[\d,]+)\)$|(?<=\()\d+- ", "", name).casefold()


def is_same(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) == MME_NAME_LENGTH:
        return _lasting_name(longer).startswith(_lasting_name(shorter))
    return _lasting_name(one) == _lasting_name(other)


def _listed(api: HostApi) -> list[Device]:
    """The system's default comes first."""
    known = portaudio.library().query_devices()
    indices = sorted(api.devices, key=lambda index: index != api.default)
    return [
        Device(index, known[index]["name"], int(known[index]["default_samplerate"]), channels, api.settings)
        for index in indices
        if (channels := _channels_to_open(known[index]))
    ]


def _channels_to_open(device: dict[str, Any]) -> int:
    """All of them, because the voice may be on any."""
    offered = device["max_input_channels"]
    return SERVER_CHANNELS if device["name"] in SERVER_NAMES and offered > SERVER_CHANNELS else offered


def microphones() -> list[Device]:
    """Each of them once, with the system's default first. While another thread owns PortAudio, it is the last list."""
    global _last_listed
    with portaudio.borrowed() as is_free:
        if is_free:
            _last_listed = next(filter(None, map(_listed, host_apis(portaudio.library()))), [])
    return _last_listed


def microphone(asked: str | None = None, remembered: str | None = None) -> Device:
    """The one whose name holds `asked`; or else the room's, if it is there; or else the system's choice."""
    found = microphones()
    if not found:
        raise KakerlakError("There is no microphone: {cure}.", cure=cures.for_microphone())
    same = [device for device in found if is_same(device.name, asked or remembered or "")]
    if not asked:
        return (same or found)[0]
    matching = same or [device for device in found if asked.casefold() in device.name.casefold()]
    if not matching:
        raise KakerlakError(
            "No microphone has {asked!r} in its name: give --device a part of one of {names}.",
            asked=asked,
            names=", ".join(repr(device.name) for device in found),
        )
    return matching[0]


def ways_to_open(chosen: Device) -> list[Device]:
    """The microphone under each host API that has it, the best first."""
    ways = []
    for listed in map(_listed, host_apis(portaudio.library())):
        same = [device for device in listed if is_same(device.name, chosen.name)]
        ways += sorted(same, key=lambda device: device != chosen)[:1]
    return ways
