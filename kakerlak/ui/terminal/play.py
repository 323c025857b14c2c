"""The terminal game's loop: draw, read a key, and tell the referee when a card can be seen."""

import time
from collections.abc import Sequence

from rich.console import Console
from rich.live import Live
from rich.text import Text

from kakerlak.app.application import Application
from kakerlak.app.live_game import LiveGame
from kakerlak.family.grown_up import Sum
from kakerlak.game.cards import Answer
from kakerlak.narration import cooking, lessons
from kakerlak.narration.phrases import Phrases
from kakerlak.referee import messages
from kakerlak.referee.messages import Command, Follower, Leave, News, Order, Phase, Scene, SetHelp
from kakerlak.referee.mode import OwnDeal
from kakerlak.storage.games import SavedGame
from kakerlak.ui import controls
from kakerlak.ui.terminal import view
from kakerlak.ui.terminal.keyboard import NextKey, keyboard

# Before it ends, the program waits at most this many seconds for the referee to finish its sentence.
LAST_WORDS_SECONDS = 5
# Drawing is costly, so the clock and the level are drawn only this often. A card or a verdict is drawn at once.
REDRAW_SECONDS = 0.25


def _line(_: Phrases, item: News) -> str | None:
    """For output that is no terminal, and cannot be drawn over."""
    match item:
        case messages.Taught(progress) if progress.over:
            return " ".join([*lessons.rules_of_a_real_game(_), lessons.result(_, progress)])
        case messages.Taught(progress) if progress.new_rule:
            return lessons.rule_text(_, progress.new_rule)
        case messages.RecipeBegun(_game, recipe):
            return " ".join([cooking.introduction(_, recipe), *cooking.extra_rules(_, recipe)])
        case messages.Disputed(judged):
            return _.question(judged)
        case messages.CardTurned(game):
            return f"{game.player.name}: [{game.position.card}]"
        case messages.Settled(judged):
            return f"  {_.word(judged.said)}. {_.verdict(judged)}"
        case messages.Paused(reason):
            return _.pause(reason)
    return None


class TerminalGame:
    """A terminal game plays one game after another, until the table has had enough."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._console = Console(stderr=application.options.json, highlight=False)
        self._chosen = 0  # the seat whose help the keys change, in a pause

    def play(self, saved: SavedGame, tutorial: bool) -> None:
        application = self._application
        _ = Phrases(application.hearing(saved.language, saved.game.variant, saved.house_words).vocabulary)
        with keyboard() as next_key:
            if tutorial:
                self._run(_, application.start(saved, saved.game.players, *self._log(_)), next_key)
            while True:
                game = self._run(_, application.start(saved, (), *self._log(_)), next_key, saved.boxed)
                self._console.print(view.scores_view(_, game.scene.game), view.finale_view(application.finale))
                if not self._wants_more(_, game, next_key):
                    return
                saved = application.rematch(saved, game.scene.game)

    def play_mode(self, mode: OwnDeal, code: str, house_words: Sequence[str]) -> None:
        """One level or recipe after another."""
        application = self._application
        with keyboard() as next_key:
            while True:
                _ = Phrases(application.hearing(code, mode.first_game.variant, house_words).vocabulary)
                game = self._run(_, application.start_mode(mode, code, house_words, *self._log(_)), next_key)
                self._console.print(view.result_view(_, game.scene), view.finale_view(application.finale))
                if not self._wants_more(_, game, next_key):
                    return
                mode = mode.following(game.scene.game)

    def _log(self, _: Phrases) -> list[Follower]:
        def log(item: News, _at: float) -> None:
            if line := _line(_, item):
                self._console.print(Text(line))

        return [] if self._console.is_terminal or self._application.options.json else [log]

    def _wants_more(self, _: Phrases, game: LiveGame, next_key: NextKey) -> bool:
        if self._application.options.auto:
            self._let_it_finish_speaking(next_key)
            return False
        return self._wants_rematch(_, game, next_key)

    def _run(self, _: Phrases, game: LiveGame, next_key: NextKey, boxed: bool = False) -> LiveGame:
        audio_thread, drawn = self._application.audio_thread, self._console.is_terminal
        shown, drawn_state, redraw_at = 0, None, 0.0
        with Live(console=self._console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
            while (scene := game.scene).phase != Phase.OVER:
                audio_thread.check()
                if self._chosen not in scene.game.position.seats:
                    self._chosen = scene.game.position.seats[0]
                state = (scene.phase, scene.showings, scene.last and scene.last.verdict, self._chosen)
                if drawn and (state != drawn_state or time.monotonic() >= redraw_at):
                    drawn_state, redraw_at = state, time.monotonic() + REDRAW_SECONDS
                    microphone = audio_thread.sound.device.name
                    live.update(
                        view.scene_view(_, scene, audio_thread.level, microphone, self._chosen, boxed),
                        refresh=True,
                    )
                if scene.phase == Phase.TURNING and scene.showings != shown:
                    shown = scene.showings
                    audio_thread.send(Command.SHOWN)
                if key := next_key():
                    audio_thread.send(self._order(_, key, scene))
        return game

    def _order(self, _: Phrases, key: str, scene: Scene) -> Order:
        if scene.phase == Phase.PAUSED:
            seats = {str(seat + 1): seat for seat in scene.game.position.seats}
            self._chosen = seats.get(key, self._chosen)
            if key == view.LEAVE_KEY:
                return Leave(self._chosen)
            if key in view.HELP_KEYS:
                choices = controls.help_choices(_, scene.game.players[self._chosen].help)
                _name, _value, changed = choices[view.HELP_KEYS.index(key)]
                return SetHelp(self._chosen, changed)
        return controls.KEYS.get(key, Command.HUSH)

    def _let_it_finish_speaking(self, next_key: NextKey) -> None:
        until = time.monotonic() + LAST_WORDS_SECONDS
        while self._application.audio_thread.speech.busy and time.monotonic() < until:
            if next_key():
                return

    def _wants_rematch(self, _: Phrases, game: LiveGame, next_key: NextKey) -> bool:
        """After the first game a key can also answer the question about the voices. No spoken answer is to that."""
        application = self._application
        if application.asks_about_voices:
            self._console.print(Text(f"{_.keep_voices()} {_('Press Y or N.')}", "bold"))
        self._console.print(Text(_("Play again? Say yes, or press Space. Any other key stops."), "dim"))
        answered = 0
        while len(game.scene.answers) <= answered:
            application.audio_thread.check()
            if not (key := next_key()):
                continue
            command = controls.KEYS.get(key)
            if not (application.asks_about_voices and command in (Command.WAS_RIGHT, Command.WAS_FAULT)):
                return command in (Command.GO_ON, Command.WAS_RIGHT)
            self._answer_about_voices(_, next_key, keep=command == Command.WAS_RIGHT)
            self._console.print(Text(_("Play again? Say yes, or press Space. Any other key stops."), "dim"))
            answered = len(game.scene.answers)
        return game.scene.answers[answered] != Answer.NO

    def _answer_about_voices(self, _: Phrases, next_key: NextKey, keep: bool) -> None:
        """A yes takes a grown-up, and so does a no that deletes something."""
        if keep or self._application.memory.has_stored_from_games():
            asked, typed = Sum(), ""
            self._console.print(Text(asked.question(_) if keep else f"{_.forget_voices()} {asked.question(_)}", "bold"))
            while len(typed) < 2 and (not typed or typed.isdigit()):
                self._application.audio_thread.check()
                typed += next_key()
            if not asked.is_answered_by(typed):
                self._console.print(Text(_("That is not the answer, so nothing has changed.")))
                return
        self._application.answer_about_voices(keep)
