"""What the referee says and shows, in the words of a playmate that a six-year-old follows."""

from kakerlak.game.cards import VEGETABLES, Call, Name, NoCall
from kakerlak.game.causes import cause
from kakerlak.game.game import Game, Reason
from kakerlak.game.players import Help
from kakerlak.game.rules import Ruling, Why
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.referee.judge.judge import Doubt
from kakerlak.referee.messages import Judged, Pause, Phase, Scene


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
        if scene.phase == Phase.CONFIRMING:
            return self.finish_question()
        if judged and scene.table_is_asked:
            return self.question(judged)
        if scene.phase == Phase.COUNTDOWN:
            return self.get_ready(game)
        if judged and (judged.verdict.ruling != Ruling.RIGHT or judged.by_table):
            return self.verdict(judged)
        if game.position.winners:
            return self.won(game) if scene.phase == Phase.OVER else ""
        if scene.hint_due:
            return self.hint(game)
        if scene.asked_again and scene.phase == Phase.LISTENING and scene.last and scene.last.verdict.doubt:
            return self.verdict(scene.last)
        return self.last_card(game) if game.position.on_last_card and scene.phase != Phase.OPEN else ""

    # Words

    def word(self, heard: Call | NoCall | None, name: Name | None = None) -> str:
        """A vegetable goes by its second name where that is the `name` that was said."""
        _ = self
        if isinstance(heard, Call) and heard in VEGETABLES and name == Name.SECOND:
            return self.vocabulary.text(heard, name)
        if isinstance(heard, Call):
            return _("slurp") if heard == Call.SLURP else self.vocabulary.text(heard)
        return {NoCall.FILLER: _("uhh"), NoCall.STAMMER: "…", None: _("nothing")}.get(heard, "?")

    def seconds(self, seconds: float | None) -> str:
        _ = self
        if seconds is None:
            return "–"
        whole, tenths = divmod(round(seconds * 10), 10)
        return _("{whole}.{tenths} s", whole=whole, tenths=tenths)

    def listed(self, names: list[str]) -> str:
        _, (*others, last) = self, names
        return _("{some} and {last}", some=", ".join(others), last=last) if others else last

    def _with_article(self, vegetable: Call) -> str:
        """Nobody knows the gender of a house word, so it goes without."""
        _ = self
        if self.vocabulary.house_words:
            return self.word(vegetable)
        named = (_("a mushroom"), _("a leek"), _("a chili"), _("a carrot"))
        return named[VEGETABLES.index(vegetable)]

    def _to_do(self, game: Game) -> str:
        """Ends a sentence such as "you have to ...", for a card that needs no lie."""
        _ = self
        (call,) = game.expected.calls
        return _("make a slurp") if call == Call.SLURP else _("say {call}", call=self.word(call))

    def _to_do_instead(self, game: Game, said: Call | NoCall | None) -> str:
        """The right lies are not listed, since that takes long to say and the screen shows them."""
        _ = self
        if game.expected.why not in (Why.SAME_AS_PILE, Why.JUST_SAID):
            return self._to_do(game)
        return _("say something else") if said in VEGETABLES and said != game.position.card.vegetable else _("lie")

    # Why a call is right

    def _food(self, vegetable: Call) -> str:
        _ = self
        if self.vocabulary.house_words:
            return self.word(vegetable)
        return (_("the mushrooms"), _("the leeks"), _("the chilies"), _("the carrots"))[VEGETABLES.index(vegetable)]

    def why(self, game: Game, said: Call | NoCall | None = None) -> str:
        """A sentence without its full stop. Where a wrong call was `said`, it is about what was wrong with that."""
        _ = self
        found, position = cause(game, said), game.position
        word, one = self.word(found.vegetable), self._with_article(found.vegetable)
        after_a_slurp = game.expected.calls == (Call.MMM,)
        match found.why:
            case Why.NAMNAM | Why.TABOO if said in (Call.SLURP, Call.MMM):
                return self._whose_noise(game)
            case Why.NAMNAM:
                return _("A yum-yum card, after a slurp") if after_a_slurp else _("It's a yum-yum card")
            case Why.TABOO if after_a_slurp:
                return _("I'm eating {food}, after a slurp", food=self._food(found.vegetable))
            case Why.TABOO:
                return _("I'm eating {food}", food=self._food(found.vegetable))
            case Why.SAME_AS_PILE:
                return _("There's already {one} on the pile", one=one)
            case Why.JUST_SAID if position.round.maybe_said or position.last_seat is None:
                return _("I think {vegetable} was just said", vegetable=word)
            case Why.JUST_SAID if position.last_seat is not None and game.players[position.last_seat].computer:
                return _("I have just said {vegetable}", vegetable=word)
            case Why.JUST_SAID:
                return _("{vegetable} has just been said", vegetable=word.capitalize())
            case _:
                return _("It's {one}", one=one)

    def _whose_noise(self, game: Game) -> str:
        _ = self
        if game.expected.calls == (Call.MMM,):
            return _("The last noise was a slurp")
        if any(card.namnam for pile in game.position.piles for card in pile):
            return _("The last noise was mmm")
        return _("The first noise is always a slurp")

    def hint(self, game: Game) -> str:
        _ = self
        why, taboos = game.expected.why, sorted(game.position.table.taboos)
        if why == Why.TRUTH:
            return _("Say {call}!", call=self.word(game.position.card.vegetable))
        if why in (Why.NAMNAM, Why.TABOO):
            return _("{why}. So you have to {do}!", why=self.why(game), do=self._to_do(game))
        if taboos:
            return _("Lie, but don't say {vegetable}. That one is mine!", vegetable=self.word(taboos[0]))
        return _("{why}. So you have to {do}!", why=self.why(game), do=_("lie"))

    # Verdicts

    def verdict(self, judged: Judged) -> str:
        _ = self
        game, verdict = judged.game, judged.verdict
        if verdict.ruling == Ruling.UNSURE:
            return self._ask_again(judged)
        if judged.by_default:
            return _one_of(game, _("Let's say it was right."), _("I'll let that one pass."))
        if judged.by_table and verdict.ruling == Ruling.RIGHT:
            return self._ruled_right(judged)
        if judged.by_table:
            return _one_of(game, _("Then it was a fault!"), _("Well spotted, it was a fault!"))
        if verdict.ruling == Ruling.RIGHT:
            return _one_of(game, _("Right!"), _("Well done!"), _("Yummy!"))
        if game.player.computer:
            return _one_of(game, _("Oops, I messed up!"), _("Oh no, I was thinking of soup!"), _("Bother, my mistake!"))
        return self._fault_in_short(judged) if judged.repeats_a_mistake else self._fault(judged)

    def _ruled_right(self, judged: Judged) -> str:
        """From the second time on, the table is told how often the player has been cleared."""
        _, game, right = self, judged.game, judged.verdict.right
        if not (right and right.cleared):
            return _("Then it was right!")
        count = game.times_cleared(game.position.seat) + 1
        if count > 1:
            return _("All right! Now {name} has been proved right {count} times.", count=count, name=game.player.name)
        return _one_of(game, _("Sorry, it was right!"), _("Sorry, I had soup in my ears!"))

    def _ask_again(self, judged: Judged) -> str:
        """It blames the referee's ears or the noise, and never the player."""
        _ = self
        game, verdict = judged.game, judged.verdict
        match verdict.doubt:
            case Doubt.NEAR_WORD if verdict.heard == Call.SLURP:
                return _("Make the sound instead of saying the word. Try again!")
            case Doubt.NEAR_WORD:
                return _("Here we call it {word}. Try again!", word=self.word(verdict.heard))
            case Doubt.TWO_VOICES:
                return _("I heard two at once. Once more, {name}!", name=game.player.name)
            case Doubt.REFEREE_SPOKE:
                return _("Sorry, I was talking. Say it again!")
            case _:
                return _one_of(
                    game,
                    _("I didn't catch that. Say it again!"),
                    _("I have soup in my ears. Once more!"),
                    _("What was that? Say it again!"),
                )

    def _fault(self, judged: Judged) -> str:
        _ = self
        game, verdict = judged.game, judged.verdict
        said, why = verdict.heard, game.expected.why
        if verdict.reason == Reason.HESITATION:
            late = _one_of(game, _("Time's up!"), _("The soup got cold!"), _("Tick, tock, too late!"))
            return _("{late} You had to {do}.", late=late, do=self._to_do_instead(game, said))
        if verdict.reason == Reason.FILLER:
            return _one_of(game, _("Oops, you can't say uhh!"), _("Uhh is not a vegetable!"))
        if verdict.reason == Reason.STAMMER:
            return _("The rules want the word in one piece. It can happen to anyone.")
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
        if cause(game, said).why == Why.TABOO and why != Why.TABOO:
            return _("You can't say {vegetable}. That one is mine!", vegetable=self.word(said))
        return _("{why}. So you had to {do}.", why=self.why(game, said), do=self._to_do_instead(game, said))

    def _fault_in_short(self, judged: Judged) -> str:
        """The player has had the whole reason once."""
        _, game, verdict = self, judged.game, judged.verdict
        if verdict.reason == Reason.FILLER:
            return _("No uhh!")
        if verdict.reason == Reason.STAMMER:
            return _("Never mind, here comes the next card.")
        if verdict.reason == Reason.HESITATION:
            return _("Too late!")
        if isinstance(verdict.heard, Call) and verdict.heard in game.accepted:
            return _("The other name!")
        do = self._to_do_instead(game, verdict.heard)
        return _one_of(game, _("You had to {do}!", do=do), _("Oops, you had to {do}!", do=do))

    def when_ready(self) -> str:
        _ = self
        return _("Say “go on” to carry on")

    def again(self, game: Game) -> str:
        """The spoken form of a re-ask. It is short, since the referee hears no call while it speaks."""
        _ = self
        return _one_of(game, _("Again!"), _("Once more!"))

    def taken(self, judged: Judged) -> str:
        return self.cards(judged.taken)

    def cards(self, count: int) -> str:
        _ = self
        return _("One card!") if count == 1 else _("{count} cards!", count=count)

    # The course of the game

    def get_ready(self, game: Game) -> str:
        """Help changes the rules, so the table is told who has it."""
        _ = self
        if helped := [player.name for player in game.players if player.help != Help()]:
            return _("Get ready! There is a little help for {names}.", names=self.listed(helped))
        return _one_of(game, _("Get ready!"), _("I'm hungry. Are you ready?"), _("Let's make soup!"))

    def last_card(self, game: Game) -> str:
        _ = self
        if game.player.computer:
            return _("My last card!")
        name = game.player.name
        return _one_of(game, _("Last card, {name}!", name=name), _("Only one left, {name}!", name=name))

    def taken_back(self, game: Game) -> str:
        _ = self
        return _one_of(game, _("Let's do that one again."), _("That one doesn't count."))

    def cleared(self, count: int) -> str:
        _ = self
        return _("Proved right once") if count == 1 else _("Proved right {count} times", count=count)

    def before_playback(self, has_sound: bool) -> str:
        _ = self
        return _("Listen to this!") if has_sound else _("I heard nothing.")

    def question(self, judged: Judged) -> str:
        _ = self
        question = _("Did {name} get it right?", name=judged.game.player.name)
        return _("I'm not sure. {question}", question=question) if judged.verdict.doubt else question

    def finish_question(self) -> str:
        _ = self
        return _("Shall we finish now? Then whoever has the fewest cards wins.")

    def pause(self, reason: Pause) -> str:
        _ = self
        return {
            Pause.KEY: _("Pause."),
            Pause.VOICE: _("Pause."),
            Pause.SILENCE: _(
                "It's so quiet that I've put the cards back. Say {word} when you're ready!",
                word=self.word(Call.GULEROD),
            ),
            Pause.BACKGROUND: _("It's too noisy in here. We'll carry on when it's quieter."),
            Pause.MUTED: _(
                "I hear nothing at all. Make a sound, and we go on. "
                "Is the microphone muted or not allowed, or is noise suppression on?"
            ),
            Pause.LOST: _("The microphone is gone. Plug it in, and we'll carry on."),
            Pause.INTERRUPTED: _("The sound dropped out for a moment. That's nobody's fault."),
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
        return _("For a grown-up: May I remember your voices? Then I keep short clips of your calls on this computer.")

    def forget_voices(self) -> str:
        _ = self
        return _("Shall I forget all that games have taught me of your voices?")

    def enrol_offer(self, name: str) -> str:
        _ = self
        return _("I often mishear you, {name}. You can teach me your voice in the menu.", name=name)
