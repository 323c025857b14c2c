"""Turns a recorded game into a folder of labelled clips, which the benchmarks and the recipe can read."""

import csv
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import soundfile

from kakerlak.app.hearing import Hearing
from kakerlak.app.recording import Start
from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import RATE, Sound
from kakerlak.errors import KakerlakError
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import hear_recording
from kakerlak.learning.learner import label, only_sound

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


def right_turns(verdicts: Path, auto: bool) -> list[Turn]:
    """The turns that stood as right in the end, after all the table's corrections."""
    turns: dict[int, Turn] = {}
    card = None
    for event in map(json.loads, verdicts.read_bytes().splitlines()):
        number = event.get("turn")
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


def _clips(folder: Path, start: Start, hearing: Hearing) -> Iterator[tuple[Turn, Heard, Call]]:
    """Labels as learning does: a turn needs one clear sound, and a lie needs a word that is sure."""
    reports = hear_recording(hearing.classifier(), file_blocks(folder / "audio.wav"))
    heard = [replace(each, evidence=None) for each in reports]
    people = {player.name for player in start.saved.game.players if not player.computer}
    for turn in right_turns(folder / "verdicts.jsonl", start.auto):
        sound = only_sound([each for each in heard if turn.start <= each.start < turn.end])
        call = sound and label(sound, [Call(each) for each in turn.expected])
        if sound and call and turn.player in people:
            yield turn, sound, call


def _excerpt(audio: Path, sound: Heard) -> Sound:
    first, last = (int(seconds * RATE) for seconds in (sound.start - MARGIN_SECONDS, sound.end + MARGIN_SECONDS))
    return soundfile.read(audio, start=max(0, first), stop=last, dtype="float32")[0]


def export_clips(folder: Path, start: Start, hearing: Hearing, to: Path) -> int:
    """Writes the clips and their manifest into a new folder, and gives their number."""
    if to.exists() and (not to.is_dir() or any(to.iterdir())):
        raise KakerlakError("{folder} is in use already: name a new folder for the clips.", folder=to)
    try:
        clips = list(_clips(folder, start, hearing))
    except (OSError, ValueError, KeyError) as error:
        raise KakerlakError(
            "{folder} holds no whole recording: name a folder made by `listen --record`.", folder=folder
        ) from error
    players = {player.name: (seat, player.age) for seat, player in enumerate(start.saved.game.players, 1)}
    to.mkdir(parents=True, exist_ok=True)
    with (to / "manifest.csv").open("w", encoding="utf-8", newline="") as file:
        manifest = csv.DictWriter(file, COLUMNS)
        manifest.writeheader()
        for number, (turn, sound, call) in enumerate(clips, 1):
            name, (seat, age) = f"{number:04}-{call}.wav", players[turn.player]
            soundfile.write(to / name, _excerpt(folder / "audio.wav", sound), RATE, "PCM_16")
            manifest.writerow(
                {
                    "path": name,
                    "kind": "call" if call in VEGETABLES else call,
                    "text": hearing.word(call),
                    "language": start.saved.language,
                    "speaker": f"{to.resolve().name}-{seat}",  # Names are left out, so that the folder can be shared.
                    "age": age,
                    "source": "a recorded game",
                    "label_origin": "ruled on by the table" if turn.by_table else "model-labelled, and not disputed",
                }
            )
    return len(clips)
