"""The speaker's stream. It stays open, because a television drops the first second after a silence."""

import collections
import threading
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from kakerlak.audio import portaudio
from kakerlak.audio.blocks import Blocks
from kakerlak.audio.echo import Echo, History
from kakerlak.audio.sound import RATE, Sound, resampled

# The stream's buffer, which is enough to ride out a busy moment without a crackle.
BUFFER_SECONDS = 0.12
# PortAudio asks for this much sound at a time.
BLOCK_SECONDS = 0.04
# The way from the speaker through the microphone's buffers usually takes less than this.
CAPTURE_SECONDS = 0.1
# After the echo's delay, this is allowed for the room's reverberation and the error of the measurement.
TAIL_SECONDS = 0.12
# So many of those blocks wait for the echo canceller, where its thread is held up.
UNTAKEN_BLOCKS = 100

_SILENCE: Sound = np.zeros(0, np.float32)


class Speaker:
    """Plays sounds one after another, with effects on top, and knows how long the microphone hears them."""

    def __init__(self) -> None:
        self.stream: Any = None
        self.connected = False  # it stays so while the stream is being reopened, and what is to be played waits
        self.filled_at = -np.inf  # when PortAudio last asked for sound
        self.echo = Echo()
        self.volume = 1.0
        self._rate = RATE
        self._untaken: collections.deque[tuple[Sound, Blocks]] = collections.deque(maxlen=UNTAKEN_BLOCKS)
        self._blocks = Blocks(RATE, 1)
        self._lock = threading.Lock()  # between PortAudio's callback and the other threads
        self._queued = self._effects = _SILENCE  # what is left to play, at the stream's rate
        self._due_to_end_at = self._last_played_at = -np.inf  # on the monotonic clock

    def open(self) -> None:
        """Opens the system's default speaker. Only PortAudio's owner calls this."""
        self.stream = None
        device = portaudio.library().query_devices(kind="output")
        rate, channels = int(device["default_samplerate"]), min(2, device["max_output_channels"])
        block_frames = round(BLOCK_SECONDS * rate)
        with self._lock:
            is_stale = time.monotonic() > self._due_to_end_at
            self._queued = _SILENCE if is_stale else resampled(self._queued, self._rate, rate)
            self._rate, self._effects = rate, _SILENCE
        self._blocks = Blocks(rate, 1, live=True)
        self.echo.played = History(self._rate, block_frames)
        self.stream = portaudio.library().OutputStream(
            self._rate, block_frames, channels=channels, dtype="float32", latency=BUFFER_SECONDS, callback=self._fill
        )
        self.echo.reported_delay = self.stream.latency + CAPTURE_SECONDS
        self.stream.start()
        self.connected, self.filled_at = True, time.monotonic()

    def disconnect(self) -> None:
        """Until it is opened again, it drops what it is given, and nothing waits for it."""
        self.stream, self.connected = None, False
        self.hush()

    def _fill(self, out: np.ndarray, frames: int, _time: object, _status: object) -> None:
        self.filled_at = time.monotonic()
        with self._lock:
            queued, self._queued = self._queued[:frames], self._queued[frames:]
            effects, self._effects = self._effects[:frames], self._effects[frames:]
            if len(queued):
                self._last_played_at = self.filled_at
        if len(queued) or len(effects):
            block = self.volume * _mixed(frames, queued, effects).clip(-1, 1)
            out[:] = block[:, None]
        else:
            block = np.zeros(frames, np.float32)
            out.fill(0)
        self.echo.played.blocks.append(block)
        self._untaken.append((block, self._blocks))

    def take_played(self) -> Iterator[Sound]:
        """All that the stream has been given since the last time, silence too. One thread alone may call this."""
        while self._untaken:
            block, blocks = self._untaken.popleft()
            yield from blocks.cut(block[:, None])

    def play(self, sound: Sound) -> None:
        """Plays it after all that is waiting."""
        if self.connected:
            converted = resampled(sound, RATE, self._rate)
            with self._lock:
                self._queued = np.concatenate([self._queued, converted])
                self._due_to_end_at = max(self._due_to_end_at, time.monotonic()) + len(sound) / RATE

    def mix_in(self, sound: Sound) -> None:
        """Plays it now, on top of the rest. It does not count as `sounding`."""
        if self.connected:
            converted = resampled(sound, RATE, self._rate)
            with self._lock:
                self._effects = _mixed(max(len(converted), len(self._effects)), converted, self._effects)

    def hush(self) -> None:
        """Drops what `play` was given. Effects are short, and play to their end."""
        with self._lock:
            self._queued, self._due_to_end_at = _SILENCE, -np.inf

    @property
    def is_playing(self) -> bool:
        return time.monotonic() < self._due_to_end_at

    @property
    def sounding(self) -> bool:
        """Whether the microphone may be hearing it. This goes by the clock, so a dead speaker holds nothing up."""
        return time.monotonic() < max(self._due_to_end_at, self._last_played_at) + self.echo.delay + TAIL_SECONDS


def _mixed(frames: int, *sounds: Sound) -> Sound:
    mix = np.zeros(frames, np.float32)
    for sound in sounds:
        mix[: len(sound)] += sound
    return mix
