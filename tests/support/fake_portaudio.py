"""Stands in for sounddevice, for the devices and faults that a sound server cannot make."""

import threading
import time
from types import SimpleNamespace

import numpy as np

from kakerlak.audio.sound import RATE, resampled
from simulation import sounds

# An overflow loses this much sound.
OVERFLOW_SECONDS = 0.2


class PortAudioError(Exception):
    pass


def device(name="Microphone", rate=48_000, channels=1, api="Windows WASAPI"):
    """`api` counts only on Windows."""
    return {"name": name, "default_samplerate": rate, "max_input_channels": channels, "api": api}


class FakePortAudio:
    """A microphone in a quiet room, several times faster than life, and at first no speaker.

    Like the real one, it lists the devices as it starts: what is put into `plugged` shows after the next restart.
    `misuses` names each call that would crash the real one.
    """

    PortAudioError = PortAudioError
    _lib = SimpleNamespace(eStreamOptionRaw=1)

    def __init__(self, *devices):
        self.devices, self.speaker, self.default = list(devices), None, SimpleNamespace(device=(0, 0))
        self.plugged, self.misuses = {}, []
        self.streams, self.speaker_streams = [], []
        self.refuses = lambda stream: False
        self._initialized = 1

    def _terminate(self):
        if not all(stream.closed for stream in (*self.streams, *self.speaker_streams)):
            self.misuses.append("restarted under an open stream")
        self._initialized = 0
        time.sleep(0.005)

    def _initialize(self):
        vars(self).update(self.plugged)
        self._initialized = 1

    def get_portaudio_version(self):
        return 0, "A stand-in for PortAudio"

    def query_devices(self, kind=None):
        if not self._initialized:
            self.misuses.append("asked for devices during a restart")
        if not kind:
            return self.devices
        if not self.speaker:
            raise PortAudioError("no speaker")
        return {"name": self.speaker, "default_samplerate": 48_000, "max_output_channels": 2}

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
        stream = _MicrophoneStream(rate, frames, channels, callback)
        stream.device, stream.latency = self.devices[index], latency
        stream.raw = bool(extra_settings and extra_settings._streaminfo.streamOption)
        if self.refuses(stream):
            raise PortAudioError("unanticipated host error")
        self.streams.append(stream)
        return stream

    def OutputStream(self, rate, frames, channels, dtype, latency, callback):
        if self.plugged.get("speaker", self.speaker) != self.speaker:
            raise PortAudioError("device unavailable")
        self.speaker_streams.append(stream := _SpeakerStream(rate, frames, channels, callback))
        stream.name, stream.latency = self.speaker, latency
        return stream


class _Stream:
    def __init__(self, rate, frames, channels, callback):
        self.rate, self.frames, self.channels, self.callback = rate, frames, channels, callback
        self.closed = self.asleep = False

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        while not self.closed:
            time.sleep(0.008)
            if not self.asleep:
                self._call_back()

    def abort(self):
        self.closed = True

    close = abort


class _MicrophoneStream(_Stream):
    def __init__(self, *settings):
        super().__init__(*settings)
        self.overflow = False
        self._room = resampled(sounds.noise(5), RATE, self.rate)[: 245 * self.frames].reshape(-1, self.frames)
        self._blocks = 0
        self._voice = np.zeros(0, np.float32)

    def say(self, sound):
        """On the last channel alone."""
        self._voice = resampled(sound, RATE, self.rate)

    def _call_back(self):
        status, self.overflow = SimpleNamespace(input_overflow=self.overflow), False
        if status.input_overflow:
            time.sleep(OVERFLOW_SECONDS)
        self._blocks += 1
        block = np.tile(self._room[self._blocks % len(self._room), :, None], self.channels)
        voice, self._voice = self._voice[: self.frames], self._voice[self.frames :]
        block[: len(voice), -1] += voice
        self.callback(block, self.frames, None, status)


class _SpeakerStream(_Stream):
    has_sounded = False

    def _call_back(self):
        self.callback(out := np.zeros((self.frames, self.channels), np.float32), self.frames, None, None)
        self.has_sounded |= bool(out.any())
