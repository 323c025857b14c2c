"""A game's sound and keys, kept on request, so that a mishearing can be reported and played back."""

import contextlib
import itertools
import json
import wave
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, TypeAdapter

from kakerlak.audio.sound import RATE, Sound
from kakerlak.errors import KakerlakError, Message
from kakerlak.game.game import Left, Reason
from kakerlak.game.rules import Ruling
from kakerlak.hearing.takes import Takes
from kakerlak.recordings.report import as_json
from kakerlak.referee.messages import Leave, News, Order, Won
from kakerlak.storage.files import NewerFileError, Notify
from kakerlak.storage.games import SavedGame
from kakerlak.storage.rooms import Room
from kakerlak.storage.voices import Voice, filed

# Versions 1 and 2 also have the players' names and ages, the room's talk, and takes that the game did not use.
VERSION = 3

# The sound is stored as 16-bit samples.
FULL_SCALE = 32768

# An event as `listen --json` prints it.
Event = dict[str, Any]


@dataclass(frozen=True)
class Start:
    """This is all that the verdicts depend on, besides the sound, the keys and the model."""

    saved: SavedGame
    auto: bool
    room: Room | None
    voices: tuple[Voice, ...] = ()
    version: int = VERSION

    def for_recording(self, takes: Takes) -> "Start":
        """With the takes that are in use, and with no name or age. Each player goes by the number of her seat."""
        game, seats = self.saved.game, [str(seat) for seat, _ in enumerate(self.saved.game.players, 1)]
        seated = list(zip(seats, game.players, strict=True))
        players = tuple(replace(player, name=seat, id=seat, age=None) for seat, player in seated)
        voices = tuple(Voice.of(seat, seat, map(filed, takes.of(player.id))) for seat, player in seated)
        room = self.room and replace(self.room, name="", microphone=None, made_at=0)
        return Start(replace(self.saved, game=replace(game, players=players)), self.auto, room, voices)


@dataclass(frozen=True)
class Entry:
    """An entry of the journal says what happened after so many blocks of 20 ms."""

    blocks: int
    referee_speaks: Annotated[bool | None, Field(alias="own_voice")] = None  # the alias is its name in the file
    order: Order | None = None


class Recorder:
    """A recorder writes one game into a folder as it is played. A full disk ends the recording, and not the game."""

    def __init__(self, folder: Path, start: Start, notify: Notify) -> None:
        """An earlier recording is never written over: later games go into numbered folders inside."""
        places = itertools.chain([folder], (folder / f"game-{number}" for number in itertools.count(2)))
        names = ("audio.wav", "game.json", "journal.jsonl", "verdicts.jsonl")
        self._notify, self._entries, self._files = notify, TypeAdapter(Entry), contextlib.ExitStack()
        self._blocks, self._referee_speaks, self._open = 0, False, True
        with self._disk():
            folder = next(place for place in places if not any((place / name).exists() for name in names))
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "game.json").write_bytes(TypeAdapter(Start).dump_json(start))
            raw, self._journal, self._verdicts = (
                self._files.enter_context((folder / name).open("wb", buffering=0)) for name in (names[0], *names[2:])
            )
            self._audio = self._files.enter_context(wave.open(raw, "wb"))  # noqa: SIM115 (it mends its header at each write)
            self._audio.setparams((1, 2, RATE, 0, "NONE", ""))

    def block(self, block: Sound, referee_speaks: bool) -> Sound:
        """The block as it is stored, which the referee must hear too if a replay is to agree."""
        samples = (block * FULL_SCALE).round().clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
        if referee_speaks != self._referee_speaks:
            self._referee_speaks = referee_speaks
            self._note(Entry(self._blocks, referee_speaks=referee_speaks))
        if self._open:
            with self._disk():
                self._audio.writeframes(samples.tobytes())
        self._blocks += 1
        return (samples / FULL_SCALE).astype(np.float32)

    def order(self, order: Order) -> None:
        self._note(Entry(self._blocks, order=order))

    def news(self, item: News, at: float) -> None:
        if self._open and (fields := as_json(item, at)):
            with self._disk():
                self._verdicts.write(json.dumps(fields, ensure_ascii=False).encode() + b"\n")
        if isinstance(item, Won):
            self.close()

    def close(self) -> None:
        self._open = False
        with contextlib.suppress(OSError):
            self._files.close()

    def _note(self, entry: Entry) -> None:
        if self._open:
            with self._disk():
                self._journal.write(self._entries.dump_json(entry, by_alias=True) + b"\n")

    @contextlib.contextmanager
    def _disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._notify(Message("The recording stops here ({cause}), but the game goes on.", cause=error.strerror))
            self.close()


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
