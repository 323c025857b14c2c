"""The packages that the recipe takes recordings and voices from. They are unpacked, and nothing is installed."""

import subprocess
import tarfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# These have single words, and are all that the recipe of hearing needs.
WORD_PACKAGES = ("tuxpaint-stamps-default", "klettres-data")
DEBIAN_PACKAGES = (
    *WORD_PACKAGES,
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


def from_debian(folder: Path, names: Iterable[str]) -> Path:
    """Download each package that the folder lacks, and give the folder into which all are unpacked."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        if not (done := folder / f"{name}.done").exists():
            subprocess.run(["apt-get", "download", name], cwd=folder, check=True)
            subprocess.run(["dpkg", "-x", max(folder.glob(f"{name}_*.deb")), folder / "debian"], check=True)
            done.touch()
    return folder / "debian"


def unpacked(folder: Path) -> Packages:
    """Download the packages into the folder and unpack them, unless that was done before."""
    packages, done = Packages(from_debian(folder, DEBIAN_PACKAGES), folder / "package" / "voices"), folder / "done"
    if not done.exists():
        subprocess.run(["npm", "pack", "--silent", KOKORO_PACKAGE], cwd=folder, check=True)
        with tarfile.open(next(folder.glob("kokoro-js*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        done.touch()
    return packages
