"""Recordings from the data folder, in which each source is a folder with a manifest.csv."""

from collections.abc import Iterator
from pathlib import Path

from kakerlak.audio.sound import RATE, trimmed
from kakerlak.language.phones import FILLER, HUM, SLURP
from training.clips import NOISE_LABEL, Clip, manifest, read
from training.real.labels import labelled

# The label for each of the manifests' kinds of sound that is not speech.
LABELS = {"noise": NOISE_LABEL, "mmm": HUM, "filler": FILLER, "slurp": SLURP}
# Noises with these texts are left out: a player's slurp may sound just like them.
TOO_LIKE_A_SLURP = (
    "pouring water",
    "brushing teeth",
    "toilet flush",
    "running tap",
    "sucking-teeth",
    "shhp",
    "ssp",
    "loogie",
)
# A speaker of up to this many years counts as a child.
OLDEST_CHILD_YEARS = 15
# A held vowel is cut to 1.2 s, the length of a long hesitation.
LONGEST_VOWEL_SAMPLES = RATE * 6 // 5


def sources(data: Path) -> list[Path]:
    return sorted(path.parent for path in data.glob("*/manifest.csv"))


def _speech_in_row(folder: Path, row: dict[str, str]) -> Iterator[Clip]:
    if row["kind"] == "speech" and row["text"]:
        yield from labelled(read(folder / row["path"]), row["text"], row["language"])


def speech(data: Path, *names: str) -> Iterator[Clip]:
    """Give the speech of the named sources, where it has a text."""
    for name in names:
        for row in manifest(data / name):
            yield from _speech_in_row(data / name, row)


def childrens_speech(data: Path) -> Iterator[Clip]:
    folder = data / "speechocean762"
    for row in manifest(folder):
        if row["kind"] == "speech" and int(row["age"]) <= OLDEST_CHILD_YEARS:
            yield from _speech_in_row(folder, row)


def family_calls(data: Path) -> Iterator[Clip]:
    """Give the words of any folder that `kakerlak export` has made."""
    for folder in sources(data):
        for row in manifest(folder):
            if row["kind"] == "call":
                yield from labelled(read(folder / row["path"]), row["text"], row["language"])


def _files(data: Path, kind: str) -> Iterator[Path]:
    for folder in sources(data):
        for row in manifest(folder):
            if row["kind"] == kind and row["text"] not in TOO_LIKE_A_SLURP:
                yield folder / row["path"]


def sounds(data: Path, kind: str) -> Iterator[Clip]:
    """Give every source's clips of one of the kinds in `LABELS`."""
    return (Clip(trimmed(read(path)), LABELS[kind]) for path in _files(data, kind))


def impulse_responses(data: Path) -> Iterator[Clip]:
    return (Clip(read(path), NOISE_LABEL) for path in _files(data, "room"))


def held_vowels(data: Path) -> Iterator[Clip]:
    """A held "aaa" is as much a hesitation as "æææh" is. A held "iii" is just a vowel."""
    folder = data / "minsk-vowels"
    for row in manifest(folder):
        sound = trimmed(read(folder / row["path"]))
        yield Clip(sound[:LONGEST_VOWEL_SAMPLES], FILLER if row["text"] == "aaa" else "i")


def credits(data: Path) -> str:
    """List everyone whom the manifests credit, by source."""
    lines = []
    for folder in sources(data):
        lines += [folder.name, *sorted({f"  {row['credit']} ({row['licence']})" for row in manifest(folder)})]
    return "\n".join(lines) + "\n"
