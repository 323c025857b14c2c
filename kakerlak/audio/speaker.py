"""The referee's way out. The stream stays open, because a television drops the first second after a silence."""

import collections
import contextlib
import time
from typing import Any

import numpy as np

from kakerlak.audio.devices import portaudio
from kakerlak.audio.sound import RATE, Sound, resampled

BUFFER_SECONDS = 0.12  # enough to ride out a busy moment without a crackle
ECHO_SECONDS = 0.22  # from the speaker through the room and the microphone, on top of the stream's own delay


class Speaker:
    def __init__(self) -> None:
        self.stream: Any = None
        self._waiting: collections.deque[Sound] = collections.deque()
        self._playing: Sound = np.zeros(0, np.float32)
        self._done_at = self._heard_at = self._delay = 0.0
        self._rate = float(RATE)

    def open(self) -> None:
        device = portaudio().query_devices(kind="output")
        rate, channels = int(device["default_samplerate"]), min(2, device["max_output_channels"])
        self.hush()
        self.stream = portaudio().OutputStream(
            rate, rate // 25, channels=channels, dtype="float32", latency=BUFFER_SECONDS, callback=self._fill
        )
        self.stream.start()

    def _fill(self, out: np.ndarray, frames: int, _time: object, _status: object) -> None:
        if not len(self._playing):
            with contextlib.suppress(IndexError):  # not checked first: another thread may empty it
                self._playing = self._waiting.popleft()
        now, self._playing = self._playing[:frames], self._playing[frames:]
        out[: len(now)], out[len(now) :] = now[:, None], 0
        if len(now):
            self._heard_at = time.monotonic() + frames / self._rate + self._delay

    def play(self, sound: Sound) -> None:
        """After all that is waiting."""
        if stream := self.stream:
            self._rate, self._delay = stream.samplerate, stream.latency
            self._done_at = max(self._done_at, time.monotonic()) + len(sound) / RATE
            self._waiting.append(resampled(sound, RATE, self._rate))

    def hush(self) -> None:
        self._waiting.clear()
        self._playing, self._done_at = self._playing[:0], 0

    @property
    def sounding(self) -> bool:
        """Whether the microphone may be hearing it. This goes by the clock, so a dead speaker holds nothing up."""
        return time.monotonic() < max(self._done_at, self._heard_at) + ECHO_SECONDS
