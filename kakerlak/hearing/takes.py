"""All the takes that a family has, as one value, and the one rule for adding, dropping and forgetting them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from kakerlak.game.cards import Call
from kakerlak.game.players import PlayerId
from kakerlak.hearing.take import Take

# A player keeps the latest so many takes of each word from her games, which bounds memory and time. Guessed.
MOST_LEARNT = 6
# She keeps this many from games in all, so that ever new house words do not make her file grow. Guessed.
MOST_LEARNT_IN_ALL = 180
# She keeps this many takes of each word from enrolment. Guessed.
MOST_ENROLLED = 10
# With this many takes of each call, the referee knows a player about as well as it ever will. Guessed.
FAMILIAR_TAKES = 3
# The room's own takes go by this id, which no player has.
ROOM: PlayerId = ""


class Origin(Enum):
    """Who says which word a take is."""

    ENROLLED = auto()  # It was made on request.
    RULED = auto()  # The table accepted it in a game.
    HEARD = auto()  # The referee accepted it in a game.
    UNCLEAR = auto()  # It passed for the call, but may be talk. It is never stored.


@dataclass(frozen=True, eq=False)
class Entry:
    """A take that is kept. It is filed by the word that was said, so house words and languages keep their own."""

    player: PlayerId
    word: str
    take: Take
    origin: Origin

    @property
    def learnt(self) -> bool:
        return self.origin != Origin.ENROLLED


@dataclass(frozen=True, eq=False)
class Known:
    """A take that is in use: its maker is at the table, and its word is a call of this game."""

    player: PlayerId
    call: Call
    take: Take


@dataclass(frozen=True)
class Takes:
    """A family's takes, the oldest first. Every change gives a new value, with the same `Take` objects in it."""

    entries: tuple[Entry, ...] = ()
    room: tuple[Take, ...] = ()  # the slurps that the room was calibrated with

    def adding(self, *entries: Entry) -> "Takes":
        """A learnt take pushes out her oldest learnt one, of that word or else of any.

        Nothing pushes out an enrolled take, and an unclear take pushes out only its like.
        """
        kept: list[Entry] = []
        newer: defaultdict[PlayerId, Counter[str]] = defaultdict(Counter)
        newer_clear: defaultdict[PlayerId, Counter[str]] = defaultdict(Counter)
        for entry in reversed((*self.entries, *entries)):
            if entry.learnt:
                is_clear = entry.origin != Origin.UNCLEAR
                words = (newer_clear if is_clear else newer)[entry.player]
                if words[entry.word] >= MOST_LEARNT or words.total() >= MOST_LEARNT_IN_ALL:
                    continue
                newer[entry.player][entry.word] += 1
                newer_clear[entry.player][entry.word] += is_clear
            kept.append(entry)
        return replace(self, entries=tuple(reversed(kept)))

    def enrolling(self, player: PlayerId, takes: Mapping[str, Sequence[Take]]) -> "Takes":
        """Where she has too many enrolled takes of a word, those that stand out least from the background go."""
        added = self.adding(*(Entry(player, word, take, Origin.ENROLLED) for word in takes for take in takes[word]))
        enrolled = [entry for entry in added.of(player) if not entry.learnt]
        enrolled.sort(key=lambda entry: -entry.take.above_background_db)
        return added.without([e for word in takes for e in [e for e in enrolled if e.word == word][MOST_ENROLLED:]])

    def restoring(self, entries: Collection[Entry]) -> "Takes":
        """With entries that were pushed out put back as the oldest, as far as there is room for them."""
        return replace(self, entries=tuple(entries)).adding(*self.entries)

    def without(self, entries: Collection[Entry]) -> "Takes":
        gone = set(entries)
        return replace(self, entries=tuple(entry for entry in self.entries if entry not in gone))

    def forgetting(self, player: PlayerId) -> "Takes":
        return self.without(self.of(player))

    def of(self, player: PlayerId) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.player == player)

    @cached_property
    def players(self) -> tuple[PlayerId, ...]:
        return tuple(dict.fromkeys(entry.player for entry in self.entries))

    def at_table(self, players: Collection[PlayerId], words: Collection[str]) -> "Takes":
        """Only those that a game of these players, with these words, can use."""
        return replace(self, entries=tuple(e for e in self.entries if e.player in players and e.word in words))

    def in_use(self, words: Mapping[str, Call]) -> tuple[Known, ...]:
        """What hearing compares a sound with: everyone's takes of these words, and then the room's slurps."""
        own = (Known(e.player, words[e.word], e.take) for e in self.entries if e.word in words)
        return (*own, *(Known(ROOM, Call.SLURP, take) for take in self.room))

    def familiarity(self, player: PlayerId, words: Collection[str] = ()) -> float:
        """How well a player is known, from 0 to 1, by these words or else by the six of hers that are known best."""
        counts = self._counts.get(player, Counter())
        known = [counts[word] for word in words] or sorted(counts.values(), reverse=True)[: len(Call)]
        return sum(min(count, FAMILIAR_TAKES) for count in known) / (len(Call) * FAMILIAR_TAKES)

    @cached_property
    def _counts(self) -> dict[PlayerId, Counter[str]]:
        return {player: Counter(entry.word for entry in self.of(player)) for player in self.players}
