"""Installs what Python's packages do not bring on Linux. On Windows and macOS they bring everything."""

import ctypes.util
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence

# The command that installs PortAudio, by the distribution's package manager. apt is dealt with below.
OTHER_PORTAUDIOS = ("dnf install -y portaudio", "pacman -S --noconfirm portaudio", "zypper install -y libportaudio2")
# Debian's names for PortAudio, and for the plug-in through which it reaches the desktop's sound server.
TO_PLAY = ("libportaudio2", "libasound2-plugins")
# The tests also use a sound server, a display, a tracer of system calls, unzip, a system voice and real Danish voices.
TO_TEST = (
    *TO_PLAY,
    *("pulseaudio", "pulseaudio-utils", "xvfb", "xauth", "xdotool", "strace", "unzip"),
    *("espeak-ng", "ktuberling-data", "tuxpaint-stamps-default"),
)


def install_portaudio() -> None:
    if sys.platform != "linux" or ctypes.util.find_library("portaudio"):
        return
    if shutil.which("apt-get"):
        install(TO_PLAY)
    elif command := next((each for each in map(str.split, OTHER_PORTAUDIOS) if shutil.which(each[0])), None):
        _as_root(command)


def install(packages: Sequence[str]) -> None:
    """Installs those of Debian's packages that are missing. Other distributions get PortAudio alone."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        install_portaudio()
    elif missing := [package for package in packages if not _is_installed(package)]:
        _as_root(["apt-get", "update", "-qq"])
        # Without --no-remove, PulseAudio could take the place of the desktop's own sound server.
        _as_root(["apt-get", "install", "-y", "-qq", "--no-install-recommends", "--no-remove", *missing])


def _is_installed(package: str) -> bool:
    status = subprocess.run(["dpkg-query", "-Wf", "${db:Status-Abbrev}", package], capture_output=True, check=False)
    return b"ii" in status.stdout


def _as_root(command: list[str]) -> None:
    """A failure ends nothing here: the game and the tests each say what they then lack."""
    command = command if os.geteuid() == 0 else ["sudo", *command]
    print(f"Setting up: {shlex.join(command)}", file=sys.stderr)
    if not shutil.which(command[0]) or subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        print("That did not work. Ask an administrator to run it.", file=sys.stderr)


if __name__ == "__main__":
    install(sys.argv[1:])
