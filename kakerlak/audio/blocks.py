"""Sound at any rate and in any number of channels, cut into the blocks that hearing takes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr

from kakerlak.audio import files, live_resampler
from kakerlak.audio.channels import ChannelFollower
from kakerlak.audio.sound import BLOCK, RATE, Sound

# A sample beyond this many times full scale comes from a broken float file or driver, and is clipped.
LARGEST_SAMPLE = 4
# A file that is cut off is followed by this many blocks of silence, so that its last call is heard to an end.
BLOCKS_AFTER_A_CUT = 100


class Blocks:
    """Cuts one stream into blocks, from the channel that has the voice."""

    def __init__(self, rate: int, channels: int, live: bool = False) -> None:
        """A `live` stream's blocks come sooner, but their sound may be a few milliseconds behind the count."""
        self.format = rate, channels
        self._resampler: live_resampler.LiveResampler | soxr.ResampleStream | None = None
        if live and live_resampler.can_resample(rate):
            self._resampler = live_resampler.LiveResampler(rate)
        elif rate != RATE:
            self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="MQ")
        self._follower = ChannelFollower(channels)
        self._step = rate * BLOCK // RATE
        self._unfollowed = np.zeros((0, channels), np.float32)
        self._rest: Sound = np.zeros(0, np.float32)

    @property
    def channel(self) -> int:
        return self._follower.channel

    def cut(self, frames: np.ndarray, last: bool = False) -> list[Sound]:
        """The blocks that are whole once these frames are added."""
        if not np.abs(frames).max(initial=0) <= LARGEST_SAMPLE:  # also where a sample is NaN
            frames = np.nan_to_num(frames).clip(-LARGEST_SAMPLE, LARGEST_SAMPLE)
        sound = np.ascontiguousarray(frames[:, 0] if frames.shape[1] == 1 else self._followed(frames, last), np.float32)
        sound = np.concatenate([self._rest, self._resampler.resample_chunk(sound, last) if self._resampler else sound])
        whole = len(sound) // BLOCK * BLOCK
        self._rest = sound[whole:]
        return list(sound[:whole].reshape(-1, BLOCK))

    def finish(self) -> list[Sound]:
        return self.cut(np.zeros((0, self.format[1])), last=True)

    def _followed(self, frames: np.ndarray, last: bool) -> Sound:
        if len(self._unfollowed):
            frames = np.concatenate([self._unfollowed, frames])
        whole = len(frames) // self._step * self._step
        steps = [self._follower.pick(frames[at : at + self._step]) for at in range(0, whole, self._step)]
        self._unfollowed = frames[whole:]
        return np.concatenate([*steps, self._unfollowed[: None if last else 0, self.channel]])


def file_blocks(path: Path) -> Iterator[Sound]:
    """A recording of any length, in constant memory. One that is cut off gives what there is, and then raises."""
    blocks = Blocks(RATE, 1)
    try:
        for rate, frames in files.decoded(path):
            if blocks.format != (rate, frames.shape[1]):  # as it may again where two files have been joined
                yield from blocks.finish()
                blocks = Blocks(rate, frames.shape[1])
            yield from blocks.cut(frames)
    except files.CutOffError as error:
        yield from blocks.finish()
        yield from np.zeros((BLOCKS_AFTER_A_CUT if error.seconds else 0, BLOCK), np.float32)
        raise
    yield from blocks.finish()
