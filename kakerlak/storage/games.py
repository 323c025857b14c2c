"""Games that are not over yet."""

import contextlib
import uuid
from dataclasses import dataclass, field

from kakerlak.errors import KakerlakError
from kakerlak.game.game import Game
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS
from kakerlak.storage.files import Notify, Store


@dataclass(frozen=True)
class SavedGame:
    game: Game
    language: str
    house_words: tuple[str, ...] = ()
    cards: int | None = None  # each, as asked for: a rematch deals as many
    id: str = field(default_factory=lambda: uuid.uuid4().hex[:12])

    def __post_init__(self) -> None:
        try:
            whole = FEWEST_PLAYERS <= len(self.game.players) == len(self.game.hands) <= MOST_PLAYERS
            if not (whole and (self.game.position.winners or self.game.position.card)):
                raise ValueError("not a deal")
        except IndexError as error:
            raise ValueError("the log does not fit the deal") from error


GAMES = Store("games", SavedGame, version=1)


def unfinished(notify: Notify) -> SavedGame | None:
    """The game that was saved last."""
    games = (GAMES.read(path, notify) for path in GAMES.paths())
    return next((saved for saved in games if saved and not saved.game.position.winners), None)


class Saver:
    """Keeps one game on disk, in a file of its own: two games at once never write to the same one."""

    def __init__(self, start: SavedGame, notify: Notify) -> None:
        self._start, self._notify = start, notify
        self._id = uuid.uuid4().hex[:12]
        self._saved: Game | None = None
        self._complained = False

    def save(self, game: Game) -> None:
        """A disk that fails does not stop the game."""
        if game is self._saved:
            return
        try:
            if game.position.winners:
                GAMES.remove(self._id)
            else:
                GAMES.save(
                    self._id,
                    SavedGame(game, self._start.language, self._start.house_words, self._start.cards, self._id),
                )
        except (KakerlakError, OSError) as error:
            if not self._complained:
                self._notify(f"The game goes on, but cannot be resumed. {error}")
            self._complained = True
            return
        if self._saved is None:
            with contextlib.suppress(KakerlakError, OSError):
                GAMES.remove(self._start.id)  # the file that this game was resumed from
        self._saved = game
