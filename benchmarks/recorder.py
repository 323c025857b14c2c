"""The timing of sounds at the virtual microphone, which is that of the tests' private sound server."""

import bisect
import subprocess
import threading
import time

import numpy as np
from scipy import signal

from kakerlak.audio.sound import RATE, Sound
from simulation.sound_server import SoundServer

# The recorder reads this much at a time, which bounds the error of a sound's time.
CHUNK_MILLISECONDS = 20
CHUNK_SAMPLES = RATE * CHUNK_MILLISECONDS // 1000
# A sound reaches the microphone within this time of when its player was started.
LONGEST_DELAY_SECONDS = 2


class Recorder:
    """Listens to the microphone beside the programs, to tell when a sound reached them.

    The time at which a sound was played would not do: starting its player takes as long as much of the lag.
    """

    def __init__(self, server: SoundServer) -> None:
        options = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
        command = ["parec", *options, f"--latency-msec={CHUNK_MILLISECONDS}", "--device=microphone"]
        self._process = subprocess.Popen(command, env=server.environment, stdout=subprocess.PIPE)
        self._chunks: list[Sound] = []
        self._arrivals: list[float] = []
        threading.Thread(target=self._record, daemon=True).start()

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()

    def _record(self) -> None:
        size = CHUNK_SAMPLES * np.dtype("<f4").itemsize
        with self._process.stdout as stream:
            for chunk in iter(lambda: stream.read(size), b""):
                if len(chunk) == size:
                    self._chunks.append(np.frombuffer(chunk, "<f4"))
                    self._arrivals.append(time.monotonic())

    def end_of(self, sound: Sound, played_at: float) -> float:
        """Find the sound in the recording, and give the monotonic time at which its last sample came."""
        first = bisect.bisect(self._arrivals, played_at)
        last = bisect.bisect(self._arrivals, played_at + len(sound) / RATE + LONGEST_DELAY_SECONDS)
        match = signal.correlate(np.concatenate(self._chunks[first:last]), sound, "valid")
        chunk, offset = divmod(int(match.argmax()) + len(sound) - 1, CHUNK_SAMPLES)
        return self._arrivals[first + chunk] - (CHUNK_SAMPLES - offset) / RATE
