"""What the referee says about a game, in words that a six-year-old follows."""

from kakerlak.game.cards import Call, Name, NoCall
from kakerlak.game.causes import cause
from kakerlak.game.game import Game, Reason
from kakerlak.game.rules import Ruling, Why
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.referee.judge import Doubt
from kakerlak.referee.messages import Judged, Pause


class Phrases:
    """Calling it translates: `_("Well done, {name}!", name=...)`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.language = vocabulary.language

    def __call__(self, text: str, /, **values: object) -> str:
        return self.language.translations.gettext(text).format(**values)

    def word(self, heard: Call | NoCall | None) -> str:
        _ = self
        if isinstance(heard, Call):
            return _("slurp") if heard == Call.SLURP else self.vocabulary.text(heard)
        return {NoCall.FILLER: _("uhh"), NoCall.STAMMER: _("a stammer"), NoCall.OTHER: "?", None: _("nothing")}[heard]

    def seconds(self, seconds: float | None) -> str:
        _ = self
        return (
            "–"
            if seconds is None
            else _("{whole}.{tenths} s", whole=round(seconds * 10) // 10, tenths=round(seconds * 10) % 10)
        )

    def either(self, calls: tuple[Call, ...]) -> str:
        _ = self
        *others, last = map(self.word, calls)
        return _("{some} or {last}", some=", ".join(others), last=last) if others else last

    def to_do(self, game: Game) -> str:
        """Ends a sentence such as "you have to ..."."""
        _ = self
        calls = game.expected.calls
        return _("make a slurp") if calls == (Call.SLURP,) else _("say {call}", call=self.either(calls))

    def why(self, game: Game, said: Call | NoCall | None = None) -> str:
        """Begins a sentence. Where a wrong call was `said`, it is about what was wrong with that."""
        _ = self
        now, found = game.position, cause(game, said)
        why, vegetable = found.why, found.vegetable
        if why in (Why.NAMNAM, Why.TABOO) and said in (Call.SLURP, Call.MMM):
            if game.expected.calls == (Call.MMM,):
                return _("The last noise was a slurp")
            return _("It is the slurp's turn")
        word = self.word(vegetable)
        return {
            Why.TRUTH: _("The card shows {vegetable}", vegetable=word),
            Why.NAMNAM: _("There is a cockroach on the card"),
            Why.TABOO: _("The cockroach is eating {vegetable}", vegetable=word),
            Why.SAME_AS_PILE: _("There is already {vegetable} on the pile", vegetable=word),
            Why.JUST_SAID: _(
                "{name} has just said {vegetable}", name=game.players[now.last_seat or 0].name, vegetable=word
            ),
        }[why]

    def hint(self, game: Game) -> str:
        _ = self
        return _("{why}, so you have to {do}.", why=self.why(game), do=self.to_do(game))

    def lesson(self, game: Game) -> str:
        _ = self
        rule = {
            Why.TRUTH: _("Say what you see."),
            Why.SAME_AS_PILE: _("The same card twice? Then you must lie!"),
            Why.JUST_SAID: _("Was it just said? Then you must lie!"),
            Why.NAMNAM: _("Here comes the cockroach!"),
            Why.TABOO: _("Slurp and mmm take turns."),
        }[game.expected.why]
        return f"{rule} {self.hint(game)}"

    def verdict(self, judged: Judged) -> str:
        _ = self
        game, verdict = judged.game, judged.verdict
        if verdict.ruling == Ruling.RIGHT:
            return _("The table says it was right.") if judged.by_table else _("Right!")
        if judged.by_table:
            return _("The table says it was a fault.")
        if verdict.doubt == Doubt.NEAR_WORD and verdict.heard == Call.SLURP:
            return _("Make the sound instead of saying the word. Try again!")
        if verdict.doubt == Doubt.NEAR_WORD:
            return _("Here it is called {word}. Try again!", word=self.word(verdict.heard))
        if verdict.doubt == Doubt.TWO_VOICES:
            return _("I heard two calls. Only {name}, please!", name=game.player.name)
        if verdict.doubt:
            return _("I did not catch that. Say it again!")
        if verdict.reason == Reason.WRONG and verdict.heard in game.accepted:
            other = self.vocabulary.text(Call(verdict.heard), game.name_due(Call(verdict.heard)) or Name.PLAIN)
            return _("The names take turns, so you had to say {word}.", word=other)
        if verdict.reason == Reason.FILLER:
            return _("Oops, you may not say uhh.")
        if verdict.reason == Reason.STAMMER:
            return _("Oops, the word has to come in one go.")
        why = _("Time ran out") if verdict.reason == Reason.HESITATION else self.why(game, verdict.heard)
        return (
            _("{why}, so you had to {do}.", why=why, do=self.to_do(game))
            if verdict.heard
            else _("{why} before you could {do}.", why=why, do=self.to_do(game))
        )

    def pause(self, reason: Pause) -> str:
        _ = self
        return {
            Pause.KEY: _("Pause."),
            Pause.SILENCE: _("It is very quiet, so I have given the cards back. Are you there?"),
            Pause.MUTED: _(
                "I hear nothing at all. Is the microphone muted or not allowed? Make a sound, and we go on."
            ),
            Pause.LOST: _("The microphone is gone. Plug it in, and we go on."),
            Pause.INTERRUPTED: _("The sound dropped out, so that turn does not count."),
        }[reason]

    def won(self, game: Game) -> str:
        _ = self
        *others, last = (game.players[seat].name for seat in game.position.winners)
        if others:
            return _("{some} and {last} share the win!", some=", ".join(others), last=last)
        return _("{name} has won!", name=last)

    def enrol_offer(self, name: str) -> str:
        _ = self
        return _("I often mishear {name}. Teach me that voice after the game!", name=name)
