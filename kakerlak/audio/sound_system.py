"""The microphone and the speaker, kept open through whatever happens to them."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from kakerlak.audio import devices
from kakerlak.audio.blocks import Blocks
from kakerlak.audio.speaker import Speaker
from kakerlak.errors import KakerlakError
from kakerlak.referee.messages import Pause

GAP_SECONDS = 0.4  # between two callbacks: more, and sound may have been lost
LOST_SECONDS = 1.0
REOPEN_SECONDS = 2.0
CLOSING_SECONDS = 0.3


@dataclass(frozen=True)
class Captured:
    frames: np.ndarray
    blocks: Blocks  # what cuts this stream's frames
    own_voice: bool


class SoundSystem:
    """Puts what the microphone captures, and a `Pause` for each of its faults, into `inbox`."""

    def __init__(self, asked: str | None, remembered: str | None, mute: bool, notify: Callable[[str], None]) -> None:
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.speaker = Speaker()
        self.gaps = 0
        self._mute, self._notify = mute, notify
        self._stream: Any = None
        self._captured_at = time.monotonic()
        self._closing, self._changing = threading.Event(), threading.Event()
        self.device = devices.microphone(asked, remembered)
        self._wanted = self.device.name
        self._open()
        self._keeper = threading.Thread(target=self._keep_open, name="sound system", daemon=True)
        self._keeper.start()

    @property
    def lost(self) -> bool:
        return time.monotonic() - self._captured_at > LOST_SECONDS

    def change_microphone(self, name: str) -> None:
        self._wanted = name
        self._changing.set()

    def close(self) -> None:
        """Returns soon, even if a frozen sound server never lets go."""
        self._closing.set()
        self._keeper.join(CLOSING_SECONDS)

    def _open(self) -> None:
        portaudio, device = devices.portaudio(), self.device
        blocks, started = Blocks(device.rate, device.channels), threading.Event()

        def capture(frames: np.ndarray, _count: int, _time: object, status: Any) -> None:  # noqa: ANN401
            now = time.monotonic()
            if started.is_set() and (status.input_overflow or now - self._captured_at > GAP_SECONDS):
                self.gaps += 1
                self.inbox.put(Pause.INTERRUPTED)
            self._captured_at = now
            started.set()
            self.inbox.put(Captured(frames.copy(), blocks, self.speaker.sounding))

        try:
            self._stream = portaudio.InputStream(
                device.rate, device.rate // 50, device.index, device.channels, "float32", "low", callback=capture
            )
            if not self._mute:
                self._open_speaker()
            self._captured_at = time.monotonic()
            self._stream.start()
        except portaudio.PortAudioError as error:
            raise KakerlakError(
                f"The microphone {device.name!r} does not open: {devices.cure('microphone')}; "
                "or choose another with --device."
            ) from error

    def _open_speaker(self) -> None:
        try:
            self.speaker.open()
        except devices.portaudio().PortAudioError:
            self._notify(f"There is no speaker, so the referee is silent: {devices.cure('speaker')}.")

    def _close_streams(self) -> None:
        streams, self._stream, self.speaker.stream = (self._stream, self.speaker.stream), None, None
        for stream in filter(None, streams):
            stream.abort()  # stop() would wait for a server that may be frozen
            stream.close()

    def _keep_open(self) -> None:
        """On a thread of its own, because any of PortAudio's calls can hang."""
        portaudio, tried_at, was_lost = devices.portaudio(), 0.0, False
        while not self._closing.wait(0.05):
            was_lost, overdue = (
                self.lost,
                was_lost and time.monotonic() - max(self._captured_at, tried_at) > REOPEN_SECONDS,
            )
            if self._changing.is_set() or (overdue and was_lost):
                self._changing.clear()
                with contextlib.suppress(KakerlakError, portaudio.PortAudioError):
                    self._close_streams()
                    while portaudio._initialized:  # PortAudio lists the devices only as it starts
                        portaudio._terminate()
                    portaudio._initialize()
                    self.device = devices.microphone(remembered=self._wanted)
                    self._open()
                tried_at = time.monotonic()
        self._close_streams()
