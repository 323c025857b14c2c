"""Turns a recorded game into a folder of labelled clips, which the benchmarks and the recipe can read."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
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
from kakerlak.recordings.recording import Recording

COLUMNS = ("path", "kind", "text", "language", "speaker", "age", "source", "licence", "credit", "label_origin")
# A clip keeps this much of the room on each side of the call.
MARGIN_SECONDS = 0.3


@dataclass(frozen=True)
class Turn:
    """The last showing of a card. Times are seconds of the recording."""

    player: str
    expected: list[str]
    start: float
    end: float  # when the referee gave its verdict
    right: bool
    by_table: bool = False


def right_turns(recording: Recording) -> list[Turn]:
    """The turns that stood as right in the end, after all the table's corrections."""
    turns: dict[int, Turn] = {}
    card, auto = None, recording.start.auto
    for event in recording.events:
        number = event.get("turn", 0)
        if event["event"] == "card":
            card = event
        elif event["event"] == "verdict" and card and not event["by_table"]:
            right = event["verdict"] == Ruling.RIGHT
            turns[number] = Turn(card["player"], card["expected"], card["at"], event["at"], right)
        elif event["event"] == "verdict" and number in turns:
            right = event["verdict"] == Ruling.RIGHT and not auto  # With nobody at the keys, nobody vouches for it.
            turns[number] = replace(turns[number], right=right, by_table=True)
        elif event["event"] == "taken-back":
            turns = {each: replace(turn, right=turn.right and each < number) for each, turn in turns.items()}
    return [turn for turn in turns.values() if turn.right]


def _clips(recording: Recording, hearing: Hearing) -> Iterator[tuple[Turn, Heard, Call]]:
    """Labels as learning does: a turn needs one clear sound, and a lie needs a word that is sure."""
    reports = hear_recording(hearing.pipeline(), file_blocks(recording.audio))
    heard = [replace(each, evidence=None) for each in reports]
    people = {
        name
        for name, each in zip(recording.names, recording.start.saved.game.players, strict=True)
        if not each.computer
    }
    for turn in right_turns(recording):
        sound = only_sound([each for each in heard if turn.start <= each.start < turn.end])
        call = sound and label(sound, [Call(each) for each in turn.expected])
        if sound and call and turn.player in people:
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
    players = {
        name: (seat, player.age or ages.get(name_key(name)))
        for seat, (name, player) in enumerate(zip(recording.names, start.saved.game.players, strict=True), 1)
    }
    source = re.sub(r"^\W+", "", to.resolve().name)  # A spreadsheet would run a cell that starts with = + - or @.
    to.mkdir(parents=True, exist_ok=True)
    with (to / "manifest.csv").open("w", encoding="utf-8", newline="") as file:
        manifest = csv.DictWriter(file, COLUMNS)
        manifest.writeheader()
        for number, (turn, sound, call) in enumerate(clips, 1):
            name, (seat, age) = f"{number:04}-{call}.wav", players[turn.player]
            soundfile.write(to / name, _excerpt(recording.audio, sound), RATE, "PCM_16")
            manifest.writerow(
                {
                    "path": name,
                    "kind": "call" if call in VEGETABLES else call,
                    "text": hearing.word(call),
                    "language": start.saved.language,
                    "speaker": f"{source or 'clips'}-{seat}",  # Names are left out, so that the folder can be shared.
                    "age": age,
                    "source": "a recorded game",
                    "label_origin": "ruled on by the table" if turn.by_table else "model-labelled, and not disputed",
                }
            )
    return len(clips)
