"""Whether a person is at the other end of a stream."""

import ctypes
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
