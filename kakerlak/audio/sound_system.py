"""The microphone and the speaker, kept open through whatever happens to them."""

import contextlib
import logging
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from kakerlak.audio import devices
from kakerlak.audio.blocks import Blocks
from kakerlak.audio.echo import History
from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.audio.speaker import Speaker
from kakerlak.errors import KakerlakError, Message
from kakerlak.system import cures, host_apis

# With more than this between two callbacks, sound may have been lost.
GAP_SECONDS = 0.4
# A microphone that gives nothing for this long, while the program is running, is gone.
LOST_SECONDS = 1.0
# A microphone that is gone is looked for this often.
REOPEN_SECONDS = 2.0
# The streams get this long to close, since a frozen sound server never lets go.
CLOSING_SECONDS = 0.3
# The streams are looked after this often.
WATCH_SECONDS = 0.05
# Once the speaker's echo has been measured, it is measured again this often.
ECHO_SECONDS = 0.5

_log = logging.getLogger(__name__)


class DeviceFault(StrEnum):
    """What can go wrong with an open microphone. A lost one gives no news, so it shows in `SoundSystem.lost`."""

    INTERRUPTED = "interrupted"  # some sound is missing


@dataclass(frozen=True)
class Captured:
    """What one callback of the microphone delivered."""

    frames: np.ndarray
    blocks: Blocks  # what cuts this stream's frames
    own_voice: bool  # whether the speaker's sound may be in it


class SoundSystem:
    """Puts what the microphone captures, and each `DeviceFault`, into `inbox`."""

    def __init__(self, asked: str | None, remembered: str | None, mute: bool, notify: Callable[[str], None]) -> None:
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.speaker = Speaker()
        self.gaps = 0
        self._mute, self._notify = mute, notify
        self._stream: Any = None
        self._captured_at = self._asked_at = self._running_since = time.monotonic()
        self._closing, self._changing = threading.Event(), threading.Event()
        self.device = devices.microphone(asked, remembered)
        self._wanted = self.device.name
        self._open()
        self._watcher = threading.Thread(target=self._watch, name="sound system", daemon=True)
        self._watcher.start()

    @property
    def lost(self) -> bool:
        """Whether the microphone is gone.

        It is asked many times a second, so a gap between two questions means that the whole program stood still, as
        it does while a window is dragged on Windows. The microphone is not to blame for that time.
        """
        now = time.monotonic()
        if now - self._asked_at > GAP_SECONDS:
            self._running_since = now
        self._asked_at = now
        return now - max(self._captured_at, self._running_since) > LOST_SECONDS

    def change_microphone(self, name: str) -> None:
        self._wanted = name
        self._changing.set()

    def close(self) -> None:
        """Returns soon, even if a frozen sound server never lets go."""
        self._closing.set()
        self._watcher.join(CLOSING_SECONDS)

    def _open(self) -> None:
        host_apis.prepare_thread()
        if not self._mute:
            self._open_speaker()
        for device in devices.ways_to_open(self.device):
            try:
                self._open_microphone(device)
                return
            except devices.portaudio().PortAudioError as error:
                _log.warning("%s does not open: %s", device, error)
                _close(self._stream)
                self._stream = None
        self._close_streams()
        raise KakerlakError(
            "The microphone {name!r} does not open: {cure}; or choose another with --device.",
            name=self.device.name,
            cure=cures.for_microphone(),
        )

    def _open_microphone(self, device: devices.Device) -> None:
        blocks, started = Blocks(device.rate, device.channels), threading.Event()
        block_frames = device.rate * BLOCK // RATE
        history = self.speaker.echo.captured = History(device.rate, block_frames)

        def capture(frames: np.ndarray, _count: int, _time: object, status: Any) -> None:  # noqa: ANN401
            now = time.monotonic()
            if started.is_set() and (status.input_overflow or now - self._captured_at > GAP_SECONDS):
                self.gaps += 1
                self.inbox.put(DeviceFault.INTERRUPTED)
            self._captured_at = now
            started.set()
            frames = frames.copy()
            history.blocks.append(frames[:, blocks.channel])
            self.inbox.put(Captured(frames, blocks, self.speaker.sounding))

        self._stream = devices.portaudio().InputStream(
            device.rate, block_frames, device.index, device.channels, "float32", callback=capture, **device.settings
        )
        self._captured_at = time.monotonic()
        self._stream.start()

    def _open_speaker(self) -> None:
        try:
            self.speaker.open()
        except devices.portaudio().PortAudioError:
            self._notify(Message("There is no speaker, so the referee is silent: {cure}.", cure=cures.for_speaker()))

    def _close_streams(self) -> None:
        streams, self._stream, self.speaker.stream = (self._stream, self.speaker.stream), None, None
        for stream in streams:
            _close(stream)

    def _reopen(self) -> None:
        portaudio = devices.portaudio()
        with contextlib.suppress(KakerlakError, portaudio.PortAudioError):
            self._close_streams()
            while portaudio._initialized:  # PortAudio lists the devices only as it starts
                portaudio._terminate()
            portaudio._initialize()
            self.device = devices.microphone(remembered=self._wanted)
            self._open()

    def _watch(self) -> None:
        """Reopens a lost microphone and measures the echo. It has a thread, because PortAudio's calls can hang."""
        reopened_at = measured_at = -np.inf
        while not self._closing.wait(WATCH_SECONDS):
            now = time.monotonic()
            overdue = self.lost and now - max(self._captured_at, reopened_at) > REOPEN_SECONDS
            if overdue or self._changing.is_set():
                self._changing.clear()
                self._reopen()
                reopened_at = time.monotonic()
            elif now - measured_at > ECHO_SECONDS or not self.speaker.echo.is_known:
                self.speaker.echo.measure()
                measured_at = now
        self._close_streams()


def _close(stream: Any) -> None:  # noqa: ANN401
    if stream:
        stream.abort()  # stop() would wait for a server that may be frozen
        stream.close()
