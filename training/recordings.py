"""Real recordings with their labels: from the data folder's manifests, and from unpacked Debian packages."""

import gzip
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from kakerlak.audio.sound import RATE, Sound, trimmed
from kakerlak.language.phones import FILLER, HUM, SLURP, VOWELS, plain, transcribe
from training.clips import Clip, manifest, read

LONGEST_SECONDS = 6.5
KEPT_FOR_MEASURING = ("carrot", "chilepepper", "mushroom")  # the Tux Paint stamps that name a vegetable of the game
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
UNUSED = ("speech-commands-ar",)  # espeak-ng cannot tell the vowels of unpointed Arabic
_VOICES = {"en": "en-us", "en_GB": "en", "pt_BR": "pt-br", "nds": "de"}
_SOUNDS = {"noise": "", "mmm": HUM, "filler": FILLER, "slurp": SLURP}


def said(sound: Sound, text: str, language: str) -> Iterator[Clip]:
    """The clip, unless it is long, or the text cannot be what was said."""
    if not len(sound) or re.search(r"[\d\[(<%]", text):
        return
    sound, label = trimmed(sound, 35), plain(transcribe(text, _VOICES.get(language, language)))
    seconds = len(sound) / RATE
    if label and seconds <= LONGEST_SECONDS and len(label) / 22 < seconds < 1 + len(label) / 3:
        yield Clip(sound, label)


def speech(data: Path, sources: str, wanted: Callable[[dict[str, str]], bool] = bool) -> Iterator[Clip]:
    for source in sources.split():
        for row in manifest(data / source):
            if row["kind"] == "speech" and row["text"] and wanted(row):
                yield from said(read(data / source / row["path"]), row["text"], row["language"])


def sounds(data: Path, kind: str) -> Iterator[Clip]:
    """Every clip of a kind that is no speech: noise, mmm, filler, slurp, or a room's echo."""
    for folder in sorted(path.parent for path in data.glob("*/manifest.csv")):
        for row in manifest(folder):
            if row["kind"] == kind and row["text"] not in TOO_LIKE_A_SLURP:
                sound = read(folder / row["path"])
                yield Clip(sound if kind == "room" else trimmed(sound), _SOUNDS.get(kind, ""))


def held_vowels(data: Path) -> Iterator[Clip]:
    """A held "aaa" is as much a hesitation as "æææh" is. A held "iii" is just a vowel."""
    for row in manifest(data / "minsk-vowels"):
        sound = trimmed(read(data / "minsk-vowels" / row["path"]))
        yield Clip(sound[: RATE * 6 // 5], FILLER if row["text"] == "aaa" else "i")


def bare_vowels(syllables: list[Clip]) -> Iterator[Clip]:
    """Short, real fillers: syllables such as "bø" and "te", with their consonant cut off."""
    for clip in syllables:
        if re.fullmatch("[ptkbdgfsʃh][ɛeøæə]", clip.label):
            low = np.convolve(clip.sound, np.hanning(17), "same")  # the vowel is below 1 kHz, a hiss above
            power = np.convolve(np.square(low), np.ones(160), "same")
            vowel = trimmed(clip.sound[np.argmax(power > power.max() / 5) + 320 :], 25)
            if len(vowel) > RATE // 5:
                yield Clip(vowel * np.minimum(1, np.arange(len(vowel), dtype=np.float32) / 160), FILLER)


def tux_paint(debian: Path, languages: str) -> Iterator[Clip]:
    for language in languages.split():
        for path in sorted((debian / "usr/share/tuxpaint/stamps").rglob(f"*_desc_{language}.ogg")):
            stamp = path.with_name(path.name.split("_desc_")[0] + ".txt")
            if stamp.exists() and not (language == "da" and any(name in stamp.stem for name in KEPT_FOR_MEASURING)):
                for text in re.findall(rf"^{language}\.utf8=(.+)", stamp.read_text("utf-8"), re.MULTILINE)[:1]:
                    yield from said(read(path), text, language)


def syllables(debian: Path, languages: str) -> Iterator[Clip]:
    """KLettres' syllables. Its single letters and lone vowels are kept for measuring."""
    root = debian / "usr/share/klettres"
    for language in languages.split():
        for entry in ElementTree.parse(root / language / "sounds.xml").iterfind(".//syllables/sound"):
            path, text = root / entry.attrib["file"], entry.attrib["name"].lower()
            if path.exists() and path.parent.name == "syllab" and len(text) > 1 and re.search("[^aeiouyæøåäöüj]", text):
                yield from (clip for clip in said(read(path), text, language) if clip.label.strip(VOWELS))


def fish_fillets(debian: Path) -> Iterator[Clip]:
    root = debian / "usr/share/games/fillets-ng"
    for script in sorted(root.glob("script/*/dialogs_nl.lua")):
        for name, text in re.findall(r'dialogId\("([^"]+)".*\n\s*dialogStr\("(.+)"\)', script.read_text("utf-8")):
            path = root / "sound" / script.parent.name / "nl" / f"{name}.ogg"
            if path.exists():
                yield from said(read(path), text, "nl")


def telephone_prompts(debian: Path, languages: str) -> Iterator[Clip]:
    for language in languages.split():
        folder = next((debian / "usr/share/asterisk/sounds").glob(f"{language}_*"))
        script = debian / f"usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
        for name, text in re.findall(r"^([\w/-]+): (.+)", gzip.decompress(script.read_bytes()).decode(), re.MULTILINE):
            path = folder / f"{name}.g722"
            if path.exists() and "silence" not in name and "letters" not in name:
                command = ["ffmpeg", "-v", "error", "-f", "g722", "-i", str(path), "-f", "f32le", "-"]
                samples = subprocess.run(command, capture_output=True, check=True, stdin=subprocess.DEVNULL).stdout
                yield from said(np.frombuffer(samples, np.float32), text, language)


def credits(data: Path) -> str:
    """Everyone whom the manifests name, by source."""
    lines = []
    for folder in sorted(path.parent for path in data.glob("*/manifest.csv") if path.parent.name not in UNUSED):
        lines += [folder.name, *sorted({f"  {row['credit']} ({row['licence']})" for row in manifest(folder)})]
    return "\n".join(lines) + "\n"
