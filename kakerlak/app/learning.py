"""What the referee has learnt of the players: it lasts for the evening, and is stored only with the family's leave."""

from collections.abc import Iterable
from dataclasses import replace

from kakerlak.app.hearing import Hearing
from kakerlak.errors import KakerlakError
from kakerlak.game import names
from kakerlak.game.cards import Call
from kakerlak.game.players import Player
from kakerlak.hearing.memory import MOST_TAKES
from kakerlak.learning.learner import Learner
from kakerlak.storage import settings
from kakerlak.storage.files import Notify
from kakerlak.storage.takes import VOICES, EnrolledVoice, StoredTake

# With this many takes of each call, the referee knows a player about as well as it ever will.
FAMILIAR_TAKES = 3
# A player keeps what was learnt of this many words, so that ever new house words do not make her file grow.
MOST_WORDS = 30

Learnt = dict[str, tuple[StoredTake, ...]]


class Memory:
    """Carries what is learnt from one game to the next. The game's thread learns, and the main thread calls this."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._evening: dict[str, EnrolledVoice] = {}  # by the name's key
        self._game: tuple[Learner, Hearing] | None = None
        self._counts: dict[str, dict[str, int]] = {}  # of each word's takes when the game began

    def voices(self, players: Iterable[Player]) -> tuple[EnrolledVoice, ...]:
        """All that is known of these players, for a game to start from."""
        self.save()
        self._evening, self._game, self._counts = self._learnt_so_far(), None, {}
        voices = [self._voice(player.name, self._evening) for player in players if not player.computer]
        self._evening |= {names.key(voice.name): voice for voice in voices}
        return tuple(voice for voice in voices if voice.takes or voice.learnt)

    def follow(self, learner: Learner, hearing: Hearing) -> None:
        """A game has started from `voices`, and this is its learner."""
        self._game = learner, hearing

    def familiarity(self, name: str) -> float:
        """How well the referee knows a player, from 0 to 1. It is quick enough to ask for every frame."""
        key = names.key(name)
        if key not in self._counts:
            voice = self._voice(name, self._evening)
            self._counts[key] = {word: len(voice.of_word(word)) for word in (*voice.takes, *voice.learnt)}
        counts = dict(self._counts[key])
        if self._game:
            learner, hearing = self._game
            counts = {hearing.word(call): counts.get(hearing.word(call), 0) for call in Call}
            for each in learner.learnt if key in self._evening else ():
                if each.player == key and each.call:
                    counts[hearing.word(each.call)] += 1
        best_known = sorted(counts.values(), reverse=True)[: len(Call)]
        return sum(min(count, FAMILIAR_TAKES) for count in best_known) / (len(Call) * FAMILIAR_TAKES)

    def forget(self, name: str) -> None:
        """Forgets the player's voice, her enrolment too."""
        key = names.key(name)
        self._evening.pop(key, None)
        self._counts.pop(key, None)
        VOICES.remove(name)

    def keep(self, keeping: bool) -> None:
        """Stores what has been learnt, or removes from disk all that games have taught. Enrolment stays."""
        settings.remember(keep_learning=keeping)
        if keeping:
            self.save()
            return
        for voice in VOICES.all(self._notify):
            if voice.learnt:
                self._evening.setdefault(names.key(voice.name), voice)
                self._store(replace(voice, learnt={}))

    def save(self) -> None:
        """Stores what has been learnt, if the family has said so."""
        learnt = self._learnt_so_far()
        if learnt and settings.load(self._notify).keep_learning:
            for voice in learnt.values():
                self._store(self._voice(voice.name, learnt))

    def _store(self, voice: EnrolledVoice) -> None:
        try:
            if voice.takes or voice.learnt:
                VOICES.save(voice.name, voice)
            else:
                VOICES.remove(voice.name)
        except KakerlakError as error:
            self._notify(error.message)

    def _voice(self, name: str, evening: dict[str, EnrolledVoice]) -> EnrolledVoice:
        """Enrolment is read anew each time, since it may have been done between two games."""
        stored, own = VOICES.load(name, self._notify) or EnrolledVoice(name, {}), evening.get(names.key(name))
        return replace(stored, learnt=own.learnt) if own else stored

    def _learnt_so_far(self) -> dict[str, EnrolledVoice]:
        evening = dict(self._evening)
        if self._game is None:
            return evening
        learner, hearing = self._game
        for each in learner.learnt:
            if each.call and each.player in evening:
                voice = evening[each.player]
                take = StoredTake.of(each.take, each.ruled)
                evening[each.player] = replace(voice, learnt=_with(dict(voice.learnt), hearing.word(each.call), take))
        return evening


def _with(learnt: Learnt, word: str, take: StoredTake) -> Learnt:
    """The word that was used last comes last, and those that have been unused longest are dropped."""
    learnt[word] = (*learnt.pop(word, ()), take)[-MOST_TAKES:]
    return dict(list(learnt.items())[-MOST_WORDS:])
