"""A game's sound and keys, kept on request, so that a mishearing can be reported and played back."""

import contextlib
import itertools
import json
import wave
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from kakerlak.app.audio_thread import Activity
from kakerlak.app.report import as_json
from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import RATE, Sound
from kakerlak.errors import KakerlakError, Message
from kakerlak.referee.messages import News, Order, Won
from kakerlak.storage.files import NewerFileError, Notify
from kakerlak.storage.games import SavedGame
from kakerlak.storage.takes import EnrolledVoice, Room

# Version 2 has a referee that keeps another tempo, and a few more orders. `Version1Referee` replays version 1.
VERSION = 2

# The sound is stored as 16-bit samples.
FULL_SCALE = 32768


@dataclass(frozen=True)
class Start:
    """This is all that the verdicts depend on, besides the sound, the keys and the model."""

    saved: SavedGame
    auto: bool
    room: Room | None
    voices: tuple[EnrolledVoice, ...]
    version: int = VERSION


@dataclass(frozen=True)
class Entry:
    """An entry of the journal says what happened after so many blocks of 20 ms."""

    blocks: int
    own_voice: bool | None = None
    order: Order | None = None


class Recorder:
    """A recorder writes one game into a folder as it is played. A full disk ends the recording, and not the game."""

    def __init__(self, folder: Path, start: Start, notify: Notify) -> None:
        """An earlier recording is never written over: later games go into numbered folders inside."""
        places = itertools.chain([folder], (folder / f"game-{number}" for number in itertools.count(2)))
        names = ("audio.wav", "game.json", "journal.jsonl", "verdicts.jsonl")
        folder = next(place for place in places if not any((place / name).exists() for name in names))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "game.json").write_bytes(TypeAdapter(Start).dump_json(start))
        self._files = contextlib.ExitStack()
        raw, self._journal, self._verdicts = (
            self._files.enter_context((folder / name).open("wb", buffering=0)) for name in (names[0], *names[2:])
        )
        self._audio = self._files.enter_context(wave.open(raw, "wb"))  # noqa: SIM115 (it mends its header at each write)
        self._audio.setparams((1, 2, RATE, 0, "NONE", ""))
        self._notify, self._entries = notify, TypeAdapter(Entry)
        self._blocks, self._own_voice, self._open = 0, False, True

    def block(self, block: Sound, own_voice: bool) -> Sound:
        """The block as it is stored, which the referee must hear too if a replay is to agree."""
        samples = (block * FULL_SCALE).round().clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
        if own_voice != self._own_voice:
            self._own_voice = own_voice
            self._note(Entry(self._blocks, own_voice=own_voice))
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
                self._journal.write(self._entries.dump_json(entry) + b"\n")

    @contextlib.contextmanager
    def _disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._notify(Message("The recording stops here ({cause}), but the game goes on.", cause=error.strerror))
            self.close()


def opened(folder: Path) -> tuple[Start, list[Entry]]:
    try:
        content = json.loads((folder / "game.json").read_bytes())
        if content["version"] > VERSION:
            raise NewerFileError(folder)
        lines = (folder / "journal.jsonl").read_bytes().splitlines()
        return TypeAdapter(Start).validate_python(content), list(map(TypeAdapter(Entry).validate_json, lines))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise KakerlakError(
            "{folder} holds no whole recording: name a folder made by `listen --record`.", folder=folder
        ) from error


def replay(folder: Path, journal: list[Entry], game: Activity) -> None:
    """Gives the game the recorded sound and keys, each at its place on the clock."""
    own_voice = False
    due = {blocks: list(entries) for blocks, entries in itertools.groupby(journal, lambda entry: entry.blocks)}
    for number, block in enumerate(itertools.chain(file_blocks(folder / "audio.wav"), [None])):
        for entry in due.get(number, ()):
            if entry.order:
                game.obey(entry.order)
            else:
                own_voice = bool(entry.own_voice)
        if block is not None:
            game.feed(block, own_voice)
