"""Each player's takes on disk, and the marks by which one copy of the program tells the others to forget."""

import hashlib
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from kakerlak import paths
from kakerlak.errors import KakerlakError
from kakerlak.game.players import PlayerId, name_key
from kakerlak.hearing.takes import Entry, Origin, Takes
from kakerlak.storage.files import Store, delete, unwritable
from kakerlak.storage.takes import StoredTake

# This stands in a mark for all that games have taught of everyone. No player has this id.
ALL_LEARNT: PlayerId = "ALL LEARNT"

# A stored take with its word and origin.
Filed = tuple[str, Origin, StoredTake]


@dataclass(frozen=True)
class Voice:
    """A player's takes by word, the oldest first."""

    name: str  # as she was called when the file was written
    takes: Mapping[str, tuple[StoredTake, ...]]  # from enrolment
    learnt: Mapping[str, tuple[StoredTake, ...]] = field(default_factory=dict)  # from games; version 1 has none
    id: PlayerId = ""  # Versions 1 and 2 have none, and were filed under the key of the name.

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or name_key(self.name))

    @classmethod
    def of(cls, player: PlayerId, name: str, filed: Iterable[Filed]) -> "Voice":
        """The word that was used last comes last."""
        enrolled: dict[str, tuple[StoredTake, ...]] = {}
        learnt: dict[str, tuple[StoredTake, ...]] = {}
        for word, origin, take in filed:
            takes = enrolled if origin == Origin.ENROLLED else learnt
            takes[word] = (*takes.pop(word, ()), take)
        return cls(name, enrolled, learnt, player)

    @property
    def filed(self) -> list[Filed]:
        enrolled = [(word, Origin.ENROLLED, take) for word, takes in self.takes.items() for take in takes]
        learnt = [(word, take) for word, takes in self.learnt.items() for take in takes]
        return enrolled + [(word, Origin.RULED if take.ruled else Origin.HEARD, take) for word, take in learnt]

    @property
    def counts(self) -> dict[str, int]:
        words = (*self.takes, *self.learnt)
        return {word: len(self.takes.get(word, ())) + len(self.learnt.get(word, ())) for word in words}


VOICES = Store("voices", Voice, version=3)


def filed(entry: Entry) -> Filed:
    return entry.word, entry.origin, StoredTake.of(entry.take, entry.origin == Origin.RULED)


def opened(player: PlayerId, stored: Filed) -> Entry:
    word, origin, take = stored
    return Entry(player, word, take.take(), origin)


def takes_of(voices: Sequence[Voice]) -> Takes:
    return Takes(tuple(opened(voice.id, each) for voice in voices for each in voice.filed))


def marks() -> set[str]:
    """A mark that a running game has not seen before tells it to forget what it holds in memory."""
    return {path.name for path in (paths.home() / "forgotten").glob("*")}


def is_marked(player: PlayerId, among: Iterable[str]) -> bool:
    return any(name.startswith(_mark_of(player)) for name in among)


def mark(player: PlayerId) -> None:
    """A mark is an empty file, so it needs no room on the disk, and never has to be read."""
    folder = paths.home() / "forgotten"
    earlier = list(folder.glob(f"{_mark_of(player)}*"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{_mark_of(player)}{uuid.uuid4().hex[:8]}").touch()
    except OSError as error:
        raise KakerlakError(unwritable(folder, error)) from error
    delete(*earlier)


def _mark_of(player: PlayerId) -> str:
    return hashlib.sha256(player.encode()).hexdigest()[:10] + "-"
