"""Stands in for sounddevice, for the devices and faults that a sound server cannot make."""

import threading
import time
from types import SimpleNamespace

import numpy as np

from kakerlak.audio.sound import RATE, resampled
from tests import sounds


class PortAudioError(Exception):
    pass


def device(name="Microphone", rate=48_000, channels=1):
    return {"name": name, "default_samplerate": rate, "max_input_channels": channels, "max_output_channels": 0}


class FakePortAudio:
    """A microphone in a quiet room, several times faster than life, and no speaker."""

    PortAudioError = PortAudioError
    _initialized = 0

    def __init__(self, *devices):
        self.devices, self.default = list(devices), SimpleNamespace(device=(0, 0))
        self.streams = []

    def _initialize(self):
        pass

    def query_devices(self, kind=None):
        if kind:
            raise PortAudioError("no speaker")
        return self.devices

    def InputStream(self, rate, frames, index, channels, *_, callback):
        if (rate, channels) != (self.devices[index]["default_samplerate"], self.devices[index]["max_input_channels"]):
            raise PortAudioError("invalid format")
        self.streams.append(_Stream(rate, frames, channels, callback))
        return self.streams[-1]


class _Stream:
    def __init__(self, rate, frames, channels, callback):
        self.rate, self.frames, self.channels, self.callback = rate, frames, channels, callback
        self.overflow = self.closed = self.asleep = False
        self._room = resampled(sounds.noise(5), RATE, rate)
        self._voice = np.zeros(0, np.float32)

    def say(self, sound):
        """On the last channel alone."""
        self._voice = resampled(sound, RATE, self.rate)

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        while not self.closed:
            time.sleep(0.008)
            if not self.asleep:
                self._room = np.roll(self._room, -self.frames)
                block = np.tile(self._room[: self.frames, None], self.channels)
                voice, self._voice = self._voice[: self.frames], self._voice[self.frames :]
                block[: len(voice), -1] += voice
                status, self.overflow = SimpleNamespace(input_overflow=self.overflow), False
                self.callback(block, self.frames, None, status)

    def abort(self):
        self.closed = True

    close = abort
