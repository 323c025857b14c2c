"""The list of the measuring recordings: a TOML file in benchmarks/sources for each kind of sound."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

LIST_FOLDER = Path(__file__).with_name("sources")
# These describe a clip. A source may give each of them for all of its clips, and a clip's own value wins.
LABEL_FIELDS = ("text", "language", "speaker", "label_origin")


@dataclass(frozen=True)
class Source:
    """A Debian package, named `debian:PACKAGE`, or a GitHub repository, named `github:OWNER/REPOSITORY`."""

    name: str
    commit: str | None  # a repository is read at its newest commit if none is given
    licence: str
    credit: str


@dataclass(frozen=True)
class ListedClip:
    """One recording: where it comes from, what it holds, and where it goes in the data folder."""

    path: str
    kind: str
    source: Source
    file: str  # inside the package or the repository
    cut: tuple[float, float] | None  # from and to, in seconds; None for the whole file
    seconds: float
    labels: dict[str, str]

    def manifest_row(self) -> dict[str, str]:
        start, end = (f"{time:.2f}" for time in self.cut) if self.cut else ("", "")
        return self.labels | {
            "path": self.path,
            "kind": self.kind,
            "source": self.source.name,
            "source_path": f"{self.source.commit}:{self.file}" if self.source.commit else self.file,
            "start": start,
            "end": end,
            "licence": self.source.licence,
            "credit": self.source.credit,
        }


def _clips_of_kind(list_file: Path) -> list[ListedClip]:
    kind, clips = list_file.stem, []
    for table in tomllib.loads(list_file.read_text("utf-8"))["sources"]:
        source = Source(table["name"], table.get("commit"), table["licence"], table["credit"])
        for entry in table["clips"]:
            file = PurePosixPath(table.get("folder", ""), entry["file"])
            name = re.sub(r"\W+", "_", file.stem.lower())
            cut = tuple(entry["cut"]) if "cut" in entry else None
            seconds = cut[1] - cut[0] if cut else entry["seconds"]
            labels = {field: entry.get(field, table.get(field, "")) for field in LABEL_FIELDS}
            path = f"{kind}/{len(clips) + 1:03}_{name}.wav"
            clips.append(ListedClip(path, kind, source, str(file), cut, seconds, labels))
    return clips


def listed_clips(folder: Path = LIST_FOLDER) -> list[ListedClip]:
    """Read the list. Its order decides which clips a seeded benchmark draws."""
    return [clip for list_file in sorted(folder.glob("*.toml")) for clip in _clips_of_kind(list_file)]
