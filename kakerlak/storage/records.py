"""The family's games, wins and records, by each player's name."""

import contextlib
from dataclasses import dataclass, field
from enum import StrEnum

from kakerlak.errors import KakerlakError
from kakerlak.game import names
from kakerlak.game.awards import feats
from kakerlak.game.game import Game
from kakerlak.game.scores import score
from kakerlak.storage.files import Notify, Store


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


@dataclass(frozen=True)
class Records:
    """Everybody's results, under the key of each name. The cockroach has none."""

    players: dict[str, Results] = field(default_factory=dict)

    def of(self, name: str) -> Results:
        return self.players.get(names.key(name), Results())

    def best(self, record: Record) -> float | None:
        """The family's record."""
        values = [results.bests[record] for results in self.players.values() if record in results.bests]
        return record.best(*values) if values else None

    def after(self, game: Game) -> "Records":
        """With a finished game counted in."""
        players = dict(self.players)
        for seat in game.position.seats:
            player = game.players[seat]
            if player.computer:
                continue
            before = self.of(player.name)
            bests = dict(before.bests)
            for record, value in _bests(game, seat).items():
                bests[record] = record.best(value, bests.get(record, value))
            wins = before.wins + 1 if seat in game.position.winners else before.wins
            players[names.key(player.name)] = Results(before.games + 1, wins, bests)
        return Records(players)

    def broken_in(self, game: Game) -> dict[Record, int]:
        """The family's records that a game, which is not counted in yet, has beaten, and the seat that did it."""
        after, broken = self.after(game), {}
        for record in Record:
            if self.best(record) not in (None, after.best(record)):
                for seat in game.position.seats:
                    if after.of(game.players[seat].name).bests.get(record) == after.best(record):
                        broken[record] = seat
        return broken

    def without(self, name: str) -> "Records":
        return Records({key: results for key, results in self.players.items() if key != names.key(name)})


_STORE = Store(".", Records, version=1)


def load(notify: Notify) -> Records:
    return _STORE.load("records", notify) or Records()


def save(records: Records) -> None:
    """Where records cannot be saved, the game does without."""
    with contextlib.suppress(KakerlakError):
        _STORE.save("records", records)


def _bests(game: Game, seat: int) -> dict[Record, float]:
    own = score(game, seat)
    values = {
        Record.QUICKEST: own.quickest_seconds,
        Record.LONGEST_STREAK: own.longest_streak,
        Record.BIGGEST_PILE: feats(game, seat).biggest_pile,
    }
    return {record: value for record, value in values.items() if value}
