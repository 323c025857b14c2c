"""Sound at any rate and in any number of channels, cut into the blocks that hearing takes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from kakerlak.audio.sound import BLOCK, RATE, Sound
from kakerlak.errors import KakerlakError

RATES = range(4_000, 768_001)
LONGEST_HOURS = 24


class Blocks:
    def __init__(self, rate: float, channels: int) -> None:
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="MQ") if rate != RATE else None
        self._power = np.zeros(channels)
        self._channel = 0
        self._rest: Sound = np.zeros(0, np.float32)

    def cut(self, frames: np.ndarray, last: bool = False) -> list[Sound]:
        """Follows the loudest channel: a mix would halve a voice that is on one of them alone."""
        channels = np.ascontiguousarray(frames.T, np.float32)  # along rows, numpy is several times as fast
        if not np.abs(channels).max(initial=0) <= 4:  # also where a sample is NaN
            channels = np.nan_to_num(channels).clip(-4, 4)
        if len(frames) and len(channels) > 1:
            self._power = 0.9 * self._power + channels.var(axis=1)
            if self._power.max() > 2 * self._power[self._channel]:
                self._channel = int(self._power.argmax())
        sound = channels[self._channel]
        sound = np.concatenate([self._rest, self._resampler.resample_chunk(sound, last) if self._resampler else sound])
        whole = len(sound) // BLOCK * BLOCK
        self._rest = sound[whole:]
        return list(sound[:whole].reshape(-1, BLOCK))


def file_blocks(path: Path) -> Iterator[Sound]:
    """A recording of any length, in constant memory."""
    if not path.is_file():
        raise KakerlakError(f"There is no file {path}: check its name.")
    try:
        with path.open("rb") as raw, soundfile.SoundFile(raw) as file:
            if file.samplerate not in RATES:
                raise KakerlakError(f"{path} has {file.samplerate} samples a second: save it again at 16000 or 44100.")
            blocks = Blocks(file.samplerate, file.channels)
            while len(frames := file.read(file.samplerate // 5, dtype="float32", always_2d=True)):
                if file.tell() > LONGEST_HOURS * 3600 * file.samplerate:
                    raise KakerlakError(f"{path} is longer than {LONGEST_HOURS} hours: cut it into parts.")
                for part in np.array_split(frames, 10):
                    yield from blocks.cut(part)
            yield from blocks.cut(frames, last=True)
    except soundfile.SoundFileError as error:
        kind = f"this {path.suffix[1:].upper()} file" if path.suffix else "this file"
        raise KakerlakError(
            f"{path}: {kind} is damaged, or is not WAV, FLAC, Ogg or MP3. "
            "Convert it, for instance with `ffmpeg -i FILE sound.wav`."
        ) from error
