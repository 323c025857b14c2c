"""The real recordings that are measured on, from a folder with a manifest.csv. No network is trained on them."""

import argparse
import copy
import functools
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import RATE, TRIM_STEP, Sound, at_level, trimmed
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from simulation.clips import RUMBLE_HZ, Clip, filtered, manifest, run_around, spoken_part

# Every recording is brought to this level, which is that of a voice at a laptop's microphone.
VOICE_DBFS = -26
# The speakers are split in two, so that weights can be measured on voices that they were not fitted on. The Danes
# are in the first half, and the three speakers of English, who play together, are in the second.
HALVES = (0, 1)
HALF_OF_KIND = {"word": 0, "call": 0, "repeat": 1}


@dataclass(frozen=True)
class Recording:
    """One row of a data folder's manifest."""

    path: Path
    kind: str
    text: str
    speaker: str
    language: str = ""

    @property
    def whole(self) -> Sound:
        return np.concatenate(list(file_blocks(self.path)))

    @property
    def sound(self) -> Sound:
        """The cut sound, with room for the soft consonants at a word's ends."""
        return self.cut(spare_seconds=0.15)

    @functools.cached_property
    def clip(self) -> Clip:
        return Clip(self.whole if self.kind == "room" else self.cut(spare_seconds=0.03), self.text, self.speaker)

    def cut(self, spare_seconds: float = 0) -> Sound:
        """Trim the sound and set its level. A word's background is too loud for a plain trim.

        So a word is the moments within 24 dB of its peak that are no further apart than a stop consonant is long.
        """
        if self.kind == "take":
            return at_level(spoken_part(self.whole), VOICE_DBFS)
        sound = filtered(self.whole, low=RUMBLE_HZ)
        if self.kind not in ("word", "call"):
            return at_level(trimmed(sound), VOICE_DBFS)
        power = np.convolve(np.square(sound).reshape(-1, TRIM_STEP).mean(axis=1), np.ones(3), "same")
        run = run_around(np.flatnonzero(power > power.max() / 250), power.argmax(), 15)
        start, end = run[0] * TRIM_STEP, (run[-1] + 1) * TRIM_STEP
        gain, spare = np.float32(10 ** (VOICE_DBFS / 20) / sound[start:end].std()), int(spare_seconds * RATE)
        return sound[max(0, start - spare) : end + spare] * gain


class Recordings:
    """All the recordings of a data folder, in the order of its manifest."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.all = [
            Recording(folder / row["path"], row["kind"], row["text"], row["speaker"], row.get("language", ""))
            for row in manifest(folder)
        ]

    def of(self, *kinds: str) -> list[Recording]:
        return [each for each in self.all if each.kind in kinds]

    def clips(self, *kinds: str) -> list[Clip]:
        return [each.clip for each in self.of(*kinds)]

    def house_words(self, rng: random.Random) -> tuple[Vocabulary, dict[Call, Recording]]:
        """Draw four Danish words."""
        words = {each.text: each for each in self.of("word")}
        vocabulary = four_unlike(list(words), "da", rng)
        return vocabulary, {call: words[text] for call, text in zip(VEGETABLES, vocabulary.house_words, strict=True)}

    def half(self, number: int) -> "Recordings":
        """The speakers of each kind of sound are dealt to the halves in turn, those with most recordings first.

        The rooms are in both halves. A recording that names no speaker counts as one of its own.
        """
        speaker = {each: each.speaker or each.path.name for each in self.all}
        halves = {speaker[each]: HALF_OF_KIND[each.kind] for each in self.of(*HALF_OF_KIND)}
        for kind in sorted({each.kind for each in self.all}):
            ranked = Counter(speaker[each] for each in self.of(kind)).most_common()
            for place, name in enumerate(name for name, _ in ranked if name not in halves):
                halves[name] = (place + 1) % len(HALVES)
        part = copy.copy(self)
        part.all = [each for each in self.all if each.kind == "room" or halves[speaker[each]] == number]
        return part


def four_unlike(texts: list[str], code: str, rng: random.Random) -> Vocabulary:
    """Draw four house words that kakerlak does not warn against, if there are such."""
    for _ in range(20):
        vocabulary = Vocabulary.of(language(code), house_words=rng.sample(texts, len(VEGETABLES)))
        if not vocabulary.warnings():
            break
    return vocabulary


def data_folder(name: str) -> Recordings:
    try:
        return Recordings(Path(name))
    except (OSError, KeyError) as error:
        cause = f"{name} has no manifest.csv with the columns path, kind, text and speaker"
        raise argparse.ArgumentTypeError(f"{cause}: fill a folder with `python -m benchmarks.fetch FOLDER`") from error


def parser(description: str | None) -> argparse.ArgumentParser:
    command_line = argparse.ArgumentParser(description=description)
    command_line.add_argument("data", type=data_folder, help="a folder that `python -m benchmarks.fetch` has filled")
    return command_line
