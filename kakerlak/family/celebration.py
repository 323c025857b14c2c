"""Counts a game in when it has ended, and gathers what the referee tells of it."""

import random
from functools import partial

from kakerlak.family.scoreboard import Scoreboard
from kakerlak.game.game import Game
from kakerlak.game.recipes import Pot
from kakerlak.narration import quips
from kakerlak.narration.moments import Finale, Moments
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Cooked, News, Won
from kakerlak.storage.records import Record, Records, this_evening


class Celebration:
    """Follows one game or recipe. Any thread may read `finale`, which is empty until the end."""

    def __init__(self, scoreboard: Scoreboard, phrases: Phrases) -> None:
        self.finale = Finale()
        self._scoreboard, self._phrases, self._moments = scoreboard, phrases, Moments()

    def __call__(self, item: News, _at: float) -> None:
        moments = self._moments
        moments.follow(item)
        match item:
            case Won(game):
                self._scoreboard.count_in(game)
                records = tuple(self._record(game, *broken) for broken in self._scoreboard.broken.items())
                self.finale = Finale(records, moments.slurp, moments.fault, self._quip(game, None))
            case Cooked(game, pot):
                self.finale = Finale((), moments.slurp, moments.fault, self._quip(game, pot))

    def _record(self, game: Game, record: Record, seat: int) -> str:
        _, name, value = self._phrases, game.players[seat].name, self._scoreboard.records.best(record) or 0
        if record == Record.QUICKEST:
            return _("A new record! {name} has made the quickest call ever.", name=name)
        if record == Record.LONGEST_STREAK:
            return _("A new record! {name} got {count} right in a row.", name=name, count=round(value))
        return _("A new record! {name} took {count} cards at once.", name=name, count=round(value))

    def _quip(self, game: Game, pot: Pot | None) -> str:
        """A remark goes before a joke. Once all have been told lately there is none, since none may come twice."""
        evening, jokes = this_evening(), list(quips.jokes(self._phrases).items())
        random.Random(game.seed).shuffle(jokes)
        told = self._scoreboard.records.told.on(evening)
        candidates = [*quips.remarks(self._phrases, game, pot).items(), *jokes]
        key, text = next((each for each in candidates if each[0] not in told.lately), (None, ""))
        self._scoreboard.change(partial(Records.with_told, quip=key, evening=evening))
        return text
