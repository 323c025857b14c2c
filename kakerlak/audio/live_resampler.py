"""Brings a live stream down to hearing's rate, with one block out for every 20 ms that come in.

soxr's stream gathers sound for its own transforms, which holds a block back for 20 to 60 ms, and the verdict with it.
This one is a low-pass filter like soxr's, applied as one product of matrices, and its sound is 5 ms late.
"""

import math

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound

# The filter reaches this far to each side, and so the sound is this late.
DELAY_SECONDS = 0.005
# With this cut-off and this Kaiser window, it passes what soxr passes, and lets nothing fold back from above 8 kHz.
CUT_OFF_HZ = 7_660
KAISER_BETA = 8
# A block is cut into up to this many equal parts that share one matrix, which keeps that small.
MOST_PARTS = 20


def can_resample(rate: int) -> bool:
    """Whether the rate is higher than hearing's, and has a whole number of samples in a block."""
    return rate > RATE and rate * BLOCK % RATE == 0


class LiveResampler:
    """It is called as soxr's `ResampleStream` is."""

    def __init__(self, rate: int) -> None:
        self._step = rate * BLOCK // RATE
        parts, reach = math.gcd(self._step, MOST_PARTS), math.ceil(2 * DELAY_SECONDS * rate)
        samples = np.arange(reach + self._step // parts)  # that one part is made from
        self._rows = np.arange(0, self._step, self._step // parts)[:, None] + samples
        self._needed = reach + self._step
        self._sound: Sound = np.zeros(reach, np.float32)  # what the next block is made from, so far
        seconds_apart = np.arange(BLOCK // parts) / RATE - DELAY_SECONDS - (samples[:, None] - reach) / rate
        self._weights = (_low_pass(seconds_apart) / rate).astype(np.float32)

    def resample_chunk(self, sound: Sound, _last: bool) -> Sound:
        """A live stream has no end, so nothing is flushed."""
        self._sound, blocks = np.concatenate([self._sound, sound]), [sound[:0]]
        while len(self._sound) >= self._needed:
            blocks.append((self._sound.take(self._rows) @ self._weights).ravel())
            self._sound = self._sound[self._step :]
        return np.concatenate(blocks)


def _low_pass(seconds: np.ndarray) -> np.ndarray:
    """The filter's response to an impulse, so many seconds from its middle."""
    inside = np.maximum(0, 1 - np.square(seconds / DELAY_SECONDS))
    window = (inside > 0) * np.i0(KAISER_BETA * np.sqrt(inside)) / np.i0(KAISER_BETA)
    return 2 * CUT_OFF_HZ * np.sinc(2 * CUT_OFF_HZ * seconds) * window
