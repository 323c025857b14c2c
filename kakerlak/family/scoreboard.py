"""The family's records and tonight's crowns, for as long as the program runs."""

import threading
from collections.abc import Callable
from functools import partial, reduce

from kakerlak.errors import KakerlakError
from kakerlak.game.game import Game
from kakerlak.referee.messages import Cooked, LessonEnded, News, Won
from kakerlak.storage import records
from kakerlak.storage.files import Later, Notify, at_once
from kakerlak.storage.records import Record, Records

Change = Callable[[Records], Records]


class Scoreboard:
    """A change that cannot be stored now shows all the same, and is stored with the next one or at the end."""

    def __init__(self, notify: Notify, later: Later = at_once) -> None:
        self._notify, self._later = notify, later
        self._saving = threading.RLock()
        self._changing = threading.RLock()  # never held while a file is read or written
        self._unsaved: list[Change] = []
        self.records = records.load(notify)
        self.broken: dict[Record, int] = {}  # by the last game, each with the seat that did it

    def count_in(self, game: Game) -> None:
        evening = records.this_evening()
        self.broken = self.records.broken_in(game)
        self.change(lambda before: before.after(game, evening))

    def note_progress(self, item: News, _at: float) -> None:
        """Follows the news for stars, recipes, and the rules that each player misses."""
        match item:
            case LessonEnded(progress) if progress.level and progress.stars:
                self.change(
                    partial(Records.with_stars, player=progress.pupil.id, level=progress.level, stars=progress.stars)
                )
            case Won(game) | Cooked(game):
                self.change(partial(Records.with_misses_in, game=game))
        if isinstance(item, Cooked) and item.pot.full:
            self.change(partial(Records.with_recipe, game=item.game, number=item.pot.recipe.number))

    def change(self, change: Change) -> None:
        with self._changing:
            self.records = change(self.records)
            self._unsaved.append(change)
        self._later(self.save)

    def save(self) -> None:
        """It also takes up what another copy of the program has counted."""
        try:
            self.save_or_raise()
        except KakerlakError as error:
            if self._unsaved:
                self._notify(error.message)

    def save_or_raise(self) -> None:
        with self._saving:
            changes = list(self._unsaved)
            stored = records.change(partial(_after, changes), self._notify)
            with self._changing:
                del self._unsaved[: len(changes)]
                self.records = _after(self._unsaved, stored)


def _after(changes: list[Change], stored: Records) -> Records:
    return reduce(lambda so_far, change: change(so_far), changes, stored)
