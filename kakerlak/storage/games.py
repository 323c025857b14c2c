"""Games that are not over yet."""

import contextlib
from dataclasses import dataclass, field, replace

from kakerlak.errors import KakerlakError, Message
from kakerlak.game.game import Game
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS
from kakerlak.storage.files import Notify, Store, locked, quietly
from kakerlak.storage.members import new_id


@dataclass(frozen=True)
class SavedGame:
    """A saved game is a game with all that it takes to go on with it, or to play a rematch."""

    game: Game
    language: str
    house_words: tuple[str, ...] = ()
    cards: int | None = None  # each, as asked for: a rematch deals as many
    id: str = field(default_factory=new_id)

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


GAMES = Store("games", SavedGame, version=2)


def unfinished(notify: Notify) -> list[SavedGame]:
    """The game that was saved last comes first."""
    return [saved for saved in GAMES.all(notify) if not saved.game.position.winners]


class Saver:
    """A saver keeps one game on disk until it is won, and touches no other.

    A resumed game keeps its file. If another copy of the program has moved that same game on meanwhile, or the file
    cannot be read, this one goes on in a new file.
    """

    def __init__(self, start: SavedGame, notify: Notify) -> None:
        self._notify = notify
        self._latest = start  # as the file has it, as far as this saver knows
        self._outdated: list[SavedGame] = []  # files that are to go as soon as they can be read
        self._saved: Game | None = None
        self._complained = False

    def save(self, game: Game) -> None:
        """A game that is won is removed. A disk that fails does not stop the game."""
        try:
            if game is not self._saved:
                self._write(game)
                self._saved = game
        except KakerlakError as error:
            if not self._complained:
                self._notify(Message("The game goes on, but cannot be resumed. {cause}", cause=error.message))
            self._complained = True
        for outdated in list(self._outdated):
            with contextlib.suppress(KakerlakError), locked():
                if _is_as_left(outdated):
                    GAMES.remove(outdated.id)
                self._outdated.remove(outdated)

    def _write(self, game: Game) -> None:
        if game.position.winners:
            self._outdated.append(self._latest)
            return
        with locked():
            try:
                is_ours, outdated = _is_as_left(self._latest), []
            except KakerlakError:
                is_ours, outdated = False, [self._latest]
            saved = replace(self._latest, game=game, id=self._latest.id if is_ours else new_id())
            GAMES.save(saved.id, saved)
        self._latest = saved
        self._outdated += outdated


def _is_as_left(saved: SavedGame) -> bool:
    """Whether nobody else has saved a later turn in this game's file."""
    stored = GAMES.read(GAMES.path(saved.id), quietly)
    return stored is None or (stored.game.hands, stored.game.log) == (saved.game.hands, saved.game.log)
