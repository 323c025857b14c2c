"""The packages that recordings and voices are taken from. They are unpacked in a folder, and nothing is installed."""

import os
import subprocess
from pathlib import Path

from filelock import FileLock


class FetchError(Exception):
    """A source or one of its files could not be had. The message says why."""


def output(folder: Path, *command: str) -> bytes:
    """Run a command in the folder. Git is kept from asking for a password where a repository is gone."""
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    try:
        done = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError as error:
        raise FetchError(f"it needs the program {command[0]}, which is not installed") from error
    if done.returncode != 0:
        raise FetchError(" ".join(done.stderr.decode(errors="replace").split()))
    return done.stdout


def from_debian(folder: Path, *names: str) -> Path:
    """Download each package that the folder lacks, and give the root into which all are unpacked."""
    with FileLock(folder / "lock"):
        for name in names:
            if not (done := folder / f"{name}.done").exists():
                output(folder, "apt-get", "download", name)
                output(folder, "dpkg-deb", "--extract", max(folder.glob(f"{name}_*.deb")).name, "debian")
                done.touch()
    return folder / "debian"


def kokoro_voices(folder: Path) -> list[Path]:
    with FileLock(folder / "lock"):
        if not (done := folder / "kokoro.done").exists():
            output(folder, "tar", "xf", output(folder, "npm", "pack", "--silent", "kokoro-js@1.2.1").decode().strip())
            done.touch()
    return sorted(folder.glob("package/voices/*.bin"))
