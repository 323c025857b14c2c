"""Whether there is a terminal or a display to play in."""

import ctypes
import os
import sys
from typing import TextIO


def is_terminal(stream: TextIO | None) -> bool:
    """Like `isatty`, but not for NUL, which Windows counts as a terminal because it is a character device."""
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def has_display() -> bool:
    """Only Linux can be without one."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
