"""One run of `kakerlak listen`: the options, the open microphone, and any number of games."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kakerlak import ears
from kakerlak.audio.devices import in_time
from kakerlak.ears import Ears
from kakerlak.errors import KakerlakError
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.hearing.vocabulary import Vocabulary
from kakerlak.language import language
from kakerlak.live.match import Follower, Match
from kakerlak.live.narrator import Narrator
from kakerlak.live.recording import Recorder, Start
from kakerlak.live.report import report
from kakerlak.live.session import Session
from kakerlak.phrases import Phrases
from kakerlak.referee.referee import Referee
from kakerlak.referee.tutorial import Tutorial
from kakerlak.stored import settings
from kakerlak.stored.files import Notify
from kakerlak.stored.games import SavedGame, Saver


@dataclass(frozen=True)
class Options:
    auto: bool = False
    json: bool = False
    mute: bool = False
    device: str | None = None
    room: str | None = None
    model: Path | None = None
    record: Path | None = None


def dealt(players: Sequence[Player], variant: Variant, seed: int | None, cards: int | None) -> Game:
    try:
        return Game.deal(tuple(players), variant, random.getrandbits(32) if seed is None else seed, cards)
    except ValueError as error:
        raise KakerlakError(f"{error}: change --players or --cards.") from error


class Evening:
    def __init__(self, options: Options, notify: Notify) -> None:
        self.options, self.notify = options, notify
        self.room = ears.room(options.room, notify)
        if options.room:
            settings.remember(room=options.room)
        self._ears: Ears | None = None
        self._session: Session | None = None
        self._opening: Callable[[], Session] | None = None

    def open_microphone(self) -> None:
        """In the background, while the model loads."""
        remembered = self.room.microphone if self.room else None
        self._opening = self._opening or Session.opening(
            self.options.device, remembered, self.options.mute, lambda text: self.notify(text)
        )

    @property
    def session(self) -> Session:
        if not self._session:
            self.open_microphone()
            wait, self._opening = self._opening, None
            assert wait
            self._session = wait()
        return self._session

    def close(self) -> None:
        if self._session:
            self._session.close()
        elif wait := self._opening:
            in_time(lambda: wait().close())  # not waited for: the sound server may be frozen

    def ears(self, code: str, variant: Variant, house_words: Sequence[str]) -> Ears:
        wanted = Ears(Vocabulary.of(language(code), variant.insatiable, house_words), self.options.model)
        if self._ears is None or wanted != self._ears:
            self._ears = wanted
        return self._ears.load()

    def rematch(self, saved: SavedGame, last: Game) -> SavedGame:
        """With those who stayed to the end, and the help that they had by then."""
        seats = last.position.seats if len(last.position.seats) > 1 else range(len(last.players))
        game = dealt([last.players[seat] for seat in seats], last.variant, last.seed + 1, saved.cards)
        return replace(saved, game=game)

    def start(self, saved: SavedGame, teaching: bool = False, *followers: Follower) -> Match:
        game, hearing = saved.game, self.ears(saved.language, saved.game.variant, saved.house_words)
        voices = ears.voices((player.name for player in game.players), self.notify)
        ear, session = hearing.ear(self.room, voices), self.session
        narrator = Narrator(session.speech, Phrases(hearing.vocabulary), game, teaching)
        followers = (*([report] if self.options.json else []), *followers, lambda item, _at: narrator(item))
        if teaching:
            match = Match(Tutorial(game.players, ear), followers)
        else:
            start = Start(saved, self.options.auto, self.room, voices)
            recorder = Recorder(self.options.record, start, self.notify) if self.options.record else None
            match = Match(Referee(game, ear, self.options.auto), followers, Saver(saved, self.notify), recorder)
        session.start(match)
        return match
