"""Gathers the licence of all that is in the bundle, and says where each source is.

A Python package brings its own text, and so does a library of Debian's. The libraries inside the packages bring none,
so libraries.toml lists those, and the package foss-flame has the standard text of each licence.
"""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from importlib import metadata
from pathlib import Path

from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
TABLE = Path(__file__).with_name("libraries.toml")
LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|^l?gpl|^ofl", re.IGNORECASE)
INTRODUCTION = """\
Kakerlak is free software under the GNU General Public License, version 3 or later, and comes with no warranty.
The folder kakerlak has that licence, the program's source, and the credits for the speech model.

Each other folder belongs to a package that the program is made from, and has its licence. For a Python package, the
file METADATA gives the version and the address of its source. The folder texts has the licences that are named below.
Each work's own line of copyright takes the place of any blank one in such a text.
"""


@dataclass(frozen=True)
class Work:
    """An entry of libraries.toml, which explains the fields."""

    name: str
    source: str
    files: Sequence[str] = ()
    packages: Sequence[str] = ()
    licences: Sequence[str] = ()
    text_in: str = ""
    copyright: str = ""

    def is_in(self, file: Path) -> bool:
        name = file.name.lower().removeprefix("lib")
        return file.suffix != ".py" and any(fnmatchcase(name, pattern) for pattern in self.files)

    def covers(self, package: str) -> bool:
        return any(fnmatchcase(package, pattern) for pattern in self.packages)


def works() -> list[Work]:
    return [Work(name, **fields) for name, fields in tomllib.loads(TABLE.read_text("utf-8")).items()]


def standard_text(licence: str) -> Path:
    return Path(str(metadata.distribution("foss-flame").locate_file(f"flame/var/licenses/{licence}.LICENSE")))


def gather(contents: Iterable[tuple[str, str]], into: Path) -> None:
    """`contents` has each file that the bundle is made from, with PyInstaller's name for its kind.

    The program ends if there is a native library or module among them that has no licence text.
    """
    kinds = {Path(file): kind for file, kind in contents}
    owners = _owners()
    packages = {owners[file] for file in kinds if file in owners} - {"kakerlak"} | {"pyinstaller"}
    present = [work for work in works() if any(map(work.is_in, kinds)) or any(map(work.covers, packages))]
    packages |= {work.text_in for work in present} - {"", "python"}

    _copy(into / "kakerlak", [ROOT / "LICENSE", *ROOT.glob("models/*/CREDITS.txt"), ROOT / "models" / "README.md"])
    _copy(into / "texts", {standard_text(licence) for work in present for licence in work.licences})
    with_text = {package for package in packages if _copy_package(package, into)} | _copy_python(into)
    debian = _debian_packages([file for file in kinds if re.match(r"(/usr)?/lib/.*\.so", file.as_posix())])
    _copy_debian(set(debian.values()), into)

    def is_licensed(file: Path) -> bool:
        """A package's text covers its own modules, and not the libraries that it has brought along."""
        owner = owners.get(file, "" if "site-packages" in file.parts else "python")
        is_module = kinds[file] == "EXTENSION"
        its_works = [work for work in present if work.is_in(file) or (is_module and work.covers(owner))]
        if its_works:
            return all(work.text_in in with_text or _has_standard_texts(work) for work in its_works)
        return file.name in debian or (is_module and owner in with_text)

    if lacking := [file for file, kind in kinds.items() if kind in ("BINARY", "EXTENSION") and not is_licensed(file)]:
        names = "".join(f"\n  {file}" for file in sorted(lacking))
        sys.exit(f"These have no licence text. Add each to {TABLE}, or leave it out in kakerlak.spec:{names}")
    entries = [*(_entry(work, kinds) for work in present), *map(_debian_entry, sorted(set(debian.values())))]
    (into / "README.txt").write_text("\n".join([INTRODUCTION, *entries]), "utf-8")


def _has_standard_texts(work: Work) -> bool:
    return bool(work.licences) and all(standard_text(licence).is_file() for licence in work.licences)


def _entry(work: Work, files: Iterable[Path]) -> str:
    lines = {
        "Files": ", ".join(sorted({file.name for file in files if work.is_in(file)})),
        "Copyright": work.copyright,
        "Licence": ", ".join(work.licences) or f"see the folder of {work.text_in}",
        "Source": work.source,
    }
    return work.name + "\n" + "".join(f"  {label}: {text}\n" for label, text in lines.items() if text)


def _owners() -> dict[Path, str]:
    """The Python package of each installed file."""
    named = {canonicalize_name(package.name): package for package in metadata.distributions()}
    return {Path(str(file.locate())): name for name, package in named.items() for file in package.files or ()}


def _copy_package(name: str, into: Path) -> bool:
    """Returns whether the package has a licence text."""
    package = metadata.distribution(name)
    files = [Path(str(file.locate())) for file in package.files or () if ".py" not in file.suffix]
    texts = [file for file in files if LICENCE_NAME.search(file.name) and file.is_file()]
    _copy(into / f"{name}-{package.version}", [*texts, *(file for file in files if file.name == "METADATA")])
    return bool(texts)


def _copy_python(into: Path) -> set[str]:
    """Returns "python" if its licence text was found."""
    folders = (sys.base_prefix, sysconfig.get_path("stdlib"))
    texts = [path for folder in folders for path in Path(folder).glob("LICENSE*")]
    _copy(into / "python", texts)
    return {"python"} if texts else set()


def _debian_packages(libraries: Sequence[Path]) -> dict[str, str]:
    """The package of each of these system libraries, by the file's name, where it has a licence text."""
    if not (libraries and shutil.which("dpkg-query")):
        return {}
    lines = _dpkg_query("--search", *(f"*/{library.name}" for library in libraries)).splitlines()
    found = {Path(line.rpartition(" ")[2]).name: line.partition(":")[0] for line in lines}
    return {file: package for file, package in found.items() if _debian_text(package).is_file()}


def _debian_text(package: str) -> Path:
    return Path("/usr/share/doc", package, "copyright")


def _copy_debian(packages: Iterable[str], into: Path) -> None:
    """Debian's texts refer to the common licences, and do not hold them."""
    for package in packages:
        text = _debian_text(package)
        common = set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text.read_text("utf-8", "replace")))
        _copy(into / package, [text, *map(Path, common)])


def _debian_entry(package: str) -> str:
    source = _dpkg_query("--show", "--showformat=${source:Package}=${source:Version}\n", package).split()[0]
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"{package}\n  Licence: see its folder\n  Source: `apt-get source {source}` on {system}\n"


def _dpkg_query(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=False).stdout


def _copy(folder: Path, files: Iterable[Path]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in filter(Path.is_file, files):
        target = folder / file.name.replace(".LICENSE", ".txt")
        shutil.copyfile(file, target.with_name(f"{file.parent.name}-{file.name}") if target.exists() else target)
