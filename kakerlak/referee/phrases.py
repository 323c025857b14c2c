"""What the referee says and shows, in the words of a playmate that a six-year-old follows."""

from kakerlak.game.cards import VEGETABLES, Call, Name, NoCall
from kakerlak.game.causes import cause
from kakerlak.game.game import Game, Reason
from kakerlak.game.rules import Ruling, Why
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.referee.judge import Doubt
from kakerlak.referee.messages import Judged, Lesson, Pause, Phase, Scene


def _one_of(game: Game, *lines: str) -> str:
    """The line depends on the game alone, so the voice and the screen agree. Two turns in a row never share one."""
    return lines[(game.seed + game.position.turn) % len(lines)]


class Phrases:
    """Phrases gives each sentence in the game's language. Calling it translates: `_("Well done, {name}!", name=x)`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.language = vocabulary.language

    def __call__(self, text: str, /, **values: object) -> str:
        return self.language.translations.gettext(text).format(**values)

    def line(self, scene: Scene) -> str:
        """The one sentence that goes with a scene, or "" where the pictures say it all."""
        game, judged = scene.game, scene.judged
        if scene.pause:
            return self.pause(scene.pause)
        if scene.phase in (Phase.DECIDING, Phase.DISPUTED, Phase.CONFIRMING):
            return self.question(scene.phase)
        if scene.phase == Phase.COUNTDOWN:
            return self.get_ready(game)
        if scene.lesson and not scene.card_up:
            return self.lesson(scene.lesson)
        if judged and (judged.verdict.ruling != Ruling.RIGHT or judged.by_table):
            return self.verdict(judged, scene.lesson)
        if game.position.winners:
            return self.won(game) if scene.phase == Phase.OVER else ""
        if scene.hint_due:
            return self.hint(game)
        if scene.asked_again and scene.phase == Phase.LISTENING and scene.last and scene.last.verdict.doubt:
            return self.verdict(scene.last)
        if scene.lesson and not judged:
            return self.lesson(scene.lesson)
        return self.last_card(game) if game.position.on_last_card and scene.phase != Phase.OPEN else ""

    # Words

    def word(self, heard: Call | NoCall | None) -> str:
        _ = self
        if isinstance(heard, Call):
            return _("slurp") if heard == Call.SLURP else self.vocabulary.text(heard)
        return {NoCall.FILLER: _("uhh"), NoCall.STAMMER: _("a stammer"), None: _("nothing")}.get(heard, "?")

    def seconds(self, seconds: float | None) -> str:
        _ = self
        if seconds is None:
            return "–"
        whole, tenths = divmod(round(seconds * 10), 10)
        return _("{whole}.{tenths} s", whole=whole, tenths=tenths)

    def _with_article(self, vegetable: Call) -> str:
        """Nobody knows the gender of a house word, so it goes without."""
        _ = self
        if self.vocabulary.house_words:
            return self.word(vegetable)
        named = (_("a mushroom"), _("a leek"), _("a chili"), _("a carrot"))
        return named[VEGETABLES.index(vegetable)]

    def _to_do(self, game: Game) -> str:
        """Ends a sentence such as "you have to ..."."""
        _ = self
        if game.expected.calls == (Call.SLURP,):
            return _("make a slurp")
        *others, last = map(self.word, game.expected.calls)
        return _("say {call}", call=_("{some} or {last}", some=", ".join(others), last=last) if others else last)

    # Why a call is right

    def _why(self, game: Game, said: Call | NoCall | None = None) -> str:
        """Begins a sentence. Where a wrong call was `said`, it is about what was wrong with that."""
        _ = self
        found, position = cause(game, said), game.position
        word, one = self.word(found.vegetable), self._with_article(found.vegetable)
        match found.why:
            case Why.NAMNAM | Why.TABOO if said in (Call.SLURP, Call.MMM):
                return self._whose_noise(game)
            case Why.NAMNAM:
                return _("It is a yum-yum card")
            case Why.TABOO:
                return _("The cockroach is eating {vegetable}", vegetable=word)
            case Why.SAME_AS_PILE:
                return _("There is already {one} on the pile", one=one)
            case Why.JUST_SAID if position.round.maybe_said or position.last_seat is None:
                return _("I think {vegetable} was just said", vegetable=word)
            case Why.JUST_SAID if position.last_seat is not None:
                name = game.players[position.last_seat].name
                return _("{name} has just said {vegetable}", name=name, vegetable=word)
            case _:
                return _("It is {one}", one=one)

    def _whose_noise(self, game: Game) -> str:
        _ = self
        if game.expected.calls == (Call.MMM,):
            return _("The last noise was a slurp")
        if any(card.namnam for pile in game.position.piles for card in pile):
            return _("The last noise was mmm")
        return _("The first noise is always a slurp")

    def hint(self, game: Game) -> str:
        _ = self
        return _("{why}, so you have to {do}.", why=self._why(game), do=self._to_do(game))

    def lesson(self, lesson: Lesson) -> str:
        """Each is short enough to be said in under three seconds."""
        _ = self
        return {
            Lesson.TRUTH: _("Say what you see!"),
            Lesson.CLOCK: _("You have three seconds!"),
            Lesson.SAME_AS_PILE: _("The same again? Then lie!"),
            Lesson.JUST_SAID: _("Was it just said? Then lie!"),
            Lesson.SLURP: _("Yum-yum card! Slurp!"),
            Lesson.PILES: _("Now we use the other pile."),
            Lesson.HUM: _("My food! Now say mmm."),
            Lesson.TAKING: _("Say something wrong on purpose!"),
            Lesson.ENDING: _("The first with no cards wins!"),
        }[lesson]

    # Verdicts

    def verdict(self, judged: Judged, lesson: Lesson | None = None) -> str:
        _ = self
        game, verdict = judged.game, judged.verdict
        if verdict.ruling == Ruling.UNSURE:
            return self._ask_again(judged)
        if verdict.ruling == Ruling.FAULT and lesson == Lesson.TAKING:
            return _("A fault, so you take both piles!")
        if judged.by_default:
            return _one_of(game, _("Let us say it was right."), _("I will let that one pass."))
        if judged.by_table and verdict.ruling == Ruling.RIGHT:
            return _one_of(game, _("Then it was right!"), _("Sorry, it was right!"))
        if judged.by_table:
            return _one_of(game, _("Then it was a fault!"), _("Well spotted, it was a fault!"))
        if verdict.ruling == Ruling.RIGHT:
            return _one_of(game, _("Right!"), _("Well done!"), _("Yummy!"))
        if game.player.computer:
            return _one_of(game, _("Oops, I messed up!"), _("Oh no, I was thinking of soup!"), _("Bother, my mistake!"))
        return self._fault(judged)

    def _ask_again(self, judged: Judged) -> str:
        """It blames the referee's ears or the noise, and never the player."""
        _ = self
        game, verdict = judged.game, judged.verdict
        match verdict.doubt:
            case Doubt.NEAR_WORD if verdict.heard == Call.SLURP:
                return _("Make the sound instead of saying the word. Try again!")
            case Doubt.NEAR_WORD:
                return _("Here it is called {word}. Try again!", word=self.word(verdict.heard))
            case Doubt.TWO_VOICES:
                return _("I heard two at once. Once more, {name}!", name=game.player.name)
            case Doubt.OWN_VOICE:
                return _("Sorry, I was talking. Say it again!")
            case _:
                return _one_of(
                    game,
                    _("I did not catch that. Say it again!"),
                    _("I have soup in my ears. Once more!"),
                    _("What was that? Say it again!"),
                )

    def _fault(self, judged: Judged) -> str:
        _ = self
        game, verdict = judged.game, judged.verdict
        said, why = verdict.heard, game.expected.why
        if verdict.reason == Reason.HESITATION:
            late = _one_of(game, _("Time is up!"), _("The soup got cold!"), _("Tick, tock, too late!"))
            return _("{late} You had to {do}.", late=late, do=self._to_do(game))
        if verdict.reason == Reason.FILLER:
            return _one_of(game, _("Oops, you may not say uhh!"), _("Uhh is not a vegetable!"))
        if verdict.reason == Reason.STAMMER:
            return _one_of(game, _("Oops, the word has to come in one go!"), _("Oops, your tongue tripped!"))
        if isinstance(said, Call) and said in game.accepted:
            word = self.vocabulary.text(said, game.name_due(said) or Name.PLAIN)
            return _("The names take turns, so you had to say {word}.", word=word)
        if why == Why.TRUTH:
            one = self._with_article(game.position.card.vegetable)
            return _one_of(
                game,
                _("Oops, that was {one}!", one=one),
                _("Look again, that was {one}!", one=one),
                _("No, no, that was {one}!", one=one),
            )
        told_the_truth = why in (Why.SAME_AS_PILE, Why.JUST_SAID) and said == game.position.card.vegetable
        return _(
            "{oops} {why}, so you had to {do}.",
            oops=_one_of(game, _("Whoops!"), _("Got you!"), _("Oh dear!")),
            why=self._why(game, said),
            do=_("lie") if told_the_truth else self._to_do(game),
        )

    def again(self, game: Game) -> str:
        """The spoken form of a re-ask. It is one word, since the referee cannot hear while it speaks."""
        _ = self
        return _one_of(game, _("Again!"), _("What?"))

    def taken(self, judged: Judged) -> str:
        return self.cards(judged.taken)

    def cards(self, count: int) -> str:
        _ = self
        return _("One card!") if count == 1 else _("{count} cards!", count=count)

    # The course of the game

    def get_ready(self, game: Game) -> str:
        _ = self
        return _one_of(game, _("Get ready!"), _("I am hungry. Are you ready?"), _("Let us make soup!"))

    def last_card(self, game: Game) -> str:
        _ = self
        if game.player.computer:
            return _("My last card!")
        name = game.player.name
        return _one_of(game, _("Last card, {name}!", name=name), _("Only one left, {name}!", name=name))

    def taken_back(self, game: Game) -> str:
        _ = self
        return _one_of(game, _("We take that one again."), _("That one does not count."))

    def question(self, phase: Phase) -> str:
        _ = self
        return {
            Phase.DECIDING: _("I am not sure. Was it right?"),
            Phase.DISPUTED: _("Was it right? Yes or no?"),
            Phase.CONFIRMING: _("Shall we finish now? Then fewest cards wins."),
        }[phase]

    def pause(self, reason: Pause) -> str:
        _ = self
        return {
            Pause.KEY: _("Pause."),
            Pause.SILENCE: _(
                "It is so quiet that I have given the cards back. Say {word} when you are ready!",
                word=self.word(Call.GULEROD),
            ),
            Pause.BACKGROUND: _("There is too much noise in the background. We go on when it is quieter."),
            Pause.MUTED: _(
                "I hear nothing at all. Is the microphone muted or not allowed? Make a sound, and we go on."
            ),
            Pause.LOST: _("The microphone is gone. Plug it in, and we go on."),
            Pause.INTERRUPTED: _("The sound dropped out for a moment. That is nobody's fault."),
        }[reason]

    def won(self, game: Game) -> str:
        _ = self
        *others, last = (game.players[seat] for seat in game.position.winners)
        name = last.name
        if others:
            return _("{some} and {last} share the win!", some=", ".join(each.name for each in others), last=name)
        if last.computer:
            return _one_of(game, _("I won! The soup is mine!"), _("I won! Yum, yum!"))
        return _one_of(
            game,
            _("{name} has won!", name=name),
            _("Hooray, {name} has won!", name=name),
            _("{name} has won! What a cook!", name=name),
        )

    def rematch(self, game: Game) -> str:
        _ = self
        return _one_of(game, _("Shall we play again?"), _("More soup? Say yes!"))

    def keep_voices(self) -> str:
        _ = self
        return _("May I remember your voices? Then I keep short clips of your calls on this computer.")

    def enrol_offer(self, name: str) -> str:
        _ = self
        return _("I often mishear you, {name}. You can teach me your voice in the menu.", name=name)
