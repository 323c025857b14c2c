"""What differs when the program is started from the bundle, or with a double click."""

import ctypes
import ctypes.util
import os
import sys
from pathlib import Path

# The bundle has no Python to run `render.py` with, so it runs itself with this argument.
RENDER_FLAG = "--render-with-the-systems-voice"
_ATTACH_PARENT_PROCESS = -1


def is_bundled() -> bool:
    return getattr(sys, "frozen", False)


def prepare() -> None:
    """Call this first of all."""
    _open_missing_streams()
    if is_bundled() and sys.platform == "linux":
        _use_the_bundled_portaudio()


def _open_missing_streams() -> None:
    """A Windows program without a console window has no standard streams, unless they are pipes or files.

    Started from a terminal, it gets that terminal's. Started with a double click, its text goes nowhere.
    """
    has_console = (
        sys.platform == "win32" and not sys.stderr and ctypes.windll.kernel32.AttachConsole(_ATTACH_PARENT_PROCESS)
    )
    for name, console, mode in (("stdin", "CONIN$", "r"), ("stdout", "CONOUT$", "w"), ("stderr", "CONOUT$", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(console if has_console else os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def _use_the_bundled_portaudio() -> None:
    """On Linux, sounddevice looks only among the system's libraries."""
    bundled, find_library = str(Path(sys.prefix, "libportaudio.so.2")), ctypes.util.find_library
    ctypes.util.find_library = lambda name: bundled if name == "portaudio" else find_library(name)
