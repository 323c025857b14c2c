"""One run of `kakerlak listen`: the options, the open microphone, and any number of games."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kakerlak.app import sound_input
from kakerlak.app.assembly import assemble, assemble_mode
from kakerlak.app.audio_thread import NARROW_RATE, AudioThread
from kakerlak.app.interruptions import Interruptions
from kakerlak.app.live_game import SAVE_BEFORE_CARD_SECONDS, LiveGame
from kakerlak.app.storage_thread import StorageThread
from kakerlak.audio.devices import in_time, is_same
from kakerlak.audio.style import Speed, Style, Voice
from kakerlak.errors import KakerlakError, Message
from kakerlak.family.belongings import Belongings, unfinished
from kakerlak.family.celebration import Celebration
from kakerlak.family.hearing import Hearing
from kakerlak.family.memory import Memory
from kakerlak.family.rooms import chosen_microphone, chosen_room
from kakerlak.family.scoreboard import Scoreboard
from kakerlak.game.dealing import dealt
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.moments import Finale
from kakerlak.narration.narrator import Narrator
from kakerlak.narration.phrases import Phrases
from kakerlak.recordings.recording import Recorder, Start
from kakerlak.recordings.report import report, report_as_text
from kakerlak.referee.messages import CardTurned, Cooked, Follower, LessonEnded, NarrowBand, News, NoiseSuppressed, Won
from kakerlak.referee.mode import OwnDeal
from kakerlak.storage import settings
from kakerlak.storage.files import Notify, quietly
from kakerlak.storage.games import SavedGame, Saver
from kakerlak.storage.members import new_id

# A win at the microphone, and the list of unfinished games, wait this long for the files to be written.
SAVING_SECONDS = 0.5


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
    volume: int | None = None
    speed: Speed | None = None
    voice: Voice | None = None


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
        self.room = chosen_room(options.room, notify)
        if options.room:
            settings.remember_if_possible(room=options.room)
        style = settings.load(quietly).style
        self.style = Style(options.volume or style.volume, options.speed or style.speed, options.voice or style.voice)
        self.storage = StorageThread(self._tell)
        self.memory = Memory(self._tell, self.storage.later)
        self.scoreboard = Scoreboard(self._tell, self.storage.later)
        self.belongings = Belongings(self.memory, self.scoreboard)
        self.asks_about_voices = False  # whether the game that was started last ends with that question
        self._asked_about_voices = False
        self._remembered_microphone: str | None = None
        self._hearing: Hearing | None = None
        self._audio_thread: AudioThread | None = None
        self._opening: Callable[[], AudioThread] | None = None
        self._celebration: Celebration | None = None  # of what was started last
        self._warnings: set[str] = set()

    def open_microphone(self) -> None:
        """In the background, while the model loads."""
        remembered = self._remembered_microphone = chosen_microphone(self.room, bool(self.options.room))
        self._opening = self._opening or AudioThread.opening(
            self.options.device, remembered, self.options.mute, self._tell
        )

    @property
    def audio_thread(self) -> AudioThread:
        if not self._audio_thread:
            self.open_microphone()
            wait, self._opening = self._opening, None
            assert wait
            self._audio_thread = wait()
            self._audio_thread.speech.restyle(self.style)
            if not self.options.device:
                self._tell_if_gone(self._remembered_microphone, self._audio_thread.sound.device.name)
            if self._audio_thread.sound.device.rate < NARROW_RATE:
                self._warn_of_narrow_band()
        return self._audio_thread

    @property
    def finale(self) -> Finale:
        return self._celebration.finale if self._celebration else Finale()

    def stop_playing(self) -> None:
        """Nothing listens any more, and the best moments are forgotten."""
        self._celebration = None
        self.audio_thread.start(None)

    def close(self) -> None:
        if self._audio_thread:
            self._audio_thread.close()
        elif wait := self._opening:
            in_time(lambda: wait().close())  # not waited for: the sound server may be frozen
        self.storage.wait()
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

    def unfinished(self) -> Iterator[SavedGame]:
        self.storage.wait(SAVING_SECONDS)
        return unfinished(self.notify)

    def answer_about_voices(self, keep: bool) -> None:
        self.asks_about_voices = False
        try:
            self.memory.keep(keep)
        except KakerlakError as error:
            self.notify(error.message)

    def start(self, saved: SavedGame, pupils: Sequence[Player] = (), *followers: Follower) -> LiveGame:
        """Starts a game, or else the first lesson for `pupils`, at the microphone."""
        hearing = self.hearing(saved.language, saved.game.variant, saved.house_words)
        celebration, narrator = self._at_the_microphone(hearing, saved.game)
        self.asks_about_voices = not (pupils or self.options.auto or self._asked_about_voices) and _never_answered()
        first: list[Follower] = [] if pupils else [celebration, self._finish]
        game = self._assemble(saved, pupils, [*followers, narrator], *first)
        return self._begin(game, hearing)

    def start_mode(self, mode: OwnDeal, code: str, house_words: Sequence[str], *followers: Follower) -> LiveGame:
        """Starts a level or a recipe at the microphone."""
        hearing = self.hearing(code, mode.first_game.variant, house_words)
        self.asks_about_voices = False
        celebration, narrator = self._at_the_microphone(hearing, mode.first_game)
        game = self._assemble_mode(mode, hearing, [*followers, narrator], celebration, self._finish)
        return self._begin(game, hearing)

    def play_input(self, saved: SavedGame, tutorial: bool, source: Path) -> None:
        """Plays a game from a file or a pipe, without a sound."""
        played = (
            self._assemble(saved, pupils, self._as_text, self._wait_for_the_save)
            for pupils in [*[saved.game.players] * tutorial, ()]
        )
        sound_input.play_from(source, played, print_clock=self.options.json)

    def play_mode_from_input(self, mode: OwnDeal, code: str, house_words: Sequence[str], source: Path) -> None:
        def played() -> Iterator[LiveGame]:
            hearing = self.hearing(code, mode.first_game.variant, house_words)
            yield self._assemble_mode(mode, hearing, self._as_text, self._wait_for_the_save)

        sound_input.play_from(source, played(), print_clock=self.options.json)

    @property
    def _as_text(self) -> list[Follower]:
        return [] if self.options.json else [report_as_text]

    def _at_the_microphone(self, hearing: Hearing, game: Game) -> tuple[Celebration, Narrator]:
        speech, echo = self.audio_thread.speech, self.audio_thread.sound.speaker.echo
        phrases = Phrases(hearing.vocabulary)
        celebration = self._celebration = Celebration(self.scoreboard, phrases)
        return celebration, Narrator(speech, echo, phrases, game, lambda: celebration.finale)

    def _begin(self, game: LiveGame, hearing: Hearing) -> LiveGame:
        canceller, spoken = self.audio_thread.canceller, self.audio_thread.speech.spoken
        game.interruptions = Interruptions(canceller, hearing.pipeline(self.room), spoken, hearing.vocabulary.language)
        game.cards_wait_for_saves = True
        self.audio_thread.start(game)
        return game

    def _followers(self, first: Sequence[Follower], others: Sequence[Follower]) -> list[Follower]:
        """The `first` get each piece of news before it is printed."""
        printing = [report] if self.options.json else []
        return [self.scoreboard.note_progress, *first, *printing, *others, self._watch_the_microphone]

    def _assemble_mode(self, mode: OwnDeal, hearing: Hearing, followers: list[Follower], *first: Follower) -> LiveGame:
        self.memory.begin(mode.first_game.players, hearing.words)
        return assemble_mode(
            mode, hearing, self._followers(first, followers), self.memory, self.room, self.options.auto
        )

    def _assemble(
        self, saved: SavedGame, pupils: Sequence[Player], followers: list[Follower], *first: Follower
    ) -> LiveGame:
        hearing = self.hearing(saved.language, saved.game.variant, saved.house_words)
        self.memory.begin(saved.game.players, hearing.words)
        start, followers = Start(saved, self.options.auto, self.room), self._followers(first, followers)
        if pupils:
            return assemble(start, hearing, followers, pupils=pupils, learner=self.memory)
        recorder, later = None, self.storage.later
        if folder := self.options.record:
            self._warn(Message("All that is said at the table is stored in {folder}, talk included.", folder=folder))
            recorder = Recorder(folder, start.for_recording(self.memory.at_table), self._tell, later)
        saver = Saver(saved, self._tell, later)
        return assemble(start, hearing, followers, saver=saver, recorder=recorder, learner=self.memory)

    def _tell(self, text: str) -> None:
        """The window replaces `notify` once it is open."""
        self.notify(text)

    def _wait_for_the_save(self, item: News, _at: float) -> None:
        """A file or a pipe can wait, so here the sound is held up and the events keep their times."""
        if isinstance(item, CardTurned | Won | LessonEnded | Cooked):
            self.storage.wait(SAVE_BEFORE_CARD_SECONDS)

    def _finish(self, item: News, _at: float) -> None:
        """No clock runs after the win, so it can wait for the files. A script may end the program once it is told."""
        if isinstance(item, Won):
            self._asked_about_voices |= self.asks_about_voices
        if isinstance(item, Won | LessonEnded | Cooked):
            self.storage.wait(SAVING_SECONDS)

    def _tell_if_gone(self, remembered: str | None, opened: str) -> None:
        if remembered and not is_same(remembered, opened):
            self.notify(
                Message("The microphone {name!r} is not plugged in, so I use {other!r}.", name=remembered, other=opened)
            )

    def _watch_the_microphone(self, item: News, _at: float) -> None:
        if isinstance(item, NarrowBand):
            self._warn_of_narrow_band()
        elif isinstance(item, NoiseSuppressed):
            self._warn(Message("The computer seems to erase slurps: turn noise suppression off in the sound settings."))

    def _warn_of_narrow_band(self) -> None:
        self._warn(Message("The microphone is narrow-band, as Bluetooth headsets are: slurps will be harder to hear."))

    def _warn(self, text: str) -> None:
        """Each warning is given once in a run."""
        if text not in self._warnings:
            self._warnings.add(text)
            self.notify(text)
