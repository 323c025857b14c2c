"""Builds dist/kakerlak for the system that this runs on, and a zip of it. scripts/kakerlak.spec says what goes in."""

import os
import platform
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import PyInstaller.__main__

import system_packages
from kakerlak.cli.shortcut import draw_icon
from kakerlak.system import version

ROOT = Path(__file__).resolve().parents[1]
WORK, BUNDLE = ROOT / "build", ROOT / "dist" / "kakerlak"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
# The oldest macOS that the bundle for Intel is to start on. onnxruntime has no wheel for an older one.
OLDEST_INTEL_MACOS = "13.0"
# Without these, PyInstaller only warns when it cannot sign an app, and macOS then calls that app damaged.
STRICT_SIGNING = {"PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR": "1", "PYINSTALLER_VERIFY_BUNDLE_SIGNATURE": "1"}
# The bundle carries these as its source. The model is in it already.
SOURCE = (
    *("kakerlak", "scripts", "simulation", "training"),
    *("pyproject.toml", ".python-version", "README.md", "LICENSE"),
)


def use_numpy_for_an_older_macos() -> None:
    """uv has installed the wheel for the newest macOS that this Mac can run, and numpy has one for macOS 14."""
    command = ["uv", "pip", "install", "-q", "--python", sys.executable, "--python-platform", "x86_64-apple-darwin"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_INTEL_MACOS}
    subprocess.run([*command, "--reinstall-package", "numpy", "numpy"], cwd=ROOT, env=environment, check=True)


def write_source(archive: Path) -> None:
    paths = (path for name in SOURCE for path in (ROOT / name, *sorted((ROOT / name).rglob("*"))))
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as source:
        for path in paths:
            if not path.is_dir() and "__pycache__" not in path.parts:
                source.write(path, path.relative_to(ROOT))


def build() -> None:
    for folder in (WORK, BUNDLE):
        shutil.rmtree(folder, ignore_errors=True)
    icon = draw_icon(WORK / "kakerlak.png")
    (WORK / version.COMMIT_FILE.name).write_text(version.commit(), "utf-8")
    os.environ.update(STRICT_SIGNING)
    spec, frozen = Path(__file__).with_name("kakerlak.spec"), WORK / "frozen"
    PyInstaller.__main__.run([str(spec), "--log-level=WARN", f"--workpath={WORK}", f"--distpath={frozen}"])
    BUNDLE.parent.mkdir(exist_ok=True)
    if sys.platform == "darwin":  # only an app is started with a double click, and can be allowed the microphone
        BUNDLE.mkdir()
        (frozen / "Kakerlak.app").rename(BUNDLE / "Kakerlak.app")
    else:
        (frozen / "kakerlak").rename(BUNDLE)
    if sys.platform == "linux":  # where a program's file cannot hold its icon
        shutil.copy(icon, BUNDLE)
    (WORK / "licences").rename(BUNDLE / "licences")
    write_source(BUNDLE / "licences" / "kakerlak" / "source.zip")


def zipped() -> Path:
    archive = BUNDLE.with_name(f"kakerlak-{SYSTEM}-{platform.machine().lower()}.zip")
    if sys.platform == "darwin":  # an app is full of links, which Python would follow
        subprocess.run(["ditto", "-c", "-k", "--keepParent", BUNDLE, archive], check=True)
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", BUNDLE.parent, BUNDLE.name)
    return archive


def main() -> None:
    system_packages.install([*system_packages.TO_PLAY, "binutils"])
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        use_numpy_for_an_older_macos()
    build()
    archive = zipped()
    print(f"Built {BUNDLE}. Zipped, it is {archive.stat().st_size / 1e6:.0f} MB: {archive}")


if __name__ == "__main__":
    main()
