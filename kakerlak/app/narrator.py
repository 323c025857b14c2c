"""Turns the referee's news into chimes and speech."""

from kakerlak.audio import chimes
from kakerlak.audio.sound import Sound
from kakerlak.audio.speech import Speech
from kakerlak.game.cards import Call
from kakerlak.game.game import Game
from kakerlak.game.rules import Ruling
from kakerlak.referee import messages as news
from kakerlak.referee.phrases import Phrases

_CHIMES = {Ruling.RIGHT: chimes.RIGHT, Ruling.FAULT: chimes.FAULT, Ruling.UNSURE: chimes.UNSURE}


class Narrator:
    def __init__(self, speech: Speech, phrases: Phrases, game: Game, teaching: bool = False) -> None:
        self._speech, self._phrases, self._teaching = speech, phrases, teaching
        self._last_sentence = ""
        speech.prepare([player.name for player in game.players], phrases.language)

    def _play(self, what: str | Sound) -> None:
        self._speech.say(what, self._phrases.language)

    def _say(self, sentence: str) -> None:
        self._last_sentence = sentence
        self._play(sentence)

    def __call__(self, item: news.News) -> None:
        _ = self._phrases
        match item:
            case news.Cued(game):  # a name that is not rendered yet would hold the card up
                self._play(game.player.name if self._speech.knows(game.player.name, _.language) else chimes.YOUR_TURN)
            case news.CardTurned(game) if self._teaching:
                self._say(_.lesson(game))
            case news.ComputerCalled(call):
                self._play(chimes.SLURP if call == Call.SLURP else _("yum, hmmm") if call == Call.MMM else _.word(call))
            case news.Settled(judged, table_decides):
                if judged.by_table:
                    self._speech.hush()
                self._play(_CHIMES[judged.verdict.ruling])
                if table_decides:
                    self._say(_("I am still not sure. You decide!"))
                elif judged.verdict.ruling != Ruling.RIGHT or judged.by_table:
                    self._say(_.verdict(judged))
            case news.TakenBack(turns=turns) if turns < 2:
                self._speech.hush()
                self._say(_("We take that one again."))
            case news.Paused(reason) if reason != news.Pause.KEY:
                self._say(_.pause(reason))
            case news.OftenAsked(name) if not self._teaching:
                self._play(_.enrol_offer(name))
            case news.Repeated() if self._last_sentence:
                self._speech.hush()
                self._play(self._last_sentence)
            case news.Won(game):
                self._play(chimes.WIN)
                self._say(_("Now you know the rules!") if self._teaching else _.won(game))
