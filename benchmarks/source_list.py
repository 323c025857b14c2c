"""The list of the measuring recordings: a TOML file in benchmarks/sources for each kind of sound."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

LIST_FOLDER = Path(__file__).with_name("sources")
# These describe a clip. A source may give each of them for all of its clips, and a clip's own value wins.
LABELS = ("text", "language", "speaker", "label_origin")
COLUMNS = ("path", "kind", *LABELS, "source", "source_path", "start", "end", "licence", "credit")


class Source(NamedTuple):
    name: str  # `debian:PACKAGE` or `github:OWNER/REPOSITORY`
    commit: str | None  # A repository is read at its newest commit if none is given.
    licence: str
    credit: str


class ListedClip(NamedTuple):
    path: str  # in the data folder
    source: Source
    file: str  # inside the package or the repository
    cut: list[float] | None  # from and to, in seconds; None for the whole file
    seconds: float
    row: list[str]  # of the manifest


def _clips_of_kind(list_file: Path) -> Iterator[ListedClip]:
    tables = tomllib.loads(list_file.read_text("utf-8"))["sources"]
    for number, entry in enumerate((table | clip for table in tables for clip in table["clips"]), 1):
        source, cut = Source(entry["name"], entry.get("commit"), entry["licence"], entry["credit"]), entry.get("cut")
        file = PurePosixPath(entry.get("folder", ""), entry["file"])
        path = f"{list_file.stem}/{number:03}_" + re.sub(r"\W+", "_", file.stem.lower()) + ".wav"
        origin = [source.name, f"{source.commit}:{file}" if source.commit else str(file)]
        origin += [*([f"{time:.2f}" for time in cut] if cut else ("", "")), source.licence, source.credit]
        row = [path, list_file.stem, *(entry.get(label, "") for label in LABELS), *origin]
        yield ListedClip(path, source, str(file), cut, cut[1] - cut[0] if cut else entry["seconds"], row)


def listed_clips(folder: Path = LIST_FOLDER) -> list[ListedClip]:
    """Read the list. Its order decides which clips a seeded benchmark draws."""
    return [clip for list_file in sorted(folder.glob("*.toml")) for clip in _clips_of_kind(list_file)]
