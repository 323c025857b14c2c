"""Sound from a pipe: raw samples, or a WAV. Nothing is read ahead, so a program can write a little and wait."""

import re
import struct
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from kakerlak.audio.blocks import Blocks
from kakerlak.audio.files import RATES
from kakerlak.audio.sound import BLOCK, RATE, Sound
from kakerlak.errors import KakerlakError

# The samples are 16-bit little-endian.
SAMPLE = np.dtype("<i2")
FULL_SCALE = 32768
# A sound file is known by this many of its first bytes.
HEAD_BYTES = 12
WAV = re.compile(rb"(RIFF|RF64)....WAVE", re.DOTALL)
OTHER_FILE = re.compile(rb"OggS|fLaC|ID3[\x02-\x04]|FORM|RIFX|caff|\.snd|riff|\x1aE\xdf\xa3|....ftyp", re.DOTALL)
# No chunk before a WAV's sound is longer than this.
LONGEST_CHUNK_BYTES = 10_000_000
MOST_CHANNELS = 64


def pipe_blocks(stream: BinaryIO) -> Iterator[Sound]:
    """Without a header, the sound is one channel at 16 kHz. A header's length is ignored, since a pipe's has none."""
    raw, rate, channels = stream.read(HEAD_BYTES), RATE, 1
    if WAV.match(raw):
        raw, (rate, channels) = b"", _wav_format(stream)
    elif OTHER_FILE.match(raw):
        raise _unreadable()
    blocks, size = Blocks(rate, channels), rate * BLOCK // RATE * channels * SAMPLE.itemsize
    while len(raw := raw + stream.read(size - len(raw))) == size:
        yield from blocks.cut((np.frombuffer(raw, SAMPLE) / FULL_SCALE).reshape(-1, channels).astype(np.float32))
        raw = b""
    yield from blocks.finish()


def _wav_format(stream: BinaryIO) -> tuple[int, int]:
    """Reads up to the first sample, and gives the rate and the number of channels."""
    rate = channels = bits = 0
    try:
        while (chunk := struct.unpack("<4sI", stream.read(8)))[0] != b"data":
            content = stream.read(min(chunk[1] + chunk[1] % 2, LONGEST_CHUNK_BYTES))
            if chunk[0] == b"fmt ":
                channels, rate, bits = struct.unpack_from("<2xHI6xH", content)
    except struct.error as error:
        raise _unreadable() from error
    if bits != 8 * SAMPLE.itemsize or rate not in RATES or not 1 <= channels <= MOST_CHANNELS:
        raise _unreadable()
    return rate, channels


def _unreadable() -> KakerlakError:
    return KakerlakError(
        "The pipe holds a sound file that is no 16-bit WAV: give the file's name to --input, or pipe raw samples."
    )
