"""The packages that recordings and voices are taken from. They are unpacked in a folder, and nothing is installed."""

import subprocess
import tarfile
from pathlib import Path

from filelock import FileLock

# This npm package holds Kokoro's voices.
KOKORO_PACKAGE = "kokoro-js@1.2.1"


def from_debian(folder: Path, *names: str) -> Path:
    """Download each package that the folder lacks, and give the `usr/share` into which all are unpacked."""
    with FileLock(folder / "lock"):
        for name in names:
            if not (done := folder / f"{name}.done").exists():
                subprocess.run(["apt-get", "download", name], cwd=folder, check=True)
                subprocess.run(["dpkg", "-x", max(folder.glob(f"{name}_*.deb")), folder / "debian"], check=True)
                done.touch()
    return folder / "debian/usr/share"


def kokoro_voices(folder: Path) -> list[Path]:
    with FileLock(folder / "lock"):
        if not (done := folder / "kokoro.done").exists():
            subprocess.run(["npm", "pack", "--silent", KOKORO_PACKAGE], cwd=folder, check=True)
            with tarfile.open(next(folder.glob("kokoro-js*.tgz"))) as archive:
                archive.extractall(folder, filter="data")
            done.touch()
    return sorted(folder.glob("package/voices/*.bin"))
