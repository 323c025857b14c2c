"""What C and C++ libraries need before they work: a runtime on Windows, and paths that they can open."""

import contextlib
import ctypes
import functools
import os
import secrets
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

# Windows allows no longer path than this, in characters.
LONGEST_PATH = 32_768
# espeak-ng cuts the path of its data after 160 bytes, and first adds a folder's name to it.
LONGEST_ESPEAK_PATH = 140
# The parts of Microsoft's C++ runtime that Python does not bring, each before those that need it.
CPP_RUNTIME = ("vcruntime140_1.dll", "msvcp140.dll", "msvcp140_1.dll")

_one_at_a_time = threading.RLock()  # for the working folder and the links, which all threads share


def load_cpp_runtime() -> None:
    """espeak-ng and onnxruntime need a runtime that a clean Windows lacks, and msvc-runtime puts in `sys.prefix`."""
    if sys.platform == "win32":
        for name in CPP_RUNTIME:
            with contextlib.suppress(OSError):  # the system may have its own, or else the library itself will fail
                ctypes.CDLL(str(Path(sys.prefix, name)))


@contextlib.contextmanager
def c_path(folder: Path | str, longest: int = LONGEST_PATH) -> Iterator[str]:
    """A name of at most `longest` bytes by which a C library can open the folder's files, while the block lasts.

    On Windows such libraries fail on æ, ø and å. They take the short 8.3 name, but not every drive has those. There
    the folder is made the working one for the moment, and its name is ".". The other systems get a temporary link.
    """
    is_windows = sys.platform == "win32"
    name = _short_name(str(folder)) if is_windows else str(folder)
    if len(os.fsencode(name)) <= longest and (name.isascii() or not is_windows):
        yield name
    elif is_windows:
        with _one_at_a_time, contextlib.chdir(folder):
            yield "."
    else:
        with _one_at_a_time:
            link = _link_name(name)
            link.symlink_to(Path(folder).absolute())
            try:
                yield str(link)
            finally:
                link.unlink()


@functools.cache
def _link_name(_folder: str) -> Path:
    """A folder gets the same one each time, because a library keeps the first that it was given."""
    return Path(tempfile.gettempdir(), f"kakerlak-{secrets.token_hex(8)}")


def _short_name(path: str) -> str:
    short = ctypes.create_unicode_buffer(LONGEST_PATH)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(path, short, LONGEST_PATH)
    return short.value or path
