"""Reading a sound file to its real end, or saying truthfully why that cannot be done."""

import contextlib
import io
import os
from collections.abc import Iterator
from pathlib import Path

import miniaudio
import numpy as np
import soundfile

from kakerlak.errors import KakerlakError, Message

# The samples a second that a recording may have.
RATES = range(4_000, 768_001)
# No recording may be longer than this.
LONGEST_HOURS = 24
# This much sound is decoded at a time.
READ_SECONDS = 0.2
# Up to this many bytes after a recording's end are taken for a tag or padding, and not for more sound.
TRAILER_BYTES = 1_024
# libsndfile's count of frames for a file whose header has none.
_UNKNOWN_LENGTH = 2**63 - 1


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    """A sound file that is read straight through. soundfile otherwise seeks at each read, which upsets decoders."""

    def seekable(self) -> bool:
        return False


class _Mp3Source(miniaudio.StreamableSource):  # type: ignore[misc]
    """An open file, as miniaudio takes one."""

    def __init__(self, raw: io.FileIO) -> None:
        self._raw = raw

    def read(self, count: int) -> bytes:
        return self._raw.read(count)

    def seek(self, offset: int, origin: miniaudio.SeekOrigin) -> bool:
        self._raw.seek(offset, origin.value)
        return True


class Recording:
    """An open sound file, whose header is within the limits."""

    def __init__(self, path: Path, raw: io.FileIO, file: _Stream) -> None:
        self._path, self._raw, self._file = path, raw, file
        self._frames_read = 0
        self.rate: int = file.samplerate
        self.channels: int = file.channels
        if self.rate not in RATES:
            raise KakerlakError(
                "{path} has {rate} samples a second: save it again at 16000 or 44100.", path=path, rate=self.rate
            )
        if file.frames != _UNKNOWN_LENGTH:
            self._check_length(file.frames)

    def frames(self) -> Iterator[np.ndarray]:
        """All of its sound, a piece at a time, with a column for each channel."""
        try:
            for frames in self._decoded():
                self._frames_read += len(frames)
                self._check_length(self._frames_read)
                yield frames
        except (soundfile.SoundFileError, miniaudio.DecodeError) as error:
            raise KakerlakError(
                "{path} is cut off or damaged after {seconds:.1f} s: copy or record it again.",
                path=self._path,
                seconds=self._frames_read / self.rate,
            ) from error

    def _decoded(self) -> Iterator[np.ndarray]:
        while True:
            frames = self._file.read(int(READ_SECONDS * self.rate), dtype="float32", always_2d=True)
            if len(frames) == 0:
                break
            yield frames
        unread_bytes, frames_by_header = os.fstat(self._raw.fileno()).st_size - self._raw.tell(), self._frames_read
        if unread_bytes and self._file.format == "MP3":
            yield from self._rest_of_mp3()
        if self._frames_read == frames_by_header and self._is_sound(unread_bytes):
            raise KakerlakError(
                "{path} goes on after {seconds:.1f} s, where its header says that it ends: "
                "mend it with `ffmpeg {flag}-i FILE sound.wav`.",
                path=self._path,
                seconds=self._frames_read / self.rate,
                flag="-ignore_length 1 " if self._file.format in ("WAV", "WAVEX") else "",
            )

    def _rest_of_mp3(self) -> Iterator[np.ndarray]:
        """Where an MP3 does not give its length, libsndfile guesses one and stops there. miniaudio reads on."""
        self._raw.seek(0)
        to_skip, kind = self._frames_read, (miniaudio.FileFormat.MP3, miniaudio.SampleFormat.FLOAT32)
        for samples in miniaudio.stream_any(_Mp3Source(self._raw), *kind, self.channels, self.rate):
            frames = np.asarray(samples).reshape(-1, self.channels)
            yield frames[to_skip:]
            to_skip = max(0, to_skip - len(frames))

    def _check_length(self, frames: int) -> None:
        if frames > LONGEST_HOURS * 3600 * self.rate:
            raise KakerlakError(
                "{path} is longer than {hours} hours: cut it into parts.", path=self._path, hours=LONGEST_HOURS
            )

    def _is_sound(self, unread_bytes: int) -> bool:
        """Whether the bytes after the end are more sound, as in two joined files or under an unfinished header."""
        if unread_bytes <= TRAILER_BYTES:
            return False
        # A WAV or an AIFF may end in large chunks that are no sound. libsndfile's log tells where it met no chunk.
        return self._file.format in ("MP3", "OGG") or " at position " in self._file.extra_info


@contextlib.contextmanager
def opened(path: Path) -> Iterator[Recording]:
    if not path.exists():
        raise KakerlakError("There is no file {path}: check its name.", path=path)
    if not path.is_file():
        raise KakerlakError("{path} is a folder, a pipe or a device: name a sound file.", path=path)
    with contextlib.ExitStack() as stack:
        try:
            raw = stack.enter_context(io.FileIO(path))
            file = stack.enter_context(_Stream(os.dup(raw.fileno())))  # with no name, it goes by the content alone
        except OSError as error:
            raise KakerlakError(
                "{path} cannot be read ({cause}): check its permissions.", path=path, cause=error.strerror
            ) from error
        except soundfile.SoundFileError as error:
            kind = path.suffix[1:].upper()
            raise KakerlakError(
                "{path}: kakerlak cannot read {this_file}. It reads WAV, FLAC, Ogg and MP3: "
                "convert it, for instance with `ffmpeg -i FILE sound.wav`.",
                path=path,
                this_file=Message("this {kind} file", kind=kind) if kind else Message("this file"),
            ) from error
        yield Recording(path, raw, file)
