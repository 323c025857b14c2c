"""Turns a recorded game into a folder of labelled clips, which the benchmarks and the recipe can read."""

import csv
import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import soundfile

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import RATE, Sound
from kakerlak.errors import KakerlakError
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning.learner import label, only_sound
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.game.players import name_key
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.recording import hear_recording
from kakerlak.recordings.course import Course, Landed, WentBack
from kakerlak.recordings.reading import Recording

COLUMNS = ("path", "kind", "text", "language", "speaker", "age", "source", "licence", "credit", "label_origin")
# A clip keeps this much of the room on each side of the call.
MARGIN_SECONDS = 0.3


def right_turns(recording: Recording) -> list[Landed]:
    """The turns that stood as right in the end. Nobody vouches for one that was accepted by default."""
    turns: dict[int, Landed] = {}
    for step in itertools.chain.from_iterable(Course(recording)):
        if isinstance(step, Landed | WentBack):
            turns = {number: each for number, each in turns.items() if number < step.game.position.turn}
        if isinstance(step, Landed) and step.ruling == Ruling.RIGHT and not step.by_default:
            turns[step.game.position.turn] = step
    return list(turns.values())


def _clips(recording: Recording, hearing: Hearing) -> Iterator[tuple[Landed, Heard, Call]]:
    """Labels as learning does: a turn needs one clear sound, and a lie needs a word that is sure."""
    reports = hear_recording(hearing.pipeline(), file_blocks(recording.audio))
    heard = [replace(each, take=None, sound=None, evidence=None) for each in reports]  # to save memory
    for turn in right_turns(recording):
        if shown := turn.shown:
            sound = only_sound([each for each in heard if shown.card["at"] <= each.start < shown.verdict["at"]])
            if sound and (call := label(sound, turn.game.expected.calls)):
                yield turn, sound, call


def _excerpt(audio: Path, sound: Heard) -> Sound:
    first, last = (int(seconds * RATE) for seconds in (sound.start - MARGIN_SECONDS, sound.end + MARGIN_SECONDS))
    return soundfile.read(audio, start=max(0, first), stop=last, dtype="float32")[0]


def export_clips(recording: Recording, hearing: Hearing, to: Path, ages: Mapping[str, int | None]) -> int:
    """Writes the clips and their manifest into a new folder, and gives their number. `ages` go by a name's key."""
    if to.exists() and (not to.is_dir() or any(to.iterdir())):
        raise KakerlakError("{folder} is in use already: name a new folder for the clips.", folder=to)
    try:
        clips = list(_clips(recording, hearing))
    except (OSError, ValueError, KeyError) as error:
        raise KakerlakError(
            "{folder} holds no whole recording: name a folder made by `listen --record`.", folder=recording.audio.parent
        ) from error
    start = recording.start
    age_by_seat = {
        seat: player.age or ages.get(name_key(name))
        for seat, (name, player) in enumerate(zip(recording.names, start.saved.game.players, strict=True))
    }
    source = re.sub(r"^\W+", "", to.resolve().name)  # A spreadsheet would run a cell that starts with = + - or @.
    to.mkdir(parents=True, exist_ok=True)
    with (to / "manifest.csv").open("w", encoding="utf-8", newline="") as file:
        manifest = csv.DictWriter(file, COLUMNS)
        manifest.writeheader()
        for number, (turn, sound, call) in enumerate(clips, 1):
            name, seat = f"{number:04}-{call}.wav", turn.game.position.seat
            soundfile.write(to / name, _excerpt(recording.audio, sound), RATE, "PCM_16")
            manifest.writerow(
                {
                    "path": name,
                    "kind": "call" if call in VEGETABLES else call,
                    "text": hearing.word(call),
                    "language": start.saved.language,
                    "speaker": f"{source or 'clips'}-{seat + 1}",  # With no names, the folder can be shared.
                    "age": age_by_seat[seat],
                    "source": "a recorded game",
                    "label_origin": "ruled on by the table" if turn.by_table else "model-labelled, and not disputed",
                }
            )
    return len(clips)
