"""Sound at any rate and in any number of channels, cut into the blocks that hearing takes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr

from kakerlak.audio import files
from kakerlak.audio.sound import BLOCK, RATE, Sound

# A sample beyond this many times full scale comes from a broken float file or driver, and is clipped.
LARGEST_SAMPLE = 4
# A channel's power keeps this share from one 20 ms to the next, so it follows the last fifth of a second.
POWER_DECAY = 0.9
# Another channel takes over when it has this many times the power, so that two alike do not take turns.
SWITCH_RATIO = 2


class Blocks:
    """Cuts one stream into blocks. It follows the loudest channel, as a mix would halve a voice that is on one."""

    def __init__(self, rate: float, channels: int) -> None:
        self.channel = 0
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="MQ") if rate != RATE else None
        self._power = np.zeros(channels)
        self._rest: Sound = np.zeros(0, np.float32)

    def cut(self, frames: np.ndarray, last: bool = False) -> list[Sound]:
        """The blocks that are whole once these frames are added."""
        channels = np.ascontiguousarray(frames.T, np.float32)  # along rows, numpy is several times as fast
        if not np.abs(channels).max(initial=0) <= LARGEST_SAMPLE:  # also where a sample is NaN
            channels = np.nan_to_num(channels).clip(-LARGEST_SAMPLE, LARGEST_SAMPLE)
        if len(frames) and len(channels) > 1:
            self._power = POWER_DECAY * self._power + channels.var(axis=1)
            if self._power.max() > SWITCH_RATIO * self._power[self.channel]:
                self.channel = int(self._power.argmax())
        sound = channels[self.channel]
        sound = np.concatenate([self._rest, self._resampler.resample_chunk(sound, last) if self._resampler else sound])
        whole = len(sound) // BLOCK * BLOCK
        self._rest = sound[whole:]
        return list(sound[:whole].reshape(-1, BLOCK))


def file_blocks(path: Path) -> Iterator[Sound]:
    """A recording of any length, in constant memory."""
    with files.opened(path) as recording:
        blocks, step = Blocks(recording.rate, recording.channels), recording.rate * BLOCK // RATE
        for frames in recording.frames():
            for start in range(0, len(frames), step):
                yield from blocks.cut(frames[start : start + step])
        yield from blocks.cut(np.zeros((0, recording.channels)), last=True)
