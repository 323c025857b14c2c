"""Measuring how late the speaker's sound comes back through the microphone.

A television or a Bluetooth speaker plays later than it reports, and the referee would take its own voice for a
player's. So the onsets in the spectrogram of what was played are cross-correlated with those of what was captured.
Onsets survive a room's reverberation, as the waveform does not. Any sound of the game will do as the probe.
"""

import collections
import statistics

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kakerlak.audio.sound import RATE, Sound, resampled

# No speaker is taken to be later than this. Until the delay is known, it is taken to be this long.
LONGEST_DELAY_SECONDS = 1.2
# This much of what was played is looked for. It is the part that has had the longest delay to come back.
PROBE_SECONDS = 1.0
WINDOW_SECONDS = PROBE_SECONDS + LONGEST_DELAY_SECONDS
# The sounds are compared at this many samples a second, which every microphone covers.
COMPARING_RATE = 8_000
# A frame of the spectrogram is 32 ms, which is long enough to tell a chime's note from its neighbours.
FRAME_SAMPLES = 256
# Frames are this far apart, which is the precision of the delay.
HOP_SECONDS = 0.01
# These bins, from 250 to 3,750 Hz, get through a small speaker and a headset's microphone.
BINS = slice(8, 120)
# An onset is a bin's rise over this many frames.
RISE_FRAMES = 8
# A played frame holds an onset from this energy on, which is that of a note at about -35 dBFS.
LEAST_ONSET_ENERGY = 4.0
# An echo correlates by 0.6 or more, and other words in the very same voice by up to 0.5. Measured.
LEAST_CORRELATION = 0.55
# A measurement counts until this many more have been tried, so that a speaker that is unplugged is forgotten.
REMEMBERED_TRIES = 20
# The delay is the median of the latest so many measurements, so that one mistake changes nothing.
MEDIAN_OF = 5


class History:
    """The last seconds of one stream. PortAudio's callback adds to it, and another thread reads it."""

    def __init__(self, rate: float = COMPARING_RATE, block_frames: int = COMPARING_RATE) -> None:
        self.rate, self._block_frames = rate, block_frames
        self.blocks: collections.deque[Sound] = collections.deque(maxlen=self.blocks_in(WINDOW_SECONDS))

    def blocks_in(self, seconds: float) -> int:
        return round(seconds * self.rate / self._block_frames)


class Echo:
    """Knows the delay from handing a sample to the speaker until the microphone delivers it."""

    def __init__(self) -> None:
        self.played, self.captured = History(), History()
        self.reported_delay = 0.0  # in seconds: what the sound system says, which holds where no echo is heard
        self.measured: float | None = None  # in seconds, while the microphone hears the speaker
        self._tries: collections.deque[float | None] = collections.deque(maxlen=REMEMBERED_TRIES)

    @property
    def is_known(self) -> bool:
        """Whether an echo has been listened for."""
        return bool(self._tries)

    @property
    def delay(self) -> float:
        """The seconds to allow for."""
        if (measured := self.measured) is not None:
            return measured
        return self.reported_delay if self.is_known else LONGEST_DELAY_SECONDS

    def measure(self) -> None:
        """Compares the two histories once, if anything has been played."""
        played, captured = list(self.played.blocks), list(self.captured.blocks)  # both end at this moment
        # Most of the time nothing was played in the part that is looked for.
        in_the_probe = played[: max(0, len(played) - self.played.blocks_in(LONGEST_DELAY_SECONDS) + 1)]
        if not in_the_probe or not np.concatenate(in_the_probe).any():
            return
        probe = _onsets(played, self.played.rate)[: -round(LONGEST_DELAY_SECONDS / HOP_SECONDS)]
        frames = np.flatnonzero(np.square(probe).sum(axis=1) > LEAST_ONSET_ENERGY)
        if len(frames) < RISE_FRAMES / 2:
            return
        delay = _delay(probe, frames, _onsets(captured, self.captured.rate))
        found = [each for each in (*self._tries, delay)[-REMEMBERED_TRIES:] if each is not None]
        self.measured = statistics.median_high(found[-MEDIAN_OF:]) if found else None
        self._tries.append(delay)


def sounds_in(word: Sound, played: Sound) -> bool:
    """Whether a word from the microphone is an echo of something that was played, at whatever delay."""
    probe, reference = (_onsets([each], RATE, len(each) / RATE) for each in (word, played))
    return len(probe) >= len(reference) or _delay(probe, np.arange(len(probe)), reference) is not None


def _onsets(blocks: list[Sound], rate: float, seconds: float = WINDOW_SECONDS) -> np.ndarray:
    """How much more each bin rises than its frame as a whole, in so many seconds up to the blocks' end."""
    samples = int(seconds * COMPARING_RATE)
    sound = resampled(np.nan_to_num(np.concatenate([np.zeros(1, np.float32), *blocks])), rate, COMPARING_RATE)
    sound = np.pad(sound, (samples, 0))[-samples:]
    frames = sliding_window_view(sound, FRAME_SAMPLES)[:: int(HOP_SECONDS * COMPARING_RATE)]
    loudness = np.sqrt(np.abs(np.fft.rfft(frames * np.hanning(FRAME_SAMPLES))[:, BINS]))
    rise = np.maximum(0, loudness[RISE_FRAMES:] - loudness[:-RISE_FRAMES])
    return rise - rise.mean(axis=1, keepdims=True)


def _delay(probe: np.ndarray, frames: np.ndarray, captured: np.ndarray) -> float | None:
    """The seconds after which the probe's `frames` come again in `captured`, or None where they do not."""
    lagged = frames[:, None] + np.arange(len(captured) - len(probe))  # a row for each frame, a column for each lag
    products = np.take_along_axis(probe[frames] @ captured.T, lagged, axis=1).sum(axis=0)
    energies = np.square(probe[frames]).sum() * np.square(captured).sum(axis=1)[lagged].sum(axis=0)
    correlations = products / np.sqrt(energies + np.finfo(float).tiny)
    lag = int(correlations.argmax())
    return lag * HOP_SECONDS if correlations[lag] >= LEAST_CORRELATION else None
