"""An icon that starts the game."""

import re
import shlex
import struct
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from kakerlak.errors import KakerlakError
from kakerlak.system import bundle

# The width and height of the icon's picture, in pixels. It is the largest that Windows takes.
ICON_PIXELS = 256


def command() -> list[str]:
    """What starts the game. On Windows it is not the launcher that uv makes, which Smart App Control blocks."""
    if bundle.is_bundled():
        return [sys.executable, "listen"]
    without_a_console = Path(sys.executable).with_name("pythonw.exe")
    return [str(without_a_console) if without_a_console.exists() else sys.executable, "-m", "kakerlak", "listen"]


def menu_folder() -> Path | None:
    """Linux gets an entry in the menu, because GNOME will not start a shortcut on the desktop until it is trusted."""
    return platformdirs.user_data_path() / "applications" if sys.platform == "linux" else None


def make(folder: Path, icon: Path, command: Sequence[str]) -> Path:
    """Returns the shortcut's path. `icon` is a PNG file that stays where it is."""
    folder.mkdir(parents=True, exist_ok=True)
    return {"win32": _windows, "darwin": _macos}.get(sys.platform, _linux)(folder, icon, command)


def _linux(folder: Path, icon: Path, command: Sequence[str]) -> Path:
    quoted = re.sub(r'(["`$\\])', r"\\\1", command[0]).replace("\\", "\\\\").replace("%", "%%")
    run = " ".join((f'Exec="{quoted}"', *command[1:]))
    lines = ("Type=Application", "Name=Kakerlak", run, f"Icon={icon}", "Terminal=false", "Categories=Game;")
    return _runnable(folder / "Kakerlak.desktop", "[Desktop Entry]", *lines)


def _macos(folder: Path, icon: Path, command: Sequence[str]) -> Path:
    """It runs in Terminal, which macOS can give permission to use the microphone."""
    from AppKit import NSImage, NSWorkspace

    script = _runnable(folder / "Kakerlak.command", "#!/bin/sh", f"exec {shlex.join(command)}")
    picture = NSImage.alloc().initWithContentsOfFile_(str(icon))
    NSWorkspace.sharedWorkspace().setIcon_forFile_options_(picture, str(script), 0)
    return script


def _runnable(path: Path, *lines: str) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    path.chmod(0o755)
    return path


def _windows(folder: Path, icon: Path, command: Sequence[str]) -> Path:
    from comtypes import COMError
    from comtypes.client import CreateObject
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    path = folder / "Kakerlak.lnk"
    link = CreateObject(ShellLink, interface=IShellLinkW)
    link.SetPath(command[0])
    link.SetArguments(" ".join(command[1:]))
    link.SetIconLocation(str(_as_ico(icon)), 0)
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
