"""Turns the referee's news into sounds and speech.

The referee hears no call while it speaks, so it speaks only while none can come. At the quick pace it leaves the
explaining to the screen. A card's flick and a re-ask's chime are effects, which do not stop it from hearing.
"""

from collections.abc import Callable
from dataclasses import replace

from kakerlak.audio import chimes
from kakerlak.audio.echo import Echo
from kakerlak.audio.sound import Sound
from kakerlak.audio.speech import Speech
from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.game.game import Game
from kakerlak.game.ladder import Rule
from kakerlak.game.recipes import steps_for
from kakerlak.game.rules import Ruling
from kakerlak.narration import cooking, lessons
from kakerlak.narration.moments import Finale, for_playback
from kakerlak.narration.phrases import Phrases
from kakerlak.narration.spoken import spoken_parts, texts_to_render
from kakerlak.referee import messages as news
from kakerlak.referee.messages import Judged, Pause, Progress

# The count of a taken pile is rendered beforehand up to this many cards, which covers most faults. Guessed.
PREPARED_COUNTS = 12

# An effect is not masked, so it has to come back through the microphone within this many seconds: before a player
# can have reacted to the card. With a speaker that is later than that, effects are left out. Guessed.
EFFECT_DELAY_SECONDS = 0.35

# The cards are counted aloud after a reason of up to this many letters. A longer one leaves no time for it. Measured.
SHORT_REASON = 36

# The taken pile's notes sound under the speech, at this share of their loudness. Guessed.
UNDER_SPEECH = 0.4

NOISES = {Call.SLURP: chimes.SLURP, Call.MMM: chimes.HUM}


