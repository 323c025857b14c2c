"""The family's games, wins, records, stars and recipes, by each player's id, and tonight's crowns."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum

from kakerlak.game.awards import feats
from kakerlak.game.game import Game
from kakerlak.game.ladder import Rule, missed_rules
from kakerlak.game.players import PlayerId
from kakerlak.game.scores import QUICKEST_READING_SECONDS, score
from kakerlak.storage.files import Notify, Store, locked

# An evening lasts until this hour of the next morning, so that midnight takes nobody's crowns.
MORNING_HOUR = 5

# With each game, the rules that a player has missed before count for this share of what they did. Guessed.
MISSES_KEPT = 0.5

# No joke or remark comes twice within this many evenings of play.
EVENINGS_TO_FORGET = 5


def this_evening() -> date:
    return (datetime.now() - timedelta(hours=MORNING_HOUR)).date()


class Record(StrEnum):
    """What a record can be held in."""

    QUICKEST = "quickest"  # the seconds to a right call
    LONGEST_STREAK = "longest-streak"  # right calls in a row
    BIGGEST_PILE = "biggest-pile"  # cards taken at once

    def best(self, *values: float) -> float:
        return min(values) if self == Record.QUICKEST else max(values)

    def counts(self, value: float) -> bool:
        """Versions 1 and 2 can hold a call that came before its card could be read."""
        return self != Record.QUICKEST or value >= QUICKEST_READING_SECONDS


@dataclass(frozen=True)
class Results:
    """One player's results over all the games that she has finished."""

    games: int = 0
    wins: int = 0
    bests: dict[Record, float] = field(default_factory=dict)
    games_alone: int = 0  # against the cockroach, and not among `games`
    wins_alone: int = 0
    stars: dict[Rule, int] = field(default_factory=dict)  # the most that she has got at each level
    misses: dict[Rule, float] = field(default_factory=dict)  # in her latest games, since she last passed that level
    recipes: int = 0  # the number of the hardest that she has helped to cook

    @property
    def records(self) -> dict[Record, float]:
        """Those of her bests that count."""
        return {record: value for record, value in self.bests.items() if record.counts(value)}

    def plus(self, other: "Results") -> "Results":
        bests = self.bests | {r: r.best(value, self.records.get(r, value)) for r, value in other.records.items()}
        return Results(
            self.games + other.games,
            self.wins + other.wins,
            bests,
            self.games_alone + other.games_alone,
            self.wins_alone + other.wins_alone,
            self.stars | {rule: max(count, self.stars.get(rule, 0)) for rule, count in other.stars.items()},
            other.misses | self.misses,
            max(self.recipes, other.recipes),
        )


@dataclass(frozen=True)
class Told:
    """The jokes and remarks that the family has heard lately. Nothing in it is about a player."""

    evening: date | None = None
    lately: dict[str, int] = field(default_factory=dict)  # each one's key, and how many evenings of play ago it came

    def on(self, evening: date) -> "Told":
        if evening == self.evening:
            return self
        return Told(evening, {key: ago + 1 for key, ago in self.lately.items() if ago + 1 < EVENINGS_TO_FORGET})


@dataclass(frozen=True)
class Records:
    """Everybody's results. The cockroach has none, but it can win crowns."""

    players: dict[PlayerId, Results] = field(default_factory=dict)
    evening: date | None = None  # of the last game; version 1 has neither this nor crowns
    crowns: dict[PlayerId, int] = field(default_factory=dict)  # the wins of that evening
    told: Told = field(default_factory=Told)

    def of(self, player: PlayerId) -> Results:
        return self.players.get(player, Results())

    def wins_tonight(self, player: PlayerId) -> int:
        return self.crowns.get(player, 0) if self.evening == this_evening() else 0

    def best(self, record: Record) -> float | None:
        """The family's record."""
        values = [results.records[record] for results in self.players.values() if record in results.records]
        return record.best(*values) if values else None

    def after(self, game: Game, evening: date | None = None) -> "Records":
        """With a finished game counted in. One that was played alone is counted apart, and gives no crown."""
        players, winners = dict(self.players), game.position.winners
        alone = sum(not player.computer for player in game.players) == 1
        for seat in game.position.seats:
            player = game.players[seat]
            if not player.computer:
                won, bests = int(seat in winners), _bests(game, seat)
                results = Results(bests=bests, games_alone=1, wins_alone=won) if alone else Results(1, won, bests)
                players[player.id] = self.of(player.id).plus(results)
        crowns = Counter(self.crowns if evening == self.evening else {})
        crowns.update(game.players[seat].id for seat in winners if not alone)
        return replace(self, players=players, evening=evening, crowns=dict(crowns))

    def with_misses_in(self, game: Game) -> "Records":
        records = self
        for seat, player in enumerate(game.players):
            results, missed = self.of(player.id), Counter(missed_rules(game, seat))
            misses = {rule: round(missed[rule] + MISSES_KEPT * results.misses.get(rule, 0), 1) for rule in Rule}
            if not player.computer and (missed or results.misses):
                records = records._with(player.id, replace(results, misses={r: n for r, n in misses.items() if n}))
        return records

    def with_stars(self, player: PlayerId, level: Rule, stars: int) -> "Records":
        """She has passed this level, so its rule is no longer one that she misses."""
        results = self.of(player).plus(Results(stars={level: stars}))
        return self._with(player, replace(results, misses={r: n for r, n in results.misses.items() if r != level}))

    def with_recipe(self, game: Game, number: int) -> "Records":
        cooks = {player.id: self.of(player.id).plus(Results(recipes=number)) for player in game.players}
        return replace(self, players=self.players | cooks)

    def with_told(self, quip: str | None, evening: date) -> "Records":
        told = self.told.on(evening)
        return replace(self, told=replace(told, lately=told.lately | {quip: 0}) if quip else told)

    def _with(self, player: PlayerId, results: Results) -> "Records":
        return replace(self, players=self.players | {player: results})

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
        return replace(self, players=players, crowns=dict(crowns)).without(guest)


NAME = "records"
STORE = Store(".", Records, version=3, backed_up=True)


def load(notify: Notify) -> Records:
    return STORE.load(NAME, notify) or Records()


def change(change: Callable[[Records], Records], notify: Notify) -> Records:
    """Raises where the records cannot be read or written, and leaves them as they were."""
    with locked():
        before = STORE.read(STORE.path(NAME), notify) or Records()
        if (after := change(before)) != before:
            STORE.save(NAME, after)
    return after


def _bests(game: Game, seat: int) -> dict[Record, float]:
    own = score(game, seat)
    values = {
        Record.QUICKEST: own.quickest_seconds,
        Record.LONGEST_STREAK: own.longest_streak,
        Record.BIGGEST_PILE: feats(game, seat).biggest_pile,
    }
    return {record: value for record, value in values.items() if value}
