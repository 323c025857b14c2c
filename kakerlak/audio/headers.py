"""Whether a sound file is as long as its own header says. FFmpeg does not tell."""

import io
import os

# The format and the size are within this many of a file's first bytes.
HEAD_BYTES = 256
# A WAV that was written to a pipe has at least this for a size, and that means none.
UNKNOWN_WAV_BYTES = 0x7FFF_0000
# An Ogg page has a header of this many bytes, and is no longer than `LONGEST_PAGE_BYTES` in all.
PAGE_HEADER_BYTES = 27
LONGEST_PAGE_BYTES = 65_307
# A WebM or a Matroska begins with the first mark, and all its content follows the second.
EBML = b"\x1a\x45\xdf\xa3"
SEGMENT = b"\x18\x53\x80\x67"


def is_cut_off(file: io.FileIO) -> bool:
    """A WAV may leave out a byte of padding."""
    return wav_bytes_missing(file) > 1 or _is_unfinished_ogg(file) or _is_short_webm(file)


def head(file: io.FileIO) -> bytes:
    """The file is left at its start."""
    file.seek(0)
    start = file.read(HEAD_BYTES)
    file.seek(0)
    return start


def wav_bytes_missing(file: io.FileIO) -> int:
    """How much shorter a WAV is than its header says. An RF64 has its size further on, and 0 where it is unknown."""
    start = head(file)
    if start.startswith(b"RF64") and start[12:16] == b"ds64":
        return max(0, 8 + int.from_bytes(start[20:28], "little") - os.fstat(file.fileno()).st_size)
    size = 8 + int.from_bytes(start[4:8], "little")
    return size - os.fstat(file.fileno()).st_size if start.startswith(b"RIFF") and size < UNKNOWN_WAV_BYTES else 0


def _is_short_webm(file: io.FileIO) -> bool:
    """The size has a byte for each zero bit before its first one, and is all ones where it was streamed."""
    start = head(file)
    before, found, rest = start.partition(SEGMENT)
    if not (start.startswith(EBML) and rest):
        return False
    width = 9 - rest[0].bit_length()
    unknown = (1 << 7 * width) - 1
    size = int.from_bytes(rest[:width]) & unknown
    return size != unknown and len(before + found) + width + size > os.fstat(file.fileno()).st_size


def _is_unfinished_ogg(file: io.FileIO) -> bool:
    """An Ogg has no length. Its last page is whole, and is marked as the last."""
    if not head(file).startswith(b"OggS"):
        return False
    file.seek(max(0, os.fstat(file.fileno()).st_size - LONGEST_PAGE_BYTES))
    page = b"OggS" + file.readall().rpartition(b"OggS")[2]
    if len(page) < PAGE_HEADER_BYTES:
        return True
    is_last, segments = page[5] & 4, page[PAGE_HEADER_BYTES - 1]
    return not is_last or len(page) < PAGE_HEADER_BYTES + segments + sum(page[PAGE_HEADER_BYTES:][:segments])
