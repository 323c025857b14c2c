"""Reading a sound file of any kind with PyAV, and saying so where it is cut off."""

import contextlib
import io
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kakerlak.audio import headers
from kakerlak.audio.channels import LOWEST_DBFS
from kakerlak.audio.sound import RATE, dbfs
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
# Tracks are compared by their levels in steps of a tenth of a second, over their first ten minutes.
COMPARED_SAMPLES = RATE // 10
COMPARED_STEPS = 6_000
# A track's usual level is this quantile of its steps, so that it lies in the pauses of speech.
USUAL_QUANTILE = 0.2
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
        stream, seconds = container.streams.audio[_track_with_the_voice(path, container)], 0.0
        packets, promised = _Packets(container, stream), _promised_seconds(container, stream)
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
        if is_cut or headers.is_cut_off(file):
            raise CutOffError(path, seconds)


def _track_with_the_voice(path: Path, container: "av.container.InputContainer") -> int:
    """Of several tracks, the one whose loud moments stand highest above its usual level. A tie goes to the first."""
    tracks = [number for number, stream in enumerate(container.streams.audio) if stream.codec_context]
    return max(tracks, key=lambda track: _contrast_db(path, track)) if len(tracks) > 1 else 0


def _contrast_db(path: Path, track: int) -> int:
    import av

    levels, as_floats = [], av.AudioResampler("flt", "mono", RATE, frame_size=COMPARED_SAMPLES)
    with _opened(path) as file, _container(path, file) as container, contextlib.suppress(av.FFmpegError, ValueError):
        frames = _Packets(container, container.streams.audio[track]).frames()
        for frame in itertools.islice(itertools.chain.from_iterable(map(as_floats.resample, frames)), COMPARED_STEPS):
            levels.append(max(LOWEST_DBFS, dbfs(np.nan_to_num(frame.to_ndarray()))))
    return round(max(levels) - np.quantile(levels, USUAL_QUANTILE)) if levels else 0


class _Packets:
    """Decodes one track in a container, and goes on past a packet that is damaged."""

    def __init__(self, container: "av.container.InputContainer", stream: "av.AudioStream") -> None:
        self.damaged = False
        self._container, self._stream = container, stream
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
            for packet in self._container.demux(self._stream):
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
    if headers.wav_bytes_missing(file) < -TRAILER_BYTES:  # the recorder was stopped before it had written the length
        options["ignore_length"] = "1"
    try:
        container = av.open(file, "r", options=options, metadata_errors="ignore")
    except (av.FFmpegError, OSError) as error:
        if headers.head(file)[4:8] == b"ftyp":  # an MP4's index comes last, and nothing can be decoded without it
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


def _promised_seconds(container: "av.container.InputContainer", stream: "av.AudioStream") -> float:
    """The length in the file's header, or 0. An MP3 has one where its encoder has noted a delay at its start."""
    names = set(container.format.name.split(","))
    has_length = names & FORMATS_WITH_A_LENGTH or ("mp3" in names and stream.start_time)
    return float(stream.duration * stream.time_base) if has_length and stream.duration and stream.time_base else 0
