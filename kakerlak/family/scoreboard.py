"""The family's records and tonight's crowns, for as long as the program runs."""

import threading
from collections.abc import Callable
from functools import reduce

from kakerlak.errors import KakerlakError
from kakerlak.game.game import Game
from kakerlak.storage import records
from kakerlak.storage.files import Notify
from kakerlak.storage.records import Record, Records

Change = Callable[[Records], Records]


class Scoreboard:
    """A change that cannot be stored now shows all the same, and is stored with the next one or at the end."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._busy = threading.RLock()
        self._unsaved: list[Change] = []
        self.records = records.load(notify)
        self.broken: dict[Record, int] = {}  # by the last game, each with the seat that did it

    def count_in(self, game: Game) -> None:
        evening = records.this_evening()
        with self._busy:
            self.save()
            self.broken = self.records.broken_in(game)
            self.change(lambda before: before.after(game, evening))

    def change(self, change: Change) -> None:
        with self._busy:
            self.records = change(self.records)
            self._unsaved.append(change)
            self.save()

    def save(self) -> None:
        """It also takes up what another copy of the program has counted."""
        with self._busy:
            try:
                self.records = records.change(self._with_unsaved, self._notify)
                self._unsaved.clear()
            except KakerlakError as error:
                if self._unsaved:
                    self._notify(error.message)

    def _with_unsaved(self, stored: Records) -> Records:
        return reduce(lambda so_far, change: change(so_far), self._unsaved, stored)
