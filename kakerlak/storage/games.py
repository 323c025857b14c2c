"""Games that are not over yet."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from kakerlak.errors import KakerlakError, Message
from kakerlak.game.game import Game
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS, Player, PlayerId
from kakerlak.storage import marks
from kakerlak.storage.files import Later, Notify, Store, at_once, locked, mentions, quietly
from kakerlak.storage.members import new_id


@dataclass(frozen=True)
class SavedGame:
    """A saved game is a game with all that it takes to go on with it, or to play a rematch."""

    game: Game
    language: str
    house_words: tuple[str, ...] = ()
    cards: int | None = None  # each, as asked for: a rematch deals as many
    id: str = field(default_factory=new_id)
    boxed: bool = False  # played as in the box, so the screen remembers no call for the players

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


GAMES = Store("games", SavedGame, version=3)


def unfinished(notify: Notify) -> Iterator[SavedGame]:
    """The game that was saved last comes first. Versions 1 and 2 also kept games with no turns, which come last."""
    unplayed = []
    for path in GAMES.paths():
        if _may_mention(path, "event"):
            yield from (saved for saved in GAMES.each([path], notify) if not saved.game.position.winners)
        else:
            unplayed.append(path)
    yield from GAMES.each(unplayed, notify)


def _may_mention(path: Path, *words: str) -> bool:
    try:
        return mentions(path, words)
    except KakerlakError:
        return True


def _with_player(player: PlayerId) -> Iterator[SavedGame]:
    """It raises for a file that cannot be read, since she may be in it."""
    for path in GAMES.paths():
        saved = GAMES.read(path, quietly) if _may_mention(path, player) else None
        if saved and any(each.id == player for each in saved.game.players):
            yield saved


def hand_over(earlier: PlayerId, member: Player) -> None:
    """Seats a member wherever she has played under another id. The games keep their order."""
    with locked():
        for saved in _with_player(earlier):
            if any(each.id == member.id for each in saved.game.players):
                continue
            players = tuple(replace(each, id=member.id) if each.id == earlier else each for each in saved.game.players)
            before = GAMES.path(saved.id).stat()
            GAMES.save(saved.id, replace(saved, game=replace(saved.game, players=players)))
            os.utime(GAMES.path(saved.id), ns=(before.st_atime_ns, before.st_mtime_ns))


def remove_those_of(player: Player) -> None:
    """Deletes her games, and keeps any copy of the program that is playing one from saving it again."""
    with locked():
        for saved in _with_player(player.id):
            GAMES.remove(saved.id)
        marks.mark(marks.removed(player.id))


class Saver:
    """A saver keeps one game on disk from its first turn until it is won, and touches no other.

    A resumed game keeps its file. If another copy of the program has moved that same game on meanwhile, or the file
    cannot be read, this one goes on in a new file.
    """

    def __init__(self, start: SavedGame, notify: Notify, later: Later = at_once) -> None:
        self._notify, self._later = notify, later
        self._marks = marks.marks()
        self._wanted = self._tried = start.game
        self._latest = start  # as the file has it, as far as this saver knows
        self._outdated: list[SavedGame] = []  # files that are to go as soon as they can be read
        self._saved: Game | None = None
        self._complained = False

    @property
    def is_behind(self) -> bool:
        """Whether the latest game has yet to be written. A save that has failed is not waited for."""
        return self._tried is not self._wanted

    def save(self, game: Game) -> None:
        """A game that is won is removed. A disk that fails does not stop the game."""
        self._wanted = game
        self._later(self._save_the_latest)

    def _save_the_latest(self) -> None:
        game = self._wanted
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
        self._tried = game

    def _write(self, game: Game) -> None:
        if game.position.winners or (self._latest.game.has_turns and not game.has_turns):
            self._outdated.append(self._latest)
        if game.position.winners or not game.has_turns:
            return
        with locked():
            new_marks = marks.marks() - self._marks
            if any(marks.is_marked(marks.removed(player.id), new_marks) for player in game.players):
                return
            try:
                is_ours, outdated = _is_as_left(self._latest), []
            except KakerlakError:
                is_ours, outdated = False, [self._latest]
            saved = replace(self._latest, game=game, id=self._latest.id if is_ours else new_id())
            GAMES.save(saved.id, saved)
        self._latest = saved
        self._outdated = [each for each in (*self._outdated, *outdated) if each.id != saved.id]


def _is_as_left(saved: SavedGame) -> bool:
    """Whether nobody else has saved a later turn in this game's file."""
    stored = GAMES.read(GAMES.path(saved.id), quietly)
    return stored is None or (stored.game.hands, stored.game.log) == (saved.game.hands, saved.game.log)
