"""Speech from Debian's packages. Each function takes the folder that they are downloaded to."""

import gzip
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

import av
import numpy as np

from kakerlak.language.phones import VOWELS
from simulation.clips import Clip, read
from simulation.corpus.labels import labelled, some
from simulation.corpus.packages import from_debian

# These stamps name a vegetable of the game, so their Danish recordings are measured on and never trained on.
KEPT_FOR_MEASURING = ("carrot", "chilepepper", "mushroom")


def tux_paint(packages: Path, languages: Sequence[str], share: float) -> Iterator[Clip]:
    """Give the spoken names of Tux Paint's stamps."""
    root = from_debian(packages, "tuxpaint-stamps-default") / "usr/share/tuxpaint/stamps"
    for language in languages:
        for path in some(sorted(root.rglob(f"*_desc_{language}.ogg")), share):
            texts = path.with_name(path.name.split("_desc_")[0] + ".txt")
            is_kept = language == "da" and any(name in texts.stem for name in KEPT_FOR_MEASURING)
            line = texts.exists() and re.search(rf"^{language}\.utf8=(.+)", texts.read_text("utf-8"), re.MULTILINE)
            if line and not is_kept:
                yield from labelled(read(path), line[1], language)


def syllables(packages: Path, languages: Sequence[str]) -> Iterator[Clip]:
    """Give KLettres' syllables. Its single letters and lone vowels are kept for measuring."""
    root = from_debian(packages, "klettres-data") / "usr/share/klettres"
    for language in languages:
        for entry in ElementTree.parse(root / language / "sounds.xml").iterfind(".//syllables/sound"):
            path, text = root / entry.attrib["file"], entry.attrib["name"].lower()
            if path.exists() and path.parent.name == "syllab" and len(text) > 1 and text.strip("aeiouyæøåäöüj"):
                yield from (clip for clip in labelled(read(path), text, language) if clip.label.strip(VOWELS))


def fish_fillets(packages: Path, share: float) -> Iterator[Clip]:
    """Give the Dutch dialogue of Fish Fillets NG."""
    root = from_debian(packages, "fillets-ng-data", "fillets-ng-data-nl") / "usr/share/games/fillets-ng"
    for script in some(sorted(root.glob("script/*/dialogs_nl.lua")), share):
        for name, text in re.findall(r'dialogId\("([^"]+)".*\n\s*dialogStr\("(.+)"\)', script.read_text("utf-8")):
            path = root / "sound" / script.parent.name / "nl" / f"{name}.ogg"
            if path.exists():
                yield from labelled(read(path), text, "nl")


def telephone_prompts(packages: Path, share: float) -> Iterator[Clip]:
    """Give Asterisk's prompts, from their wide-band files."""
    for language in ("en", "fr"):
        root = from_debian(packages, f"asterisk-core-sounds-{language}", f"asterisk-core-sounds-{language}-g722")
        folder = next((root / "usr/share/asterisk/sounds").glob(f"{language}_*"))
        script = root / f"usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
        prompts = re.findall(r"^([\w/-]+): (.+)", gzip.decompress(script.read_bytes()).decode(), re.MULTILINE)
        for name, text in some(prompts, share):
            path = folder / f"{name}.g722"
            if path.exists() and "silence" not in name and "letters" not in name:
                with av.open(path, format="g722") as file:  # It has no header to tell its format by.
                    samples = np.concatenate([frame.to_ndarray()[0] for frame in file.decode()])
                yield from labelled(samples / np.float32(32768), text, language)
