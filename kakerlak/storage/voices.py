"""Each player's takes on disk."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from kakerlak.game.players import PlayerId, name_key
from kakerlak.hearing.takes import Entry, Origin, Takes
from kakerlak.storage.files import Store
from kakerlak.storage.takes import StoredTake

# A stored take with its word and origin.
Filed = tuple[str, Origin, StoredTake]


@dataclass(frozen=True)
class StoredVoice:
    """A player's takes by word, the oldest first."""

    name: str  # as she was called when the file was written
    takes: Mapping[str, tuple[StoredTake, ...]]  # from enrolment
    learnt: Mapping[str, tuple[StoredTake, ...]] = field(default_factory=dict)  # from games; version 1 has none
    id: PlayerId = ""  # Versions 1 and 2 have none, and were filed under the key of the name.

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or name_key(self.name))

    @classmethod
    def of(cls, player: PlayerId, name: str, filed: Iterable[Filed]) -> "StoredVoice":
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


VOICES = Store("voices", StoredVoice, version=3)


def filed(entry: Entry) -> Filed:
    return entry.word, entry.origin, StoredTake.of(entry.take, entry.origin == Origin.RULED)


def opened(player: PlayerId, stored: Filed) -> Entry:
    word, origin, take = stored
    return Entry(player, word, take.take(), origin)


def takes_of(voices: Sequence[StoredVoice]) -> Takes:
    return Takes(tuple(opened(voice.id, each) for voice in voices for each in voice.filed))
