"""A recorded game's folder, read and checked."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from kakerlak.errors import KakerlakError
from kakerlak.game.game import Left, Reason
from kakerlak.game.rules import Ruling
from kakerlak.recordings.recording import VERSION, Entry, Event, Start
from kakerlak.referee.messages import Leave
from kakerlak.storage.files import NewerFileError


@dataclass(frozen=True)
class _Card:
    event: Literal["card"]
    at: float
    turn: int
    player: str
    card: str
    left: dict[str, int]


@dataclass(frozen=True)
class _Verdict:
    event: Literal["verdict"]
    at: float
    turn: int
    verdict: Ruling
    heard: str | None
    reason: Reason | None
    by_table: bool


@dataclass(frozen=True)
class _TakenBack:
    event: Literal["taken-back"]
    at: float
    turn: int
    left: dict[str, int]


@dataclass(frozen=True)
class _Other:
    event: Literal["paused", "disputed", "left", "won"]
    at: float


# A recorded event has at least these fields, in every version.
_CHECKED_EVENT = Annotated[_Card | _Verdict | _TakenBack | _Other, Field(discriminator="event")]


@dataclass(frozen=True)
class Recording:
    """A recorded game, as read from its folder."""

    audio: Path
    start: Start
    journal: Sequence[Entry]
    events: Sequence[Event]
    names: Sequence[str]  # of the players in the events, by seat


def _names(start: Start, journal: Sequence[Entry], events: Sequence[Event]) -> list[str]:
    """What the events call the player in each seat. Their `left` has those who are in the game, in their order."""
    game, counts = start.saved.game, [event for event in events if "left" in event]
    names, seats = [player.name for player in game.players], game.position.seats
    if not counts:
        return names
    first = list(counts[0]["left"])
    if counts[0]["event"] == "left":
        seat = next(entry.order.seat for entry in journal if isinstance(entry.order, Leave))
        first.insert(seats.index(seat), counts[0]["player"])
    # Someone who had left before the game was resumed comes back if that is undone.
    back = [event.seat for event in reversed(game.log) if isinstance(event, Left)]
    seats = sorted([*seats, *back[: len(first) - len(seats)]])
    later = dict.fromkeys(name for event in counts for name in event["left"] if name not in first)
    order = [*seats, *(seat for seat in back if seat not in seats)]
    for seat, name in zip(order, [*first, *later], strict=False):
        names[seat] = name
    if any(name not in names for name in (*first, *later)):
        raise ValueError("the events are of another game")
    return names


def opened(folder: Path) -> Recording:
    try:
        content = json.loads((folder / "game.json").read_bytes())
        if content["version"] > VERSION:
            raise NewerFileError(folder)
        journal = list(map(TypeAdapter(Entry).validate_json, _whole_lines(folder / "journal.jsonl")))
        events = list(map(json.loads, _whole_lines(folder / "verdicts.jsonl")))
        TypeAdapter(list[_CHECKED_EVENT]).validate_python(events)
        start = TypeAdapter(Start).validate_python(content)
        return Recording(folder / "audio.wav", start, journal, events, _names(start, journal, events))
    except (OSError, ValueError, KeyError, TypeError, StopIteration) as error:
        raise KakerlakError(
            "{folder} holds no whole recording: name a folder made by `listen --record`.", folder=folder
        ) from error


def _whole_lines(path: Path) -> list[bytes]:
    """A full disk can cut the last line short."""
    return path.read_bytes().split(b"\n")[:-1]
