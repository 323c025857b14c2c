"""Takes a microphone's offset and rumble out of the stream before anything else sees it."""

import numpy as np

from kakerlak.audio.sound import RATE, Sound

# Below this frequency there is no voice, not even a man's hum. Guessed.
CUTOFF_HZ = 70
# The filter's response has died away by 70 dB after this many samples. Measured.
TAPS = 416


def _impulse_response() -> Sound:
    """A second-order Butterworth high-pass filter, whose taps add up to zero so that it passes no offset at all."""
    s = 1j * np.fft.rfftfreq(RATE, 1 / RATE) / CUTOFF_HZ
    taps = np.fft.irfft(s**2 / (s**2 + np.sqrt(2) * s + 1))[:TAPS]
    return np.asarray(taps - taps.mean(), np.float32)


class HighPassFilter:
    """Filters one block after another, as if they were one sound."""

    _TAPS = _impulse_response()

    def __init__(self) -> None:
        self._history: Sound | None = None

    def reset(self) -> None:
        """The next block does not follow on from the last one."""
        self._history = None

    def filter(self, block: Sound) -> Sound:
        if self._history is None:
            self._history = np.full(TAPS - 1, block.mean(), np.float32)
        joined = np.concatenate([self._history, block])
        self._history = joined[1 - TAPS :]
        return np.convolve(joined, self._TAPS, "valid").astype(np.float32)
