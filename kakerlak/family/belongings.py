"""All that is stored of one person besides her settings: her voice, her records and her unfinished games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kakerlak.family.memory import Memory
from kakerlak.family.scoreboard import Scoreboard
from kakerlak.game.players import Player, PlayerId
from kakerlak.storage import games, members, records, settings
from kakerlak.storage.files import Notify, delete, locked, mentions, quietly
from kakerlak.storage.games import GAMES, SavedGame
from kakerlak.storage.members import Member
from kakerlak.storage.records import Records


def unfinished(notify: Notify) -> Iterator[SavedGame]:
    """The newest first, each with its players as they are known today."""
    stored = settings.load(quietly)
    for saved in games.unfinished(notify):
        players = members.seated(saved.game.players, stored.named(saved.language))
        yield replace(saved, game=replace(saved.game, players=players))


@dataclass(frozen=True)
class Belongings:
    """Moves or deletes all of one person's things together. Each method raises for what it could not do."""

    memory: Memory
    scoreboard: Scoreboard

    def take_in_guest(self, name: str, member: Member, family: Sequence[Member]) -> None:
        """A member who has been enrolled or has played under her name, before she was a member, is that person."""
        self.hand_over(members.guest_id(name, family), member.player)

    def hand_over(self, earlier: PlayerId, member: Player) -> None:
        if earlier in self.scoreboard.records.players:
            self.scoreboard.change(partial(Records.handed_over, guest=earlier, member=member.id))
        self.memory.hand_over(earlier, member)
        games.hand_over(earlier, member)

    def delete(self, player: Player) -> None:
        """Damaged and half-written files that name her go too."""
        self.memory.forget(player.id)
        games.remove_those_of(player)
        self.scoreboard.change(partial(Records.without, player=player.id))
        self.scoreboard.save_or_raise()
        with locked():
            copies = [*GAMES.copies(), *records.STORE.copies()]  # The settings' copies lie beside the records'.
            delete(*(path for path in copies if mentions(path, (player.id, player.name))))
