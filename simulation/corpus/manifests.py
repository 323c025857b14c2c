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
# These sources have Germanic sentences, learners of English half of whom are children, and Danish with no text.
SENTENCES = ("kerstin-de", "asterisk-sv")
LEARNERS = ("speechocean762",)
UNTRANSCRIBED = ("asterisk-da-untranscribed", "danspeech-da-untranscribed")
OLDEST_CHILD_YEARS = 15


def sources(data: Path) -> list[Path]:
    return sorted(path.parent for path in data.glob("*/manifest.csv"))


def rows(data: Path, names: Sequence[str], kind: str, share: float, children: bool = False) -> list[tuple[Path, dict]]:
    """The children's or the others' files of this kind, in the named sources or else in all."""
    found = [
        (folder / row["path"], row | {"speaker": "" if "unknown" in row["speaker"] else row["speaker"]})
        for folder in [data / name for name in names] or sources(data)
        for row in manifest(folder)
        if row["kind"] == kind and children == (folder.name in LEARNERS and int(row["age"]) <= OLDEST_CHILD_YEARS)
    ]
    return some(found, share)


def speech(data: Path, names: Sequence[str], share: float, unit: str, children: bool = False) -> Iterator[Clip]:
    """Each "word" or "sentence", or each "call" of a folder that `kakerlak export` has made."""
    for path, row in rows(data, names, "call" if unit == "call" else "speech", share, children):
        sound = spoken_part(read(path)) if unit == "word" else read(path)
        yield from labelled(sound, row["text"].lower(), row["language"], row["speaker"])


def transcribed(data: Path, share: float) -> Iterator[Clip]:
    """The Danish that has no text, model-labelled by Whisper."""
    from transformers import pipeline  # It takes seconds to import, and only the acoustic network's recipe needs it.

    whisper = pipeline("automatic-speech-recognition", "openai/whisper-small")
    for path, _ in rows(data, UNTRANSCRIBED, "speech", share):
        yield from labelled(sound := read(path), whisper(sound, generate_kwargs={"language": "da"})["text"], "da")


def talk(data: Path, share: float) -> Iterator[Clip]:
    """Sentences and phrases, with no label."""
    adults = ((UNTRANSCRIBED, 1, False), ((*SENTENCES, "fleurs", "ovos"), 0.6, False), (LEARNERS, 0.2, False))
    for names, part, children in (*adults, (LEARNERS, 0.2, True)):
        for path, _ in rows(data, names, "speech", part * share, children):
            if len(sound := trimmed(filtered(read(path), low=RUMBLE_HZ))) > RATE:
                yield Clip(sound[: 4 * RATE])


def sounds(data: Path, kind: str, texts: Sequence[str] = ()) -> Iterator[Clip]:
    """The clips of a kind in `LABELS`, with one of these texts if any are given. The text is kept as the speaker."""
    for path, row in rows(data, (), kind, 1):
        if row["text"] in texts if texts else row["text"] not in TOO_LIKE_A_SLURP.split(","):
            sound = read(path)
            yield Clip(sound if kind == "room" else trimmed(filtered(sound, low=RUMBLE_HZ)), LABELS[kind], row["text"])


def credits(data: Path) -> str:
    """List everyone whom the manifests credit, by source."""
    lines = []
    for folder in sources(data):
        lines += [folder.name, *sorted({f"  {row['credit']} ({row['licence']})" for row in manifest(folder)})]
    return "\n".join(lines) + "\n"
