"""Gathers the licences of all that is in the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|^l?gpl|^ofl", re.IGNORECASE)


def gather(sources: Iterable[str], into: Path) -> None:
    """`sources` are the files that the bundle is made from. Each package that owns one of them gets a folder."""
    used = {Path(source) for source in sources}
    _copy(into / "kakerlak", [ROOT / "LICENSE", *ROOT.glob("models/*/CREDITS.txt"), ROOT / "models" / "README.md"])
    folders = (sys.base_prefix, sysconfig.get_path("stdlib"))
    _copy(into / "python", [path for folder in folders for path in Path(folder).glob("LICENSE*")])
    for package in metadata.distributions():
        files = [Path(str(file.locate())) for file in package.files or ()]
        if package.name != "kakerlak" and (not used.isdisjoint(files) or package.name == "pyinstaller"):
            # The metadata names the licence and the source, also where the package brings no licence file.
            texts = [file for file in files if LICENCE_NAME.search(file.name) or file.name == "METADATA"]
            _copy(into / f"{package.name}-{package.version}", [file for file in texts if ".py" not in file.suffix])
    if shutil.which("dpkg-query"):
        for name in _debian_packages(path.name for path in used if re.match(r"(/usr)?/lib/", str(path))):
            _copy(into / name, Path("/usr/share/doc", name).glob("copyright"))


def _debian_packages(libraries: Iterable[str]) -> set[str]:
    patterns = [f"*/{name}" for name in libraries if ".so" in name]
    found = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=False)
    return {line.partition(":")[0] for line in found.stdout.splitlines()}


def _copy(folder: Path, files: Iterable[Path]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in filter(Path.is_file, files):
        target = folder / file.name
        shutil.copyfile(file, target.with_name(f"{file.parent.name}-{file.name}") if target.exists() else target)
