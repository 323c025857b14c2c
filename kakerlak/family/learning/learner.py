"""Learns each player's calls from the turns of a game, and unlearns a turn that is taken back."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from kakerlak.family.learning.samples import is_plainly
from kakerlak.game.cards import VEGETABLES, Call, Name
from kakerlak.game.players import Player, PlayerId
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.takes import Entry, Known, Origin, Takes
from kakerlak.referee.messages import Judged, News, Practised, Settled, TakenBack

# The referee does not learn by itself from a sound that is this probably another call than the one that was due.
ANOTHER_CALL = 0.5
# The limit is higher for a sound that it lets through after two doubts, which may be a word that it always mistakes.
SURELY_ANOTHER_CALL = 0.97
# Nor does it learn from a voice that is this much likelier to be another player's.
DOUBTFUL_VOICE = 0.1
# Examples are kept by turn for this long, so that they can be unlearnt. No key takes back as many turns.
OPEN_TURNS = 12


@dataclass(frozen=True)
class Example:
    """What one turn taught."""

    known: Known
    origin: Origin = Origin.HEARD


def _prominent(sounds: Sequence[Heard]) -> Sequence[Heard]:
    return [each for each in sounds if each.prominent] or sounds


def only_sound(sounds: Sequence[Heard]) -> Heard | None:
    """The one sound of a turn that can have been the call, if there is just one. She may have repeated it."""
    if not sounds:
        return None
    first, *later = _prominent(sounds)
    return first if all(sound.repeats(first) for sound in later) else None


def label(sound: Heard, right_calls: Collection[Call]) -> Call | None:
    """Which right call the sound was. A lie is known only where its word was sure, and a second name is no example."""
    if sound.heard in VEGETABLES and sound.name != Name.PLAIN:
        return None
    return next((call for call in right_calls if len(right_calls) == 1 or (sound.sure and sound.heard == call)), None)


def example_of(judged: Judged) -> Example | None:
    """Only a right call teaches anything: a wrong one may have been someone else's."""
    if judged.verdict.ruling != Ruling.RIGHT or judged.game.player.computer:
        return None
    sound = only_sound(judged.sounds)
    call = sound and label(sound, judged.game.accepted)
    if not (sound and call and sound.take and _is_trusted(judged, sound, call)):
        return None
    ruled = judged.by_table and (not judged.by_default or len(_prominent(judged.sounds)) > 1)
    return _example(judged.game.player.id, call, sound, Origin.RULED if ruled else Origin.HEARD)


def _example(player: PlayerId, call: Call, sound: Heard, origin: Origin) -> Example:
    assert sound.take
    return Example(Known(player, call, sound.take), origin if is_plainly(call, sound) else Origin.UNCLEAR)


def _is_trusted(judged: Judged, sound: Heard, call: Call) -> bool:
    """A call that hearing does not know has the most to teach, so the sound need only be like no other call."""
    if judged.by_table and not judged.by_default:
        return True
    limit = SURELY_ANOTHER_CALL if judged.by_default else ANOTHER_CALL
    is_another_call = any(sound.probabilities[other] >= limit for other in Call if other != call)
    return sound.prominent and sound.own_voice >= DOUBTFUL_VOICE and not is_another_call


@dataclass(frozen=True)
class _Change:
    """What one example did to the takes."""

    added: Entry
    dropped: tuple[Entry, ...]


class Learner:
    """Owns a family's takes, and changes them as the referee's news comes in, one game after another."""

    def __init__(self, takes: Takes | None = None) -> None:
        self.takes = takes or Takes()  # Any thread may read it.
        self._players: frozenset[PlayerId] = frozenset()  # those whom the present game teaches it of
        self._words: dict[Call, str] = {}
        self._changes: dict[int, _Change] = {}  # by turn

    @property
    def at_table(self) -> Takes:
        return self.takes.at_table(self._players, self._words.values())

    def begin(self, players: Iterable[Player], words: Mapping[str, Call]) -> None:
        """A game begins, and the turns of the last one can no longer be unlearnt."""
        self._players = frozenset(player.id for player in players)
        self._words, self._changes = {call: word for word, call in words.items()}, {}

    def follow(self, news: News) -> None:
        match news:
            case Settled(judged):
                self.revise(judged.turn, example_of(judged))
            case TakenBack(game):
                self.revise(game.position.turn, None)
            case Practised(player, call, sound) if sound.take:
                self.learn(_example(player, call, sound, Origin.RULED))

    def learn(self, example: Example) -> None:
        """A take from the cooking school. No turn that is taken back unlearns it, and it is kept as a game's are."""
        if example.known.player in self._players:
            self.takes = self.takes.adding(self._entry(example))

    def _entry(self, example: Example) -> Entry:
        return Entry(example.known.player, self._words[example.known.call], example.known.take, example.origin)

    def revise(self, turn: int, example: Example | None) -> None:
        """This turn has a new verdict, or none, and no later turn stands."""
        takes = self.takes
        for number, change in reversed(self._changes.items()):
            if number >= turn:
                takes = takes.without([change.added]).restoring(change.dropped)
        self._changes = {number: each for number, each in self._changes.items() if 0 < turn - number <= OPEN_TURNS}
        if example and example.known.player in self._players:
            entry, before = self._entry(example), takes
            takes = takes.adding(entry)
            self._changes[turn] = _Change(entry, before.without(takes.entries).entries)
        self.takes = takes

    def drop(self, player: PlayerId) -> None:
        """Her takes go for good, and the rest of this game teaches nothing of her."""
        self.takes = self.takes.forgetting(player)
        self._players -= {player}
        self._changes = {turn: each for turn, each in self._changes.items() if each.added.player != player}

    def restore_nothing(self) -> None:
        """No take that has been pushed out so far comes back when a turn is unlearnt."""
        self._changes = {turn: replace(each, dropped=()) for turn, each in self._changes.items()}
