"""Games that are not over yet."""

import contextlib
import uuid
from dataclasses import dataclass, field, replace

from kakerlak.errors import KakerlakError, Message
from kakerlak.game.game import Game
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS
from kakerlak.storage.files import Notify, Store


def _new_id() -> str:
    return uuid.uuid4().hex[:12]


@dataclass(frozen=True)
class SavedGame:
    """A saved game is a game with all that it takes to go on with it, or to play a rematch."""

    game: Game
    language: str
    house_words: tuple[str, ...] = ()
    cards: int | None = None  # each, as asked for: a rematch deals as many
    id: str = field(default_factory=_new_id)

    def __post_init__(self) -> None:
        """The store takes a ValueError to mean that the file is damaged."""
        game = self.game
        seats = range(len(game.players))
        dealt = len(game.hands) == len(seats) and all(game.hands) and game.first_seat in seats
        if not (dealt and FEWEST_PLAYERS <= len(seats) <= MOST_PLAYERS):
            raise ValueError("not a deal")
        try:
            position = game.position
        except IndexError as error:
            raise ValueError("the log does not fit the deal") from error
        if not (position.winners or all(position.hands[seat] for seat in position.seats)):
            raise ValueError("a player has no cards, and has not won")


GAMES = Store("games", SavedGame, version=1)


def unfinished(notify: Notify) -> SavedGame | None:
    """The game that was saved last."""
    games = (GAMES.read(path, notify) for path in GAMES.paths())
    return next((saved for saved in games if saved and not saved.game.position.winners), None)


class Saver:
    """A saver keeps one game on disk, in a file of its own, so two games at once never write to the same one.

    Once a turn of the game has been played, the games that were left unfinished before it count as abandoned, and
    are removed. Until then they are kept, so a game that was started by mistake costs nothing.
    """

    def __init__(self, start: SavedGame, notify: Notify) -> None:
        self._start, self._notify = start, notify
        self._id = _new_id()
        self._earlier = GAMES.all(notify)
        self._saved: Game | None = None
        self._complained = False

    def save(self, game: Game) -> None:
        """A game that is won is removed. A disk that fails does not stop the game."""
        if game is self._saved:
            return
        try:
            if game.position.winners:
                GAMES.remove(self._id)
            else:
                GAMES.save(self._id, replace(self._start, game=game, id=self._id))
        except (KakerlakError, OSError) as error:
            if not self._complained:
                cause = error.message if isinstance(error, KakerlakError) else str(error)
                self._notify(Message("The game goes on, but cannot be resumed. {cause}", cause=cause))
            self._complained = True
            return
        self._saved = game
        self._remove_abandoned(under_way=game.position.turn > self._start.game.position.turn)

    def _remove_abandoned(self, under_way: bool) -> None:
        """A game that has been saved again since this one began is being played elsewhere, and stays."""
        for earlier in list(self._earlier):
            if under_way or earlier.id == self._start.id or not earlier.game.log:
                self._earlier.remove(earlier)
                with contextlib.suppress(KakerlakError, OSError):
                    if GAMES.load(earlier.id, self._notify) == earlier:
                        GAMES.remove(earlier.id)
