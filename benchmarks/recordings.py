"""Real recordings for the benchmarks, from a folder with a manifest.csv, and the room that they are played in."""

import argparse
import csv
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import RATE, TRIM_STEP, Sound, at_level, trimmed
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary

# Every recording is brought to this level, which is that of a voice at a laptop's microphone.
VOICE_DBFS = -26
# Several recordings have a rumble below this frequency, which is filtered out.
RUMBLE_HZ = 90
# The loud part of a word is found in frames of 10 ms.
FRAME_SAMPLES = RATE // 100
# A frame is loud if its power is within this ratio, 24 dB, of the loudest frame's.
LOUD_POWER_RATIO = 250
# Loud frames up to 150 ms apart belong to one word, since a stop consonant is as long.
LONGEST_GAP_FRAMES = 15
# A word's soft consonants lie within this time of its loud part.
CONSONANT_SECONDS = 0.15
# The direct sound of an impulse response ends 2.5 ms after its peak.
DIRECT_SOUND_SAMPLES = 40
# Half a second of a room's reflections is kept. Little is left by then.
REFLECTION_SAMPLES = RATE // 2
# Four house words are drawn at most this many times.
DRAWS = 20
# A word has no gap of more than so many steps of 10 ms.
LONGEST_GAP_STEPS = 22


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
        return self.cut(spare_seconds=CONSONANT_SECONDS)

    def cut(self, spare_seconds: float = 0) -> Sound:
        """Trim the sound and set its level. A word's background is too loud for a plain trim."""
        if self.kind == "take":
            return at_level(spoken_part(self.whole), VOICE_DBFS)
        sound = filtered(self.whole, low=RUMBLE_HZ)
        if self.kind not in ("word", "call"):
            return at_level(trimmed(sound), VOICE_DBFS)
        start, end = _loud_part(sound)
        gain, spare = np.float32(10 ** (VOICE_DBFS / 20) / sound[start:end].std()), int(spare_seconds * RATE)
        return sound[max(0, start - spare) : end + spare] * gain


def spoken_part(sound: Sound) -> Sound:
    """The run of loud moments that holds the loudest, without the room and the clicks around a word."""
    sound = filtered(np.pad(sound, (0, -len(sound) % TRIM_STEP)), low=RUMBLE_HZ)
    steps = sound.reshape(-1, TRIM_STEP)
    power = np.convolve(np.square(steps[:, 1:] - 0.8 * steps[:, :-1]).mean(axis=1), np.ones(3), "same")
    loud = np.flatnonzero(power >= np.clip(5 * np.percentile(power, 12), power.max() / 2000, power.max() / 60))
    run = next(
        run for run in np.split(loud, np.flatnonzero(np.diff(loud) > LONGEST_GAP_STEPS) + 1) if power.argmax() in run
    )
    return trimmed(steps[max(0, run[0] - 2) : run[-1] + 4].ravel())


def _loud_part(sound: Sound) -> tuple[int, int]:
    """Give the first sample and the end of the run of loud frames that holds the loudest."""
    power = np.convolve(np.square(sound).reshape(-1, FRAME_SAMPLES).mean(axis=1), np.ones(3), "same")
    loud = np.flatnonzero(power > power.max() / LOUD_POWER_RATIO)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > LONGEST_GAP_FRAMES) + 1)
    run = next(run for run in runs if power.argmax() in run)
    return run[0] * FRAME_SAMPLES, (run[-1] + 1) * FRAME_SAMPLES


class Recordings:
    """All the recordings of a data folder, in the order of its manifest."""

    def __init__(self, folder: Path) -> None:
        with (folder / "manifest.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.all = [
            Recording(folder / row["path"], row["kind"], row["text"], row["speaker"], row.get("language", ""))
            for row in rows
        ]

    def of(self, *kinds: str) -> list[Recording]:
        return [each for each in self.all if each.kind in kinds]

    def house_words(self, rng: random.Random) -> tuple[Vocabulary, dict[Call, Recording]]:
        """Draw four Danish words."""
        words = {each.text: each for each in self.of("word")}
        vocabulary = four_unlike(list(words), "da", rng)
        return vocabulary, {call: words[text] for call, text in zip(VEGETABLES, vocabulary.house_words, strict=True)}


def four_unlike(texts: list[str], code: str, rng: random.Random) -> Vocabulary:
    """Draw four house words that kakerlak does not warn against, if there are such."""
    for _ in range(DRAWS):
        vocabulary = Vocabulary.of(language(code), house_words=rng.sample(texts, len(VEGETABLES)))
        if not vocabulary.warnings():
            break
    return vocabulary


def _data_folder(name: str) -> Recordings:
    try:
        return Recordings(Path(name))
    except (OSError, KeyError) as error:
        raise argparse.ArgumentTypeError(
            f"{name} has no manifest.csv with the columns path, kind, text and speaker: "
            "fill a folder with `python -m benchmarks.fetch FOLDER`"
        ) from error


def parser(description: str | None) -> argparse.ArgumentParser:
    """Make the command line of a benchmark, whose first argument is the data folder."""
    command_line = argparse.ArgumentParser(description=description)
    command_line.add_argument("data", type=_data_folder, help="a folder that `python -m benchmarks.fetch` has filled")
    return command_line


def filtered(sound: Sound, low: float = 1, high: float = RATE) -> Sound:
    """Keep the band between two frequencies in hertz, with the slopes of a fourth-order Butterworth filter."""
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + (low / hertz) ** 8) * (1 + (hertz / high) ** 8))
    return np.fft.irfft(np.fft.rfft(sound) * gain, len(sound)).astype(np.float32)


def echoed(sound: Sound, response: Sound, echo_db: float = -3) -> Sound:
    """Add the reflections of a room's impulse response, at this level against the direct sound."""
    reflections = response[np.abs(response).argmax() + DIRECT_SOUND_SAMPLES :][:REFLECTION_SAMPLES]
    reflections = reflections * 10 ** (echo_db / 20) / np.linalg.norm(reflections)
    room = np.concatenate([[1], np.zeros(DIRECT_SOUND_SAMPLES - 1), reflections])
    size = len(sound) + len(room)
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(room, size), size).astype(np.float32)
