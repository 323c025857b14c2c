"""The family's takes for as long as the program runs, kept in step with the disk and so with any other copy."""

import contextlib
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from kakerlak.errors import KakerlakError, Message
from kakerlak.family.learning.learner import Example, Learner
from kakerlak.game.cards import Call
from kakerlak.game.players import Player, PlayerId
from kakerlak.hearing.take import Take
from kakerlak.hearing.takes import Entry, Origin
from kakerlak.storage import marks, settings, voices
from kakerlak.storage.files import Later, Notify, at_once, delete, locked, remove_half_written
from kakerlak.storage.marks import ALL_LEARNT
from kakerlak.storage.takes import StoredTake
from kakerlak.storage.voices import VOICES, Filed, StoredVoice


def not_deleted(error: KakerlakError) -> Message:
    return Message("Not all of the voices could be deleted. {cause}", cause=error.message)


class Memory(Learner):
    """A learner that stores each change as soon as it can, so that no way of ending the program loses much.

    Enrolment is always stored, and what games teach only if the family has said yes. A change that cannot be stored
    now stays in memory, and is tried again with the next. A voice is read when it is first needed. Any thread may call
    any method, and those that follow a game leave the files to `later`.
    """

    def __init__(self, notify: Notify, later: Later = at_once) -> None:
        super().__init__()
        self._notify, self._later = notify, later
        self._told: set[str] = set()
        self._busy = threading.RLock()
        self._changing = threading.RLock()  # It guards `takes`, and is never held while a file is read or written.
        self._names: dict[PlayerId, str] = {}  # of those whose voices are kept in step
        self._on_disk: dict[PlayerId, dict[Entry, Filed]] = {}  # as each file was when it was last read or written
        self._marks = marks.marks()
        self._answer: bool | None = None  # whether to keep what games teach, until the settings have it

    def load(self, players: Iterable[Player]) -> None:
        with self._busy:
            self._names |= {player.id: player.name for player in players}
            self.refresh()

    def begin(self, players: Iterable[Player], words: Mapping[str, Call]) -> None:
        players = list(players)
        self.load(players)
        with self._changing:
            super().begin(players, words)

    def revise(self, turn: int, example: Example | None) -> None:
        with self._changing:
            super().revise(turn, example)
        self._later(self.refresh)

    def learn(self, example: Example) -> None:
        with self._changing:
            super().learn(example)
        self._later(self.refresh)

    def refresh(self) -> None:
        """Takes up what has changed on disk, and stores what has changed here. Each trouble is told of once."""
        for error in self._sync():
            self._tell(error.message)

    def enrol(self, player: Player, takes: Mapping[str, Sequence[Take]]) -> None:
        with self._busy:
            self.load([player])
            with self._changing:
                hers = {StoredTake.of(entry.take) for entry in self.takes.of(player.id) if not entry.learnt}
                new = {word: [take for take in own if StoredTake.of(take) not in hers] for word, own in takes.items()}
                self.takes = self.takes.enrolling(player.id, new)
            self._sync_or_raise([player.id])

    def forget(self, player: PlayerId) -> bool:
        """Her takes go, here, on disk and in any game that is running. It tells whether any were stored."""
        with self._busy, locked():
            with self._changing:
                self.drop(player)
            found = VOICES.remove(player)
            remove_half_written()
            self._on_disk.pop(player, None)
            marks.mark(player)
            self._heed_marks()
            return found

    def hand_over(self, guest: PlayerId, member: Player) -> None:
        """What is known of a guest becomes a member's, who has turned out to be the same person."""
        with self._busy:
            if not (self.takes.of(guest) or VOICES.path(guest).exists()):
                return
            self.load([replace(member, id=guest), member])
            self._sync_or_raise([guest, member.id])  # Her voice must have been read before its file can go.
            with self._changing:
                hers = {entry.take for entry in self.takes.of(member.id)}
                moved = [replace(entry, player=member.id) for entry in self.takes.of(guest) if entry.take not in hers]
                self.takes = self.takes.restoring(moved)
            self._sync_or_raise([guest, member.id])
            self.forget(guest)

    def keep(self, keeping: bool) -> None:
        """From now on, stores what games teach. Or else stops that, and deletes it. Enrolment stays."""
        with self._busy:
            self._answer = keeping
            try:
                self._sync_or_raise()
            except KakerlakError as error:
                if keeping:
                    raise
                raise KakerlakError(
                    "Not all of the voices could be deleted, and remembering them may be on again at the next start. "
                    "{cause}",
                    cause=error.message,
                ) from error

    def has_stored_from_games(self) -> bool:
        """Whether `keep(False)` would delete anything. A file that cannot be read may hold anything."""
        errors: list[str] = []
        return any(voice.learnt for voice in VOICES.each(VOICES.paths(), errors.append)) or bool(
            errors or VOICES.copies()
        )

    def _tell(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._notify(text)

    def _sync_or_raise(self, players: Collection[PlayerId] = ()) -> None:
        for error in self._sync(players):
            raise error

    def _sync(self, only: Collection[PlayerId] = ()) -> list[KakerlakError]:
        """Gives the troubles that it met. One file that fails does not hold the others up."""
        errors: list[KakerlakError] = []
        with self._busy, _collected(errors), locked():
            self._heed_marks()
            keeping = self._answer
            if keeping is None:
                with _collected(errors):
                    keeping = settings.read(self._tell).keep_learning
            for player in only or (self._everyone(errors) if self._answer is False else list(self._names)):
                with _collected(errors):
                    self._sync_player(player, keeping)
            if self._answer is not None:  # It comes last, since deleting may have made room for it.
                self._store_answer(self._answer)
        return errors

    def _store_answer(self, keeping: bool) -> None:
        if not keeping:
            delete(*VOICES.copies())
            marks.mark(ALL_LEARNT)
            self._heed_marks()
        settings.remember(keep_learning=keeping)
        self._answer = None

    def _heed_marks(self) -> None:
        new = marks.marks() - self._marks
        self._marks |= new
        with self._changing:
            if marks.is_marked(ALL_LEARNT, new):
                self.restore_nothing()
            for player in self._names if new else ():
                if marks.is_marked(player, new):
                    self.drop(player)

    def _everyone(self, errors: list[KakerlakError]) -> list[PlayerId]:
        for path in VOICES.paths():
            with _collected(errors):
                if voice := VOICES.read(path, self._tell):
                    self._names.setdefault(voice.id, voice.name)
        return list(self._names)

    def _sync_player(self, player: PlayerId, keeping: bool | None) -> None:
        """Where `keeping` is not known, what games have taught is neither stored nor deleted."""
        voice = VOICES.read(VOICES.path(player), self._tell)
        with self._changing:
            stored = self._take_up(player, voice)
            if keeping is False:
                self.takes = self.takes.without([entry for entry in stored if entry.learnt])
        origins = (Origin.ENROLLED, Origin.RULED, Origin.HEARD) if keeping else (Origin.ENROLLED,)
        wanted = [entry for entry in self.takes.of(player) if entry.origin in origins]
        if keeping is None:
            wanted += [entry for entry in stored if entry.learnt]
        if set(wanted) == set(stored):
            return
        written = {entry: stored.get(entry) or voices.filed(entry) for entry in wanted}
        if written:
            VOICES.save(player, StoredVoice.of(player, self._names[player], written.values()))
        else:
            delete(VOICES.path(player))
        self._on_disk[player] = written

    def _take_up(self, player: PlayerId, voice: StoredVoice | None) -> dict[Entry, Filed]:
        """Adds and drops what another copy has since the file was last seen. A take that stays is not decoded anew."""
        before = self._on_disk.get(player, {})
        unmatched: dict[Filed, list[Entry]] = {}
        for entry, filed in before.items():
            unmatched.setdefault(filed, []).append(entry)
        now = {
            unmatched[filed].pop(0) if unmatched.get(filed) else voices.opened(player, filed): filed
            for filed in (voice.filed if voice else ())
        }
        if now.keys() != before.keys():
            unsaved = [entry for entry in self.takes.of(player) if entry not in before]
            rest = self.takes.without([*unsaved, *(before.keys() - now.keys())])
            self.takes = rest.adding(*(entry for entry in now if entry not in before), *unsaved)
        self._on_disk[player] = now
        return now


@contextlib.contextmanager
def _collected(errors: list[KakerlakError]) -> Iterator[None]:
    try:
        yield
    except KakerlakError as error:
        errors.append(error)
