"""A game's sound and keys, kept on request, so that a mishearing can be reported and played back."""

import contextlib
import itertools
import json
import wave
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field, TypeAdapter

from kakerlak.audio.sound import RATE, Sound
from kakerlak.errors import Message
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning.learner import Learner
from kakerlak.hearing.takes import Takes
from kakerlak.recordings.report import as_json
from kakerlak.referee.messages import News, Order, Won
from kakerlak.storage.files import Later, Notify, at_once
from kakerlak.storage.games import SavedGame
from kakerlak.storage.rooms import Room
from kakerlak.storage.voices import StoredVoice, filed, takes_of

# Versions 1 and 2 also have the players' names and ages, the room's talk, and takes that the game did not use.
# Version 3 has a saved game of version 2.
VERSION = 4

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
    voices: tuple[StoredVoice, ...] = ()
    version: int = VERSION

    def learner(self, hearing: Hearing) -> Learner:
        """One that has begun this game, with its voices."""
        learner = Learner(takes_of(self.voices))
        learner.begin(self.saved.game.players, hearing.words)
        return learner

    def for_recording(self, takes: Takes) -> "Start":
        """With the takes that are in use, and with no name or age. Each player goes by the number of her seat."""
        game, seats = self.saved.game, [str(seat) for seat, _ in enumerate(self.saved.game.players, 1)]
        seated = list(zip(seats, game.players, strict=True))
        players = tuple(replace(player, name=seat, id=seat, age=None) for seat, player in seated)
        voices = tuple(StoredVoice.of(seat, seat, map(filed, takes.of(player.id))) for seat, player in seated)
        room = self.room and replace(self.room, name="", microphone=None, made_at=0)
        return Start(replace(self.saved, game=replace(game, players=players)), self.auto, room, voices)


@dataclass(frozen=True)
class Entry:
    """An entry of the journal says what happened after so many blocks of 20 ms."""

    blocks: int
    referee_speaks: Annotated[bool | None, Field(alias="own_voice")] = None  # The alias is its name in the file.
    order: Order | None = None


class Recorder:
    """A recorder writes one game into a folder as it is played. A full disk ends the recording, and not the game."""

    def __init__(self, folder: Path, start: Start, notify: Notify, later: Later = at_once) -> None:
        """An earlier recording is never written over: later games go into numbered folders inside."""
        places = itertools.chain([folder], (folder / f"game-{number}" for number in itertools.count(2)))
        names = ("audio.wav", "game.json", "journal.jsonl", "verdicts.jsonl")
        self._notify, self._entries, self._files = notify, TypeAdapter(Entry), contextlib.ExitStack()
        self._blocks, self._referee_speaks, self._open = 0, False, True
        self._later = later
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
        self._write(lambda: self._audio.writeframes(samples.tobytes()))
        self._blocks += 1
        return (samples / FULL_SCALE).astype(np.float32)

    def order(self, order: Order) -> None:
        self._note(Entry(self._blocks, order=order))

    def news(self, item: News, at: float) -> None:
        if fields := as_json(item, at):
            self._write(lambda: self._verdicts.write(json.dumps(fields, ensure_ascii=False).encode() + b"\n"))
        if isinstance(item, Won):
            self.close()

    def close(self) -> None:
        self._later(self._close)

    def _close(self) -> None:
        self._open = False
        with contextlib.suppress(OSError):
            self._files.close()

    def _note(self, entry: Entry) -> None:
        self._write(lambda: self._journal.write(self._entries.dump_json(entry, by_alias=True) + b"\n"))

    def _write(self, write: Callable[[], object]) -> None:
        def job() -> None:
            if self._open:
                with self._disk():
                    write()

        self._later(job)

    @contextlib.contextmanager
    def _disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._notify(Message("The recording stops here ({cause}), but the game goes on.", cause=error.strerror))
            self._close()