class Narrator:
    """A narrator follows the news of one game."""

    def __init__(
        self, speech: Speech, echo: Echo, phrases: Phrases, game: Game, finale: Callable[[], Finale] = Finale
    ) -> None:
        """`finale` is asked once the game has ended."""
        self._speech, self._echo, self._phrases, self._finale = speech, echo, phrases, finale
        self._last_said: tuple[str | Sound, ...] = ()
        self._school: Progress | None = None
        self._cooking = False
        self._often_asked: str | None = None
        self._prepare(*(player.name for player in game.players))
        if any(player.computer for player in game.players):
            self._prepare(*map(phrases.word, VEGETABLES))
        self._prepare(phrases.before_playback(has_sound=True), phrases.pause(Pause.VOICE))
        self._prepare(*map(phrases.cards, range(1, PREPARED_COUNTS + 1)))

    def __call__(self, item: news.News, _at: float = 0) -> None:
        _ = self._phrases
        match item:
            case news.Counted(number):
                self._play(chimes.GO if number == 1 else chimes.TICK)
            case news.Taught(progress):
                self._teach(progress)
            case news.RecipeBegun(game, recipe):
                self._cooking = True
                self._say(cooking.introduction(_, recipe), *cooking.extra_rules(_, recipe))
                self._prepare(*(cooking.steps_taken(_, steps_for(player)) for player in game.players))
                self._cue(game)
            case news.Cued(game, brisk) if not brisk:
                self._cue(game)
            case news.CardTurned(game, again) if not again:
                self._effect(chimes.CARD)
                self._prepare(_.cards(game.cards_taken), *([_.again(game)] if game.calm else []))
            case news.ComputerCalled(call):
                self._play(NOISES.get(call, _.word(call)))
            case news.Settled(judged, table_decides=True):
                self._play(chimes.UNSURE)
                self._ask_the_table(judged)
            case news.Settled(judged):
                self._settled(judged)
            case news.Explained(judged):
                self._explain(judged)
            case news.Interrupted():
                self._speech.hush()
            case news.Disputed(judged):
                self._speech.hush()
                self._ask_the_table(judged)
            case news.FinishAsked():
                self._say(cooking.finish_question(_) if self._cooking else _.finish_question())
            case news.TakenBack(game, turns) if turns <= 1:
                self._say(_.taken_back(game))
            case news.Paused(reason) if reason != Pause.KEY:
                self._speech.hush()
                self._say(_.pause(reason))
            case news.OftenAsked(name) if not self._school:
                self._often_asked = name
            case news.Repeated():
                self._say(*self._last_said)
            case news.Won(game, asks_for_rematch):
                self._won(game, asks_for_rematch)
            case news.LessonEnded(progress, asks_for_more):
                self._end_lesson(progress, asks_for_more)
            case news.Cooked(_game, pot, asks_for_more):
                self._play(chimes.SLURP if pot.eaten else chimes.WIN if pot.full else chimes.UNSURE)
                self._say(cooking.result(_, pot))
                if asks_for_more:
                    self._celebrate()
                    self._say(cooking.question(_, pot))

    def _prepare(self, *sentences: str) -> None:
        self._speech.prepare(texts_to_render(sentences), self._phrases.language)

    def _play(self, what: str | Sound) -> None:
        self._speech.say(what, self._phrases.language)

    def _effect(self, sound: Sound) -> None:
        if self._echo.delay <= EFFECT_DELAY_SECONDS:
            self._speech.effect(sound)

    def _say(self, *said: str | Sound) -> None:
        """The key that repeats will say the same."""
        self._last_said = said
        for each in said:
            for part in spoken_parts(each) if isinstance(each, str) else [each]:
                self._play(part)

    def _say_if_ready(self, text: str, or_else: Sound | None = None) -> None:
        """A phrase that is not rendered yet would hold the next card up."""
        if self._speech.knows(text, self._phrases.language):
            self._play(text)
        elif or_else is not None:
            self._play(or_else)

    def _teach(self, progress: Progress) -> None:
        _, self._school = self._phrases, progress
        if progress.over:
            self._say(chimes.WIN, *lessons.rules_of_a_real_game(_), lessons.result(_, progress))
            return
        if progress.new_round:
            self._play(_("New round!"))
        if rule := progress.new_rule:
            self._say(lessons.rule_text(_, rule), *[chimes.SLURP] * (rule == Rule.SLURP))
        if len(progress.pupils) > 1:
            self._play(progress.pupil.name)
        self._prepare(_("New round!"), *(lessons.rule_text(_, rule) for rule in Rule))

    def _end_lesson(self, progress: Progress, asks_for_more: bool) -> None:
        _ = self._phrases
        if not progress.level:
            self._speech.hush()
            return
        if progress.stars:
            self._play(chimes.WIN)
        self._say(lessons.result(_, progress), *[lessons.question(_, progress)] * asks_for_more)

    def _cue(self, game: Game) -> None:
        if game.position.on_last_card:
            self._play(chimes.LAST_CARD)
            self._say(self._phrases.last_card(game))
        elif game.names_the_player:
            self._say_if_ready(game.player.name, or_else=chimes.YOUR_TURN)
        elif game.calm:
            self._play(chimes.YOUR_TURN)

    def _settled(self, judged: Judged) -> None:
        """A fault is spoken of only once it is `Explained`. After the winning call it is silent, to hear a "stop"."""
        _, game, right = self._phrases, judged.game, judged.verdict.right
        if judged.ruled:
            self._speech.hush()
        if right and judged.ruled:
            self._play(chimes.RIGHT)
            self._say(_.verdict(judged))
        elif right:
            is_unchecked = self._school is not None and judged.by_default
            # As an effect from a loud speaker, the chime would run into a call that follows briskly.
            if not (judged.brisk or is_unchecked or game.then(right).position.winners):
                self._play(chimes.RIGHT)
        elif self._school:
            self._school = replace(self._school, told=self._school.told or judged.verdict.ruling == Ruling.FAULT)
            self._say(lessons.after_a_try(_, self._school, judged))
        else:
            self._last_said = (_.verdict(judged),)
            if judged.verdict.ruling == Ruling.UNSURE:
                self._effect(chimes.UNSURE)
                if game.calm:
                    self._say_if_ready(_.again(game))
            elif game.calm:
                self._prepare(_.verdict(judged))

    def _explain(self, judged: Judged) -> None:
        steps = steps_for(judged.game.player)
        _, notes = self._phrases, chimes.take_pile(judged.taken or steps)
        cost = cooking.steps_taken(_, steps) if self._cooking else _.taken(judged)
        if judged.game.calm or judged.ruled:
            self._speech.effect(UNDER_SPEECH * notes)
            self._say(reason := _.verdict(judged))
            if len(reason) <= SHORT_REASON:
                self._play(cost)
        elif self._speech.knows(cost, _.language):
            self._speech.effect(UNDER_SPEECH * notes)
            self._play(cost)
        else:
            self._play(notes)

    def _ask_the_table(self, judged: Judged) -> None:
        """The call is played back from memory, and is stored nowhere."""
        attempts = [sound for sound in judged.sounds if sound.heard != NoCall.OTHER] or judged.sounds[:1]
        calls = [for_playback(each.sound) for each in attempts if each.sound is not None]
        self._say(self._phrases.before_playback(bool(calls)), *calls, self._phrases.question(judged))

    def _celebrate(self) -> None:
        _, finale = self._phrases, self._finale()
        self._say(*finale.records)
        if slurp := finale.slurp:
            self._say(_("The best slurp came from {name}!", name=slurp.player.name), for_playback(slurp.sound))
        if fault := finale.fault:
            self._say(_("The funniest fault came from {name}!", name=fault.player.name), for_playback(fault.sound))
        self._say(finale.quip)

    def _won(self, game: Game, asks_for_rematch: bool) -> None:
        self._play(chimes.WIN)
        self._say(self._phrases.won(game))
        if asks_for_rematch:
            self._celebrate()
        if self._often_asked:
            self._play(self._phrases.enrol_offer(self._often_asked))
        if asks_for_rematch:
            self._say(self._phrases.rematch(game))
