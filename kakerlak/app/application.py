"""One run of `kakerlak listen`: the options, the open microphone, and any number of games."""

import itertools
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from kakerlak.app import sound_input
from kakerlak.app.assembly import assemble
from kakerlak.app.audio_thread import NARROW_RATE, AudioThread
from kakerlak.app.live_game import Follower, LiveGame
from kakerlak.audio.devices import in_time, is_same
from kakerlak.errors import KakerlakError, Message
from kakerlak.family import hearing as app_hearing
from kakerlak.family.hearing import Hearing
from kakerlak.family.memory import Memory, not_deleted
from kakerlak.family.scoreboard import Scoreboard
from kakerlak.game import names
from kakerlak.game.cards import DECK
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.narrator import Narrator
from kakerlak.narration.phrases import Phrases
from kakerlak.recordings.recording import Recorder, Start
from kakerlak.recordings.report import report, report_as_text
from kakerlak.referee.messages import NarrowBand, News, Won
from kakerlak.storage import games, members, settings
from kakerlak.storage.files import Notify, quietly
from kakerlak.storage.games import SavedGame, Saver
from kakerlak.storage.members import new_id


@dataclass(frozen=True)
class Options:
    """These are the flags of `listen` that hold for every game of the evening."""

    auto: bool = False
    json: bool = False
    mute: bool = False
    device: str | None = None
    room: str | None = None
    model: Path | None = None
    record: Path | None = None


def dealt(players: Sequence[Player], variant: Variant, seed: int | None, cards: int | None) -> Game:
    names.check_seats(players)
    most = len(DECK) // len(players)
    if cards is not None and not 1 <= cards <= most:
        raise KakerlakError(
            "{players} players can have 1 to {most} cards each, not {cards}: change --players or --cards.",
            players=len(players),
            most=most,
            cards=cards,
        )
    return Game.deal(tuple(players), variant, random.getrandbits(32) if seed is None else seed, cards)


def unfinished(notify: Notify) -> list[SavedGame]:
    """The newest first, each with its players as they are known today."""
    stored = settings.load(quietly)
    return [
        replace(
            saved, game=replace(saved.game, players=members.seated(saved.game.players, stored.named(saved.language)))
        )
        for saved in games.unfinished(notify)
    ]


def _never_answered() -> bool:
    """Settings that cannot be read may well hold an answer about the voices."""
    try:
        return settings.read(quietly).keep_learning is None
    except KakerlakError:
        return False


