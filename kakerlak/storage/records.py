"""The family's games, wins and records, by each player's id, and tonight's crowns."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum

from kakerlak.game.awards import feats
from kakerlak.game.game import Game
from kakerlak.game.players import PlayerId
from kakerlak.game.scores import score
from kakerlak.storage.files import Notify, Store, locked

# An evening lasts until this hour of the next morning, so that midnight takes nobody's crowns.
MORNING_HOUR = 5


def this_evening() -> date:
    return (datetime.now() - timedelta(hours=MORNING_HOUR)).date()


class Record(StrEnum):
    """What a record can be held in."""

    QUICKEST = "quickest"  # the seconds to a right call
    LONGEST_STREAK = "longest-streak"  # right calls in a row
    BIGGEST_PILE = "biggest-pile"  # cards taken at once

    def best(self, *values: float) -> float:
        return min(values) if self == Record.QUICKEST else max(values)


@dataclass(frozen=True)
class Results:
    """One player's results over all the games that she has finished."""

    games: int = 0
    wins: int = 0
    bests: dict[Record, float] = field(default_factory=dict)

    def plus(self, other: "Results") -> "Results":
        bests = self.bests | {r: r.best(value, self.bests.get(r, value)) for r, value in other.bests.items()}
        return Results(self.games + other.games, self.wins + other.wins, bests)


@dataclass(frozen=True)
class Records:
    """Everybody's results. The cockroach has none, but it can win crowns."""

    players: dict[PlayerId, Results] = field(default_factory=dict)
    evening: date | None = None  # of the last game; version 1 has neither this nor crowns
    crowns: dict[PlayerId, int] = field(default_factory=dict)  # the wins of that evening

    def of(self, player: PlayerId) -> Results:
        return self.players.get(player, Results())

    def wins_tonight(self, player: PlayerId) -> int:
        return self.crowns.get(player, 0) if self.evening == this_evening() else 0

    def best(self, record: Record) -> float | None:
        """The family's record."""
        values = [results.bests[record] for results in self.players.values() if record in results.bests]
        return record.best(*values) if values else None

    def after(self, game: Game, evening: date | None = None) -> "Records":
        """With a finished game counted in."""
        players, winners = dict(self.players), game.position.winners
        for seat in game.position.seats:
            player = game.players[seat]
            if not player.computer:
                players[player.id] = self.of(player.id).plus(Results(1, int(seat in winners), _bests(game, seat)))
        crowns = Counter(self.crowns if evening == self.evening else {})
        crowns.update(game.players[seat].id for seat in winners)
        return Records(players, evening, dict(crowns))

    def broken_in(self, game: Game) -> dict[Record, int]:
        """The family's records that a game, which is not counted in yet, has beaten, and the seat that did it."""
        after, broken = self.after(game), {}
        for record in Record:
            if self.best(record) not in (None, after.best(record)):
                for seat in game.position.seats:
                    if after.of(game.players[seat].id).bests.get(record) == after.best(record):
                        broken[record] = seat
        return broken

    def without(self, player: PlayerId) -> "Records":
        players = {each: results for each, results in self.players.items() if each != player}
        return replace(self, players=players, crowns={each: n for each, n in self.crowns.items() if each != player})

    def handed_over(self, guest: PlayerId, member: PlayerId) -> "Records":
        """With a guest's results counted as those of a member, who has turned out to be the same person."""
        if guest not in self.players:
            return self
        players = self.players | {member: self.of(member).plus(self.of(guest))}
        crowns = Counter(self.crowns) + Counter({member: self.crowns.get(guest, 0)})
        return Records(players, self.evening, dict(crowns)).without(guest)


_NAME = "records"
_STORE = Store(".", Records, version=2)


def load(notify: Notify) -> Records:
    return _STORE.load(_NAME, notify) or Records()


def change(change: Callable[[Records], Records], notify: Notify) -> Records:
    """Raises where the records cannot be read or written, and leaves them as they were."""
    with locked():
        before = _STORE.read(_STORE.path(_NAME), notify) or Records()
        if (after := change(before)) != before:
            _STORE.save(_NAME, after)
    return after


def _bests(game: Game, seat: int) -> dict[Record, float]:
    own = score(game, seat)
    values = {
        Record.QUICKEST: own.quickest_seconds,
        Record.LONGEST_STREAK: own.longest_streak,
        Record.BIGGEST_PILE: feats(game, seat).biggest_pile,
    }
    return {record: value for record, value in values.items() if value}
