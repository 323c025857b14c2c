"""PortAudio itself, and the rule that one thread at a time owns it.

PortAudio is not safe across threads, and it lists the devices only as it starts. Restarting it under another thread's
stream, or while another thread reads the list, crashes the program.
"""

import contextlib
import sys
import threading
from collections.abc import Iterator
from types import ModuleType

from kakerlak.errors import KakerlakError
from kakerlak.system import cures, host_apis

_in_use = threading.RLock()
_owner_is_closing = threading.Event()


def library() -> ModuleType:
    """sounddevice, imported late: the import fails where PortAudio is missing, and most commands do without."""
    try:
        import sounddevice
    except OSError as error:
        raise KakerlakError("The sound library PortAudio is missing: {cure}.", cure=cures.for_portaudio()) from error
    except Exception as error:  # PortAudioError, which cannot be named before the import has worked
        raise _no_answer(error) from error
    return sounddevice


@contextlib.contextmanager
def owned(closing: threading.Event) -> Iterator[None]:
    """Gives PortAudio to this thread, with a fresh list of devices. The next owner sets `closing`, and waits."""
    global _owner_is_closing
    former, _owner_is_closing = _owner_is_closing, closing
    former.set()
    with _in_use:
        host_apis.prepare_thread()
        if "sounddevice" in sys.modules:
            restart()
        yield


@contextlib.contextmanager
def borrowed() -> Iterator[bool]:
    """Says whether this thread may call PortAudio during the block. It never waits for the owner."""
    is_free = _in_use.acquire(blocking=False)
    try:
        yield is_free
    finally:
        if is_free:
            _in_use.release()


def restart() -> None:
    """Has the devices listed anew. Only the owner calls this, and with no stream open."""
    sounddevice = library()
    try:
        while sounddevice._initialized:
            sounddevice._terminate()
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise _no_answer(error) from error


def _no_answer(error: Exception) -> KakerlakError:
    return KakerlakError("The sound system does not answer ({cause}): restart the computer.", cause=error)
