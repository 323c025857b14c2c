"""Recordings from the data folder, in which each source is a folder with a manifest.csv."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kakerlak.audio.sound import RATE, trimmed
from kakerlak.language.phones import FILLER, HUM, SLURP
from simulation.clips import NOISE_LABEL, RUMBLE_HZ, Clip, filtered, manifest, read, spoken_part
from simulation.corpus.labels import labelled, some

# The label for each of the manifests' kinds of sound that is not speech.
LABELS = {"noise": NOISE_LABEL, "room": NOISE_LABEL, "mmm": HUM, "filler": FILLER, "slurp": SLURP}
# Noises with these texts are left out: a player's slurp may sound just like them.
TOO_LIKE_A_SLURP = "pouring water,brushing teeth,toilet flush,running tap,sucking-teeth,shhp,ssp,loogie"
# This is the one source with real children, and only its speakers of up to so many years are used.
CHILDREN = "speechocean762"
OLDEST_CHILD_YEARS = 15
# A source that has this in its speaker's name does not say who is who.
UNKNOWN_SPEAKER = "unknown"


def sources(data: Path) -> list[Path]:
    return sorted(path.parent for path in data.glob("*/manifest.csv"))


def rows(data: Path, names: Sequence[str], kind: str, share: float = 1) -> list[tuple[Path, dict[str, str]]]:
    """The files of this kind in the named sources, or in all if none is named."""
    found = [
        (folder / row["path"], row | {"speaker": "" if UNKNOWN_SPEAKER in row["speaker"] else row["speaker"]})
        for folder in [data / name for name in names] or sources(data)
        for row in manifest(folder)
        if row["kind"] == kind and (folder.name != CHILDREN or int(row["age"]) <= OLDEST_CHILD_YEARS)
    ]
    return some(found, share)


def speech(data: Path, names: Sequence[str], share: float, kind: str = "speech") -> Iterator[Clip]:
    """A folder that `kakerlak export` has made has the kind `call`."""
    for path, row in rows(data, names, kind, share):
        yield from labelled(read(path), row["text"], row["language"], row["speaker"])


def words(data: Path, names: Sequence[str], share: float) -> Iterator[Clip]:
    for path, row in rows(data, names, "speech", share):
        yield from labelled(spoken_part(read(path)), row["text"].lower(), row["language"], row["speaker"])


def talk(data: Path, share: float) -> Iterator[Clip]:
    """Sentences and phrases, with no label."""
    danish = [each.name for each in data.glob("*-da-untranscribed")]
    for names, part in ((danish, 1), (["kerstin-de", "asterisk-sv", "fleurs", "ovos"], 0.6), ([CHILDREN], 0.25)):
        for path, _ in rows(data, names, "speech", part * share):
            if len(sound := trimmed(filtered(read(path), low=RUMBLE_HZ))) > RATE:
                yield Clip(sound[: 4 * RATE])


def sounds(data: Path, kind: str) -> Iterator[Clip]:
    """Every source's clips of one of the kinds in `LABELS`. A noise's text is kept as its speaker."""
    for path, row in rows(data, (), kind):
        if row["text"] not in TOO_LIKE_A_SLURP.split(","):
            sound = read(path)
            yield Clip(sound if kind == "room" else trimmed(filtered(sound, low=RUMBLE_HZ)), LABELS[kind], row["text"])


def credits(data: Path) -> str:
    """List everyone whom the manifests credit, by source."""
    lines = []
    for folder in sources(data):
        lines += [folder.name, *sorted({f"  {row['credit']} ({row['licence']})" for row in manifest(folder)})]
    return "\n".join(lines) + "\n"
