"""Turns the referee's news into sounds and speech.

The referee cannot hear while it speaks, so it speaks only while no call can come. At the quick pace it leaves the
explaining to the screen. A card's flick and a re-ask's chime are effects, which do not stop it from hearing.
"""

from kakerlak.app.spoken import spoken_parts, texts_to_render
from kakerlak.audio import chimes
from kakerlak.audio.echo import Echo
from kakerlak.audio.sound import Sound
from kakerlak.audio.speech import Speech
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.game.game import Game
from kakerlak.game.rules import Ruling
from kakerlak.referee import messages as news
from kakerlak.referee.messages import Judged, Lesson, Pause, Phase
from kakerlak.referee.phrases import Phrases

# The count of a taken pile is rendered beforehand up to this many cards, which covers most faults.
PREPARED_COUNTS = 12

# An effect is not masked, so it has to come back through the microphone within this many seconds: before a player
# can have reacted to the card. With a speaker that is later than that, effects are left out.
EFFECT_DELAY_SECONDS = 0.35

NOISES = {Call.SLURP: chimes.SLURP, Call.MMM: chimes.HUM}


class Narrator:
    """A narrator follows the news of one game."""

    def __init__(
        self, speech: Speech, echo: Echo, phrases: Phrases, game: Game, asks_about_voices: bool = False
    ) -> None:
        self._asks_about_voices = asks_about_voices
        self._speech, self._echo, self._phrases = speech, echo, phrases
        self._last_sentence = ""
        self._lesson: Lesson | None = None
        self._often_asked: str | None = None
        self._prepare(*(player.name for player in game.players))
        if any(player.computer for player in game.players):
            self._prepare(*map(phrases.word, VEGETABLES))
        self._prepare(*map(phrases.cards, range(1, PREPARED_COUNTS + 1)))

    def __call__(self, item: news.News, _at: float = 0) -> None:
        _ = self._phrases
        match item:
            case news.Counted(number):
                self._play(chimes.GO if number == 1 else chimes.TICK)
            case news.Taught(lesson):
                self._teach(lesson)
            case news.Cued(game, brisk) if not brisk:
                self._cue(game)
            case news.CardTurned(game, again) if not again:
                self._effect(chimes.CARD)
                self._prepare(_.cards(game.cards_taken), *([_.again(game)] if game.calm else []))
            case news.ComputerCalled(call):
                self._play(NOISES.get(call, _.word(call)))
            case news.Settled(table_decides=True):
                self._play(chimes.UNSURE)
                self._say(_.question(Phase.DECIDING))
            case news.Settled(judged):
                self._settled(judged)
            case news.Disputed():
                self._say(_.question(Phase.DISPUTED))
            case news.FinishAsked():
                self._say(_.question(Phase.CONFIRMING))
            case news.TakenBack(game, turns) if turns <= 1:
                self._say(_.taken_back(game))
            case news.Paused(reason) if reason != Pause.KEY:
                self._speech.hush()
                self._say(_.pause(reason))
            case news.OftenAsked(name) if not self._lesson:
                self._often_asked = name
            case news.Repeated():
                self._say(self._last_sentence)
            case news.Won(game, asks_for_rematch):
                self._won(game, asks_for_rematch)

    def _prepare(self, *sentences: str) -> None:
        self._speech.prepare(texts_to_render(sentences), self._phrases.language)

    def _play(self, what: str | Sound) -> None:
        self._speech.say(what, self._phrases.language)

    def _effect(self, sound: Sound) -> None:
        if self._echo.delay <= EFFECT_DELAY_SECONDS:
            self._speech.effect(sound)

    def _say(self, sentence: str) -> None:
        self._last_sentence = sentence
        for part in spoken_parts(sentence):
            self._play(part)

    def _say_if_ready(self, text: str, or_else: Sound | None = None) -> None:
        """A phrase that is not rendered yet would hold the next card up."""
        if self._speech.knows(text, self._phrases.language):
            self._play(text)
        elif or_else is not None:
            self._play(or_else)

    def _teach(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._say(self._phrases.lesson(lesson))
        if lesson == Lesson.SLURP:
            self._play(chimes.SLURP)
        lessons = list(Lesson)
        self._prepare(*map(self._phrases.lesson, lessons[lessons.index(lesson) + 1 :]))

    def _cue(self, game: Game) -> None:
        if game.position.on_last_card:
            self._play(chimes.LAST_CARD)
            self._say(self._phrases.last_card(game))
        elif game.calm:
            self._say_if_ready(game.player.name, or_else=chimes.YOUR_TURN)

    def _settled(self, judged: Judged) -> None:
        _, game, ruling = self._phrases, judged.game, judged.verdict.ruling
        sentence = _.verdict(judged, self._lesson)
        if judged.ruled:
            self._speech.hush()
        if ruling == Ruling.RIGHT:
            if not judged.brisk:  # as an effect from a loud speaker, it would run into the next call
                self._play(chimes.RIGHT)
            if judged.ruled:
                self._say(sentence)
            return
        self._last_sentence = sentence
        if ruling == Ruling.UNSURE:
            self._effect(chimes.UNSURE)
            if game.calm:
                self._say_if_ready(_.again(game))
        elif self._lesson not in (None, Lesson.TAKING):  # a mistake in the tutorial takes no cards
            self._play(chimes.FAULT)
            self._say(sentence)
        elif game.calm:
            self._play(chimes.take_pile(judged.taken))
            self._say(sentence)
            self._play(_.taken(judged))
        else:
            self._play(chimes.take_pile(judged.taken))
            self._say_if_ready(_.taken(judged))

    def _won(self, game: Game, asks_for_rematch: bool) -> None:
        self._play(chimes.WIN)
        if not self._lesson:
            self._say(self._phrases.won(game))
        if self._often_asked:
            self._play(self._phrases.enrol_offer(self._often_asked))
        if asks_for_rematch:
            self._say(self._phrases.keep_voices() if self._asks_about_voices else self._phrases.rematch(game))

    def ask_for_rematch(self, game: Game) -> None:
        """The question about the voices has been answered."""
        self._speech.hush()
        self._say(self._phrases.rematch(game))
