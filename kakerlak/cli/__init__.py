"""The command line. docs/commands.md is its manual."""

import gc
import io
import os
import signal
import sys


def _end_in_good_order() -> None:
    """SIGTERM and a closed terminal end the program as Ctrl-C does, unless it was started to ignore them."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _frame: sys.exit(128 + received))


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy starts: more threads would only spin
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    _end_in_good_order()
    try:
        gc.disable()  # Imports make many objects and no garbage, and to search them slows the start by a tenth.
        from kakerlak.cli.app import run

        gc.freeze()
        gc.enable()
        status = run()
    except KeyboardInterrupt:
        status = 130
    if "sounddevice" in sys.modules:  # its exit handler would wait for ever on a frozen sound server
        os._exit(status)
    sys.exit(status)
