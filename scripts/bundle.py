"""Builds dist/kakerlak for the system that this runs on, and a zip of it. scripts/kakerlak.spec says what goes in."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__

import system_packages
from kakerlak.cli.shortcut import draw_icon

ROOT = Path(__file__).resolve().parents[1]
WORK, BUNDLE = ROOT / "build", ROOT / "dist" / "kakerlak"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def build() -> None:
    for folder in (WORK, BUNDLE):
        shutil.rmtree(folder, ignore_errors=True)
    icon = draw_icon(WORK / "kakerlak.png")
    spec, frozen = Path(__file__).with_name("kakerlak.spec"), WORK / "frozen"
    PyInstaller.__main__.run([str(spec), "--log-level=WARN", f"--workpath={WORK}", f"--distpath={frozen}"])
    BUNDLE.parent.mkdir(exist_ok=True)
    if sys.platform == "darwin":  # only an app is started with a double click, and can be allowed the microphone
        BUNDLE.mkdir()
        (frozen / "Kakerlak.app").rename(BUNDLE / "Kakerlak.app")
        (BUNDLE / "kakerlak").symlink_to("Kakerlak.app/Contents/MacOS/kakerlak")
    else:
        (frozen / "kakerlak").rename(BUNDLE)
    if sys.platform == "linux":  # where a program's file cannot hold its icon
        shutil.copy(icon, BUNDLE)
    (WORK / "licences").rename(BUNDLE / "licences")


def zipped() -> Path:
    archive = BUNDLE.with_name(f"kakerlak-{SYSTEM}-{platform.machine().lower()}.zip")
    if sys.platform == "darwin":  # an app is full of links, which Python would follow
        subprocess.run(["ditto", "-c", "-k", "--keepParent", BUNDLE, archive], check=True)
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", BUNDLE.parent, BUNDLE.name)
    return archive


def main() -> None:
    system_packages.install([*system_packages.TO_PLAY, "binutils"])
    build()
    archive = zipped()
    print(f"Built {BUNDLE}. Zipped, it is {archive.stat().st_size / 1e6:.0f} MB: {archive}")


if __name__ == "__main__":
    main()
