"""Reading a sound file of any kind with PyAV, and saying so where it is cut off."""

import io
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kakerlak.errors import KakerlakError

if TYPE_CHECKING:
    import av

# The samples a second that a recording may have.
RATES = range(4_000, 768_001)
# No recording may be longer than this.
LONGEST_HOURS = 24
# A header's length may be this much too long, because it can count the padding of the encoder.
PADDING_SECONDS = 0.15
# Up to this many bytes after a WAV's end are taken for a tag, and not for more sound.
TRAILER_BYTES = 1_024
# A WAV that was written to a pipe has at least this for a size, and that means none.
UNKNOWN_WAV_BYTES = 0x7FFF_0000
# An Ogg page has a header of this many bytes, and is no longer than `LONGEST_PAGE_BYTES` in all.
PAGE_HEADER_BYTES = 27
LONGEST_PAGE_BYTES = 65_307
# In these formats the length comes from a header. In others FFmpeg may have guessed it.
FORMATS_WITH_A_LENGTH = {"aiff", "caf", "flac", "m4a"}


class CutOffError(KakerlakError):
    """The file ends too early, or a part of it is damaged. All that could be decoded has been given."""

    def __init__(self, path: Path, seconds: float) -> None:
        super().__init__(
            "{path} is cut off or damaged after {seconds:.1f} s: copy or record it again.", path=path, seconds=seconds
        )
        self.seconds = seconds


def decoded(path: Path) -> Iterator[tuple[int, np.ndarray]]:
    """All of a file's sound, a piece at a time: its rate, and its samples with a column for each channel."""
    import av  # late, because a game at the microphone starts sooner without it

    with _opened(path) as file, _container(path, file) as container:
        stream, seconds = container.streams.audio[0], 0.0
        packets, promised = _Packets(container), _promised_seconds(container)
        _check_length(path, promised)
        for (rate, *_), frames in itertools.groupby(packets.frames(), _format):
            if rate not in RATES:
                raise KakerlakError(
                    "{path} has {rate} samples a second: save it again at 16000 or 44100.", path=path, rate=rate
                )
            as_floats = av.AudioResampler("flt")
            for frame in itertools.chain.from_iterable(map(as_floats.resample, frames)):
                seconds += frame.samples / rate
                _check_length(path, seconds)
                yield rate, frame.to_ndarray().reshape(frame.samples, -1)
        if promised:
            is_cut = seconds < promised - PADDING_SECONDS
        else:
            is_cut = packets.damaged or (stream.codec_context.codec.canonical_name == "mp3" and packets.last_is_short)
        if is_cut or _wav_bytes_missing(file) > 1 or _is_unfinished_ogg(file):  # a WAV may leave out a byte of padding
            raise CutOffError(path, seconds)


class _Packets:
    """Decodes the first sound in a container, and goes on past a packet that is damaged."""

    def __init__(self, container: "av.container.InputContainer") -> None:
        self.damaged = False
        self._container = container
        self._sizes: set[int] = set()  # of all packets but the last
        self._last_size = 0

    @property
    def last_is_short(self) -> bool:
        """At a constant bit rate, packets differ by a byte at most."""
        sizes = self._sizes - {0}
        return bool(sizes) and max(sizes) - min(sizes) <= 1 and self._last_size < min(sizes) - 1

    def frames(self) -> Iterator["av.AudioFrame"]:
        import av

        try:
            for packet in self._container.demux(self._container.streams.audio[0]):
                if packet.size:
                    self._sizes.add(self._last_size)
                    self._last_size = packet.size
                try:
                    yield from packet.decode()
                except av.FFmpegError:
                    self.damaged = True
        except av.FFmpegError:
            self.damaged = True


def _format(frame: "av.AudioFrame") -> tuple[int, str, str]:
    return frame.rate, frame.layout.name, frame.format.name


def _opened(path: Path) -> io.FileIO:
    if not path.exists():
        raise KakerlakError("There is no file {path}: check its name.", path=path)
    if not path.is_file():
        raise KakerlakError("{path} is a folder, a pipe or a device: name a sound file.", path=path)
    try:
        return io.FileIO(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)))  # no name, so the content decides
    except OSError as error:
        raise KakerlakError(
            "{path} cannot be read ({cause}): check its permissions.", path=path, cause=error.strerror
        ) from error


def _container(path: Path, file: io.FileIO) -> "av.container.InputContainer":
    import av

    options = {"protocol_whitelist": "none"}  # a playlist must not lead to other files, or to the network
    if _wav_bytes_missing(file) < -TRAILER_BYTES:  # the recorder was stopped before it had written the length
        options["ignore_length"] = "1"
    try:
        container = av.open(file, "r", options=options, metadata_errors="ignore")
    except (av.FFmpegError, OSError) as error:
        if _head(file)[4:8] == b"ftyp":  # an MP4's index comes last, and nothing can be decoded without it
            raise CutOffError(path, 0) from error
        raise _no_sound(path) from error
    if not container.streams.audio or container.streams.audio[0].codec_context is None:
        container.close()
        raise _no_sound(path)
    return container


def _no_sound(path: Path) -> KakerlakError:
    return KakerlakError("{path} holds no sound that kakerlak can read: name a recording, such as a WAV.", path=path)


def _check_length(path: Path, seconds: float) -> None:
    if seconds > LONGEST_HOURS * 3600:
        raise KakerlakError("{path} is longer than {hours} hours: cut it into parts.", path=path, hours=LONGEST_HOURS)


def _promised_seconds(container: "av.container.InputContainer") -> float:
    """The length in the file's header, or 0. An MP3 has one where its encoder has noted a delay at its start."""
    stream, names = container.streams.audio[0], set(container.format.name.split(","))
    has_length = names & FORMATS_WITH_A_LENGTH or ("mp3" in names and stream.start_time)
    return float(stream.duration * stream.time_base) if has_length and stream.duration and stream.time_base else 0


def _head(file: io.FileIO) -> bytes:
    """The bytes that name the format. The file is left at its start."""
    file.seek(0)
    head = file.read(8)
    file.seek(0)
    return head


def _wav_bytes_missing(file: io.FileIO) -> int:
    """How much shorter a WAV is than its header says. FFmpeg does not tell."""
    head = _head(file)
    size = len(head) + int.from_bytes(head[4:], "little")
    return size - os.fstat(file.fileno()).st_size if head.startswith(b"RIFF") and size < UNKNOWN_WAV_BYTES else 0


def _is_unfinished_ogg(file: io.FileIO) -> bool:
    """An Ogg has no length. Its last page is whole, and is marked as the last."""
    if not _head(file).startswith(b"OggS"):
        return False
    file.seek(max(0, os.fstat(file.fileno()).st_size - LONGEST_PAGE_BYTES))
    page = b"OggS" + file.readall().rpartition(b"OggS")[2]
    if len(page) < PAGE_HEADER_BYTES:
        return True
    is_last, segments = page[5] & 4, page[PAGE_HEADER_BYTES - 1]
    return not is_last or len(page) < PAGE_HEADER_BYTES + segments + sum(page[PAGE_HEADER_BYTES:][:segments])
