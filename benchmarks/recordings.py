"""Real recordings for the benchmarks, from a folder with a manifest.csv, and the room that they are played in."""

import argparse
import csv
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import RATE, Sound, at_level, trimmed
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary

VOICE_DBFS = -26


@dataclass(frozen=True)
class Recording:
    path: Path
    kind: str
    text: str

    @property
    def whole(self) -> Sound:
        return np.concatenate(list(file_blocks(self.path)))

    @property
    def sound(self) -> Sound:
        """With room for the soft consonants at a word's ends."""
        return self.cut(spare_seconds=0.15)

    def cut(self, spare_seconds: float = 0) -> Sound:
        """A word is cut around its loud part: the rumble is not far enough below it for a plain trim."""
        sound = filtered(self.whole, low=90)
        if self.kind not in ("word", "call"):
            return at_level(trimmed(sound), VOICE_DBFS)
        power = np.convolve(np.square(sound).reshape(-1, 160).mean(axis=1), np.ones(3), "same")
        loud = np.flatnonzero(power > power.max() / 250)
        run = next(run for run in np.split(loud, np.flatnonzero(np.diff(loud) > 15) + 1) if power.argmax() in run)
        start, end, spare = run[0] * 160, (run[-1] + 1) * 160, int(spare_seconds * RATE)
        return sound[max(0, start - spare) : end + spare] * np.float32(10 ** (VOICE_DBFS / 20) / sound[start:end].std())


class Recordings:
    def __init__(self, folder: Path) -> None:
        with (folder / "manifest.csv").open(encoding="utf-8") as rows:
            self.all = [Recording(folder / row["path"], row["kind"], row["text"]) for row in csv.DictReader(rows)]

    def of(self, *kinds: str) -> list[Recording]:
        return [each for each in self.all if each.kind in kinds]

    def house_words(self, rng: random.Random) -> tuple[Vocabulary, dict[Call, Recording]]:
        """Four words that kakerlak does not warn against."""
        while True:
            four = rng.sample(self.of("word"), 4)
            vocabulary = Vocabulary.of(language("da"), house_words=[each.text for each in four])
            if not vocabulary.warnings():
                return vocabulary, dict(zip(VEGETABLES, four, strict=True))


def parser(description: str | None) -> argparse.ArgumentParser:
    found = argparse.ArgumentParser(description=description)
    found.add_argument("data", type=lambda name: Recordings(Path(name)), help="a folder with a manifest.csv")
    return found


def filtered(sound: Sound, low: float = 1, high: float = RATE) -> Sound:
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + (low / hertz) ** 8) * (1 + (hertz / high) ** 8))
    return np.fft.irfft(np.fft.rfft(sound) * gain, len(sound)).astype(np.float32)


def echoed(sound: Sound, response: Sound, echo_db: float = -3) -> Sound:
    tail = response[np.abs(response).argmax() + 40 :][: RATE // 2]
    both = np.concatenate([[1], np.zeros(39), tail * 10 ** (echo_db / 20) / np.linalg.norm(tail)])
    size = len(sound) + len(both)
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(both, size), size).astype(np.float32)
