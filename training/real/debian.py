"""Speech from Debian's packages. Each function takes the folder into which they were unpacked."""

import gzip
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from kakerlak.audio.sound import Sound
from kakerlak.language.phones import VOWELS
from training.clips import Clip, read
from training.real.labels import labelled

# These stamps name a vegetable of the game, so their Danish recordings are measured on and never trained on.
KEPT_FOR_MEASURING = ("carrot", "chilepepper", "mushroom")
CONSONANT_LETTER = "[^aeiouyæøåäöüj]"


def tux_paint(debian: Path, *languages: str) -> Iterator[Clip]:
    """Give the spoken names of Tux Paint's stamps."""
    for language in languages:
        for path in sorted((debian / "usr/share/tuxpaint/stamps").rglob(f"*_desc_{language}.ogg")):
            texts = path.with_name(path.name.split("_desc_")[0] + ".txt")
            is_kept = language == "da" and any(name in texts.stem for name in KEPT_FOR_MEASURING)
            if is_kept or not texts.exists():
                continue
            line = re.search(rf"^{language}\.utf8=(.+)", texts.read_text("utf-8"), re.MULTILINE)
            if line:
                yield from labelled(read(path), line[1], language)


def syllables(debian: Path, *languages: str) -> Iterator[Clip]:
    """Give KLettres' syllables. Its single letters and lone vowels are kept for measuring."""
    root = debian / "usr/share/klettres"
    for language in languages:
        for entry in ElementTree.parse(root / language / "sounds.xml").iterfind(".//syllables/sound"):
            path, text = root / entry.attrib["file"], entry.attrib["name"].lower()
            if path.exists() and path.parent.name == "syllab" and len(text) > 1 and re.search(CONSONANT_LETTER, text):
                yield from (clip for clip in labelled(read(path), text, language) if clip.label.strip(VOWELS))


def fish_fillets(debian: Path) -> Iterator[Clip]:
    """Give the Dutch dialogue of Fish Fillets NG."""
    root = debian / "usr/share/games/fillets-ng"
    for script in sorted(root.glob("script/*/dialogs_nl.lua")):
        for name, text in re.findall(r'dialogId\("([^"]+)".*\n\s*dialogStr\("(.+)"\)', script.read_text("utf-8")):
            path = root / "sound" / script.parent.name / "nl" / f"{name}.ogg"
            if path.exists():
                yield from labelled(read(path), text, "nl")


def _read_g722(path: Path) -> Sound:
    command = ["ffmpeg", "-v", "error", "-f", "g722", "-i", str(path), "-f", "f32le", "-"]
    samples = subprocess.run(command, capture_output=True, check=True, stdin=subprocess.DEVNULL).stdout
    return np.frombuffer(samples, np.float32)


def telephone_prompts(debian: Path, *languages: str) -> Iterator[Clip]:
    """Give Asterisk's prompts, from their wide-band files."""
    for language in languages:
        folder = next((debian / "usr/share/asterisk/sounds").glob(f"{language}_*"))
        script = debian / f"usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
        for name, text in re.findall(r"^([\w/-]+): (.+)", gzip.decompress(script.read_bytes()).decode(), re.MULTILINE):
            path = folder / f"{name}.g722"
            if path.exists() and "silence" not in name and "letters" not in name:
                yield from labelled(_read_g722(path), text, language)
