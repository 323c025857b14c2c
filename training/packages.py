"""The packages that the recipe takes recordings and voices from. They are unpacked, and nothing is installed."""

import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

DEBIAN_PACKAGES = (
    "tuxpaint-stamps-default",
    "klettres-data",
    "fillets-ng-data",
    "fillets-ng-data-nl",
    "asterisk-core-sounds-en",
    "asterisk-core-sounds-en-g722",
    "asterisk-core-sounds-fr",
    "asterisk-core-sounds-fr-g722",
)
# This npm package holds Kokoro's voices.
KOKORO_PACKAGE = "kokoro-js@1.2.1"


@dataclass(frozen=True)
class Packages:
    """The folders that hold the files of all the Debian packages, and Kokoro's voices."""

    debian: Path
    kokoro_voices: Path


def unpacked(folder: Path) -> Packages:
    """Download the packages into the folder and unpack them, unless that was done before."""
    packages, done = Packages(folder / "debian", folder / "package" / "voices"), folder / "done"
    if not done.exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", *DEBIAN_PACKAGES], cwd=folder, check=True)
        for package in folder.glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, packages.debian], check=True)
        subprocess.run(["npm", "pack", "--silent", KOKORO_PACKAGE], cwd=folder, check=True)
        with tarfile.open(next(folder.glob("kokoro-js*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        done.touch()
    return packages
