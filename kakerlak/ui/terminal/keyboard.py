"""Single key presses from a terminal."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from kakerlak.system.terminal import is_terminal
from kakerlak.ui.controls import LETTERS_BY_POSITION

# This many seconds is longer than any system waits before it repeats a held key.
HELD_SECONDS = 0.7

# A frame lasts this many seconds, which is smooth enough for a bar of text.
FRAME_SECONDS = 0.04

NextKey = Callable[[], str]


class Presses:
    """A terminal cannot tell a held key from many presses, so a key counts again only after a rest."""

    def __init__(self) -> None:
        self._last = ("", 0.0)

    def counts(self, key: str, now: float) -> bool:
        (last, then), self._last = self._last, (key, now)
        return key != last or now - then > HELD_SECONDS


@contextlib.contextmanager
def keyboard() -> Iterator[NextKey]:
    """A function that waits one frame for a key, and gives it in lower case, or else ""."""
    if not has_keyboard():

        def no_key() -> str:
            time.sleep(FRAME_SECONDS)
            return ""

        yield no_key
        return
    import blessed

    # It only reads keys here. With styling on, it would first query the terminal, and wait 10 s for one that is silent.
    stream = sys.__stdout__ if is_terminal(sys.stdout) else sys.__stderr__
    terminal, presses = blessed.Terminal(stream=stream, force_styling=None), Presses()

    def next_key() -> str:
        key = str(terminal.inkey(FRAME_SECONDS)).lower().replace("\r", "\n").translate(LETTERS_BY_POSITION)
        return key if key and presses.counts(key, time.monotonic()) else ""

    with terminal.cbreak():
        yield next_key


def has_keyboard() -> bool:
    """Blessed reads keys only where some output goes to the terminal too. Elsewhere it would not even wait for one."""
    return is_terminal(sys.stdin) and (is_terminal(sys.stdout) or is_terminal(sys.stderr))
