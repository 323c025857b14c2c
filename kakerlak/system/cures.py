"""What to do about a fault, in the words of this system's own settings. Each cure ends a sentence."""

import sys

from kakerlak.errors import Message
from kakerlak.system import bundle
from kakerlak.system.terminal import is_terminal


def for_portaudio() -> Message:
    if sys.platform == "linux":
        return Message("install it, with `sudo apt install libportaudio2` on Debian and Ubuntu")
    return Message("install kakerlak again")


def for_microphone() -> Message:
    if sys.platform == "darwin":
        return Message(
            "plug one in, and allow {program} under System Settings > Privacy & Security > Microphone",
            program="Kakerlak" if bundle.is_bundled() and not is_terminal(sys.stdin) else "Terminal",
        )
    if sys.platform == "win32":
        return Message("plug one in, and allow desktop apps under Settings > Privacy & security > Microphone")
    return Message("plug one in, and check under Settings > Sound that it is chosen and not muted")


def for_speaker() -> Message:
    return Message("choose a speaker in the system's sound settings, and turn it up")


def for_voice() -> Message:
    return Message("download one under Sound on the start screen, or with `kakerlak voice download`")


def for_espeak() -> Message:
    if sys.platform == "darwin":
        return Message("update macOS to version 14 or later")
    return Message("install kakerlak again")
