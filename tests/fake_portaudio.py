"""Stands in for sounddevice, for the devices and faults that a sound server cannot make."""

import threading
import time
from types import SimpleNamespace

import numpy as np

from kakerlak.audio.sound import RATE, resampled
from tests import sounds


class PortAudioError(Exception):
    pass


def device(name="Microphone", rate=48_000, channels=1, api="Windows WASAPI"):
    """`api` counts only on Windows."""
    return {"name": name, "default_samplerate": rate, "max_input_channels": channels, "api": api}


class FakePortAudio:
    """A microphone in a quiet room, several times faster than life, and no speaker."""

    PortAudioError = PortAudioError
    _initialized = 0
    _lib = SimpleNamespace(eStreamOptionRaw=1)

    def __init__(self, *devices):
        self.devices, self.default = list(devices), SimpleNamespace(device=(0, 0))
        self.streams = []
        self.refuses = lambda stream: False

    def _initialize(self):
        pass

    def get_portaudio_version(self):
        return 0, "A stand-in for PortAudio"

    def query_devices(self, kind=None):
        if kind:
            raise PortAudioError("no speaker")
        return self.devices

    def query_hostapis(self):
        apis = {}
        for index, each in enumerate(self.devices):
            apis.setdefault(each["api"], []).append(index)
        return [{"name": name, "devices": own, "default_input_device": own[0]} for name, own in apis.items()]

    def WasapiSettings(self, auto_convert):
        return SimpleNamespace(_streaminfo=SimpleNamespace(streamOption=0))

    def InputStream(self, rate, frames, index, channels, _dtype, callback, latency, extra_settings=None):
        if (rate, channels) != (self.devices[index]["default_samplerate"], self.devices[index]["max_input_channels"]):
            raise PortAudioError("invalid format")
        stream = _Stream(rate, frames, channels, callback)
        stream.device, stream.latency = self.devices[index], latency
        stream.raw = bool(extra_settings and extra_settings._streaminfo.streamOption)
        if self.refuses(stream):
            raise PortAudioError("unanticipated host error")
        self.streams.append(stream)
        return stream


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
