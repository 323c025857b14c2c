"""What C and C++ libraries need before they work on Windows."""

import contextlib
import ctypes
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

# Windows allows no longer path than this, in characters.
LONGEST_PATH = 32_768
# The parts of Microsoft's C++ runtime that Python does not bring, each before those that need it.
CPP_RUNTIME = ("vcruntime140_1.dll", "msvcp140.dll", "msvcp140_1.dll")

_working_folder = threading.RLock()


def load_cpp_runtime() -> None:
    """espeak-ng and onnxruntime need a runtime that a clean Windows lacks, and msvc-runtime puts in `sys.prefix`."""
    if sys.platform == "win32":
        for name in CPP_RUNTIME:
            with contextlib.suppress(OSError):  # the system may have its own, or else the library itself will fail
                ctypes.CDLL(str(Path(sys.prefix, name)))


@contextlib.contextmanager
def c_path(folder: Path | str) -> Iterator[str]:
    """A name by which a C library can open the folder's files, for as long as the block lasts.

    On Windows such libraries fail on æ, ø and å. They take the short 8.3 name, but not every drive has those. There
    the folder is made the working one for the moment, and its name is ".".
    """
    name = _short_name(str(folder)) if sys.platform == "win32" else str(folder)
    if name.isascii() or sys.platform != "win32":
        yield name
    else:
        with _working_folder, contextlib.chdir(folder):
            yield "."


def _short_name(path: str) -> str:
    short = ctypes.create_unicode_buffer(LONGEST_PATH)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(path, short, LONGEST_PATH)
    return short.value or path
