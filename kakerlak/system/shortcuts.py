"""An icon on the desktop that starts the game."""

import re
import shlex
import struct
import sys
from pathlib import Path

from kakerlak.errors import KakerlakError

ARGUMENTS = "-m kakerlak listen"
# The width and height of the icon's picture, in pixels. It is the largest that Windows takes.
ICON_PIXELS = 256
# Windows opens a console beside the game's window, and this keeps it minimised.
_SW_SHOWMINNOACTIVE = 7


def make(folder: Path, icon: Path, python: str = sys.executable) -> Path:
    """Returns the shortcut's path. `icon` is a PNG file that stays where it is."""
    folder.mkdir(parents=True, exist_ok=True)
    return {"win32": _windows, "darwin": _macos}.get(sys.platform, _linux)(folder, icon, python)


def _linux(folder: Path, icon: Path, python: str) -> Path:
    quoted = re.sub(r'(["`$\\])', r"\\\1", python).replace("\\", "\\\\").replace("%", "%%")
    lines = ("Type=Application", "Name=Kakerlak", f'Exec="{quoted}" {ARGUMENTS}', f"Icon={icon}", "Terminal=false")
    return _runnable(folder / "Kakerlak.desktop", "[Desktop Entry]", *lines)


def _macos(folder: Path, icon: Path, python: str) -> Path:
    """It runs in Terminal, which macOS can give permission to use the microphone."""
    from AppKit import NSImage, NSWorkspace

    script = _runnable(folder / "Kakerlak.command", "#!/bin/sh", f"exec {shlex.quote(python)} {ARGUMENTS}")
    picture = NSImage.alloc().initWithContentsOfFile_(str(icon))
    NSWorkspace.sharedWorkspace().setIcon_forFile_options_(picture, str(script), 0)
    return script


def _runnable(path: Path, *lines: str) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    path.chmod(0o755)
    return path


def _windows(folder: Path, icon: Path, python: str) -> Path:
    from comtypes import COMError
    from comtypes.client import CreateObject
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    path = folder / "Kakerlak.lnk"
    link = CreateObject(ShellLink, interface=IShellLinkW)
    link.SetPath(python)
    link.SetArguments(ARGUMENTS)
    link.SetIconLocation(str(_as_ico(icon)), 0)
    link.ShowCmd = _SW_SHOWMINNOACTIVE
    try:
        link.QueryInterface(IPersistFile).Save(str(path), True)
        path.stat()
    except (COMError, OSError) as error:
        raise KakerlakError("Windows would not make {path}: choose another folder with --to.", path=path) from error
    return path


def _as_ico(png: Path) -> Path:
    """An ICO file may hold a PNG as it is, behind a directory of one entry. There a size of 0 stands for 256."""
    image, directory = png.read_bytes(), struct.Struct("<3H4B2H2I")
    ico = png.with_suffix(".ico")
    ico.write_bytes(directory.pack(0, 1, 1, 0, 0, 0, 0, 1, 32, len(image), directory.size) + image)
    return ico