class Application:
    """The application keeps the model loaded and the microphone open from one game to the next."""

    def __init__(self, options: Options, notify: Notify) -> None:
        self.options, self.notify = options, notify
        self.room = app_hearing.room(options.room, notify)
        if options.room:
            settings.remember_if_possible(room=options.room)
        self.memory = Memory(lambda text: self.notify(text))
        self.scoreboard = Scoreboard(lambda text: self.notify(text))
        self.asks_about_voices = False  # whether the game that was started last ends with that question
        self._asked_about_voices = False
        self._narrator: Narrator | None = None
        self._remembered_microphone: str | None = None
        self._hearing: Hearing | None = None
        self._audio_thread: AudioThread | None = None
        self._opening: Callable[[], AudioThread] | None = None
        self._narrow_band_told = False

    def open_microphone(self) -> None:
        """In the background, while the model loads."""
        remembered = self._remembered_microphone = app_hearing.microphone(self.room, bool(self.options.room))
        self._opening = self._opening or AudioThread.opening(
            self.options.device, remembered, self.options.mute, lambda text: self.notify(text)
        )

    @property
    def audio_thread(self) -> AudioThread:
        if not self._audio_thread:
            self.open_microphone()
            wait, self._opening = self._opening, None
            assert wait
            self._audio_thread = wait()
            if not self.options.device:
                self._tell_if_gone(self._remembered_microphone, self._audio_thread.sound.device.name)
            if self._audio_thread.sound.device.rate < NARROW_RATE:
                self._warn_of_narrow_band()
        return self._audio_thread

    def close(self) -> None:
        if self._audio_thread:
            self._audio_thread.close()
        elif wait := self._opening:
            in_time(lambda: wait().close())  # not waited for: the sound server may be frozen
        self.memory.refresh()
        self.scoreboard.save()

    def hearing(self, code: str, variant: Variant, house_words: Sequence[str]) -> Hearing:
        wanted = Hearing(Vocabulary.of(language(code), variant.insatiable, house_words), self.options.model)
        if self._hearing is None or wanted != self._hearing:
            self._hearing = wanted
        return self._hearing.load()

    def rematch(self, saved: SavedGame, last: Game) -> SavedGame:
        """With everyone who began the last game, and the help that they had at its end."""
        game = dealt(last.players, last.variant, last.seed + 1, saved.cards)
        return replace(saved, game=game, id=new_id())

    def unfinished(self) -> list[SavedGame]:
        return unfinished(self.notify)

    def answer_about_voices(self, keep: bool, game: Game | None = None) -> None:
        """With the game that has just ended, the referee goes on to ask about a rematch."""
        self.asks_about_voices = False
        if game and self._narrator:
            self.audio_thread.later(partial(self._narrator.ask_for_rematch, game))
        try:
            self.memory.keep(keep)
        except KakerlakError as error:
            self.notify(error.message if keep else not_deleted(error))

    def start(self, saved: SavedGame, pupils: Sequence[Player] = (), *followers: Follower) -> LiveGame:
        """Starts a game, or else the cooking school for `pupils`, at the microphone."""
        hearing = self.hearing(saved.language, saved.game.variant, saved.house_words)
        audio_thread = self.audio_thread
        self.asks_about_voices = not (pupils or self.options.auto or self._asked_about_voices) and _never_answered()
        speech, echo = audio_thread.speech, audio_thread.sound.speaker.echo
        self._narrator = Narrator(speech, echo, Phrases(hearing.vocabulary), saved.game, self.asks_about_voices)
        game = self._assemble(saved, pupils, [*followers, self._narrator], for_the_records=not pupils)
        audio_thread.start(game)
        return game

    def play_input(self, saved: SavedGame, tutorial: bool, source: Path) -> None:
        """Plays a game from a file or a pipe, without a sound."""
        blocks = sound_input.input_blocks(source)
        first = list(itertools.islice(blocks, 1))  # a file that cannot be read is refused before anything is stored
        followers: list[Follower] = [] if self.options.json else [report_as_text]
        played = (self._assemble(saved, pupils, followers) for pupils in [*[saved.game.players] * tutorial, ()])
        sound_input.play(played, itertools.chain(first, blocks), print_clock=self.options.json)

    def _assemble(
        self, saved: SavedGame, pupils: Sequence[Player], followers: list[Follower], for_the_records: bool = False
    ) -> LiveGame:
        hearing = self.hearing(saved.language, saved.game.variant, saved.house_words)
        self.memory.begin(saved.game.players, hearing.words)
        start = Start(saved, self.options.auto, self.room)
        followers = [*followers, self._watch_for_narrow_band]
        if self.options.json:
            followers = [report, *followers]
        if for_the_records:
            followers = [self._count_in, *followers]
        if pupils:
            return assemble(start, hearing, followers, pupils=pupils, learner=self.memory)
        folder = self.options.record
        recorder = Recorder(folder, start.for_recording(self.memory.at_table), self.notify) if folder else None
        saver = Saver(saved, self.notify)
        return assemble(start, hearing, followers, saver=saver, recorder=recorder, learner=self.memory)

    def _count_in(self, item: News, _at: float) -> None:
        if isinstance(item, Won):
            self._asked_about_voices |= self.asks_about_voices
            self.scoreboard.count_in(item.game)

    def _tell_if_gone(self, remembered: str | None, opened: str) -> None:
        if remembered and not is_same(remembered, opened):
            self.notify(
                Message("The microphone {name!r} is not plugged in, so I use {other!r}.", name=remembered, other=opened)
            )

    def _watch_for_narrow_band(self, item: News, _at: float) -> None:
        if isinstance(item, NarrowBand):
            self._warn_of_narrow_band()

    def _warn_of_narrow_band(self) -> None:
        if not self._narrow_band_told:
            self._narrow_band_told = True
            self.notify(
                Message("The microphone is narrow-band, as Bluetooth headsets are: slurps will be harder to hear.")
            )
