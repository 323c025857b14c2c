"""An icon on the desktop that starts the game."""

import os
import re
import shlex
import struct
import subprocess
import sys
from pathlib import Path

from kakerlak import paths
from kakerlak.errors import KakerlakError
from kakerlak.storage.files import write_whole

ARGUMENTS = "-m kakerlak listen"
_ICON = Path(__file__).parents[1] / "ui" / "window" / "art" / "slurp.svg"
# The paths reach PowerShell as variables, so nothing in them can be taken for a command.
_MAKE_LINK = (
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:KAKERLAK_LINK); "
    f"$link.TargetPath = $env:KAKERLAK_PYTHON; $link.Arguments = '{ARGUMENTS}'; "
    "$link.IconLocation = $env:KAKERLAK_ICON; $link.WindowStyle = 7; $link.Save()"
)


def _linux(folder: Path, python: str) -> Path:
    quoted = re.sub(r'(["`$\\])', r"\\\1", python).replace("\\", "\\\\").replace("%", "%%")
    entry = (
        f'[Desktop Entry]\nType=Application\nName=Kakerlak\nExec="{quoted}" {ARGUMENTS}\nIcon={_ICON}\nTerminal=false\n'
    )
    return _runnable(folder / "Kakerlak.desktop", entry)


def _macos(folder: Path, python: str) -> Path:
    """It runs in Terminal, which macOS can give permission to use the microphone."""
    return _runnable(folder / "Kakerlak.command", f"#!/bin/sh\nexec {shlex.quote(python)} {ARGUMENTS}\n")


def _runnable(path: Path, text: str) -> Path:
    write_whole(path, text.encode())
    path.chmod(0o755)
    return path


def _windows(folder: Path, python: str) -> Path:
    import pygame

    link, icon = folder / "Kakerlak.lnk", paths.home() / "kakerlak.ico"
    icon.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(pygame.image.load_sized_svg(_ICON, (128, 128)), png := icon.with_suffix(".png"))
    image = png.read_bytes()
    png.unlink()
    write_whole(icon, struct.pack("<3H4B2H2I", 0, 1, 1, 128, 128, 0, 0, 1, 32, len(image), 22) + image)
    variables = {"KAKERLAK_LINK": str(link), "KAKERLAK_PYTHON": python, "KAKERLAK_ICON": str(icon)}
    if subprocess.run(
        ["powershell", "-NoProfile", "-Command", _MAKE_LINK], env=os.environ | variables, check=False
    ).returncode:
        raise KakerlakError(f"Windows would not make {link}: choose another folder with --to.")
    return link


def make(folder: Path, system: str = sys.platform, python: str = sys.executable) -> Path:
    return {"win32": _windows, "darwin": _macos}.get(system, _linux)(folder, python)
