"""The terminal game's loop: draw, read a key, and tell the referee when a card can be seen."""

import time

from rich.console import Console
from rich.live import Live
from rich.text import Text

from kakerlak.app.application import Application
from kakerlak.app.live_game import LiveGame
from kakerlak.referee import messages
from kakerlak.referee.messages import Command, Leave, News, Order, Phase, Scene, SetHelp
from kakerlak.referee.phrases import Phrases
from kakerlak.storage.games import SavedGame
from kakerlak.ui import controls
from kakerlak.ui.terminal import view
from kakerlak.ui.terminal.keyboard import keyboard

LAST_WORDS_SECONDS = 5


def _line(_: Phrases, item: News) -> str | None:
    """For output that is no terminal, and cannot be drawn over."""
    match item:
        case messages.CardTurned(game):
            return f"{game.player.name}: [{game.position.card}]"
        case messages.Settled(judged):
            return f"  {_.word(judged.verdict.heard)}. {_.verdict(judged)}"
        case messages.Paused(reason):
            return _.pause(reason)
    return None


class TerminalGame:
    def __init__(self, application: Application) -> None:
        self._evening = application
        self._console = Console(stderr=application.options.json, highlight=False)
        self._chosen = 0  # the player whose help the keys change, in a pause

    def play(self, saved: SavedGame, tutorial: bool) -> None:
        _ = Phrases(self._evening.hearing(saved.language, saved.game.variant, saved.house_words).vocabulary)
        with keyboard() as self._next_key:
            if tutorial:
                self._run(_, saved, teaching=True)
            while True:
                game = self._run(_, saved, teaching=False).scene.game
                self._console.print(view.scores_view(_, game))
                self._let_it_finish_speaking()
                if self._evening.options.auto or not self._wants_rematch(_):
                    return
                saved = self._evening.rematch(saved, game)

    def _run(self, _: Phrases, saved: SavedGame, teaching: bool) -> LiveGame:
        def log(item: News, _at: float) -> None:
            if line := _line(_, item):
                self._console.print(Text(line))

        audio_thread, drawn = self._evening.audio_thread, self._console.is_terminal
        match = self._evening.start(saved, teaching, *([] if drawn or self._evening.options.json else [log]))
        shown = 0
        with Live(console=self._console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
            while (scene := match.scene).phase != Phase.OVER:
                audio_thread.check()
                if drawn:
                    live.update(
                        view.scene_view(_, scene, audio_thread.level, audio_thread.sound.device.name, self._chosen),
                        refresh=True,
                    )
                if scene.phase == Phase.TURNING and scene.showings != shown:
                    shown = scene.showings
                    audio_thread.send(Command.SHOWN)
                if order := self._order(_, self._next_key(), scene):
                    audio_thread.send(order)
        return match

    def _order(self, _: Phrases, key: str, scene: Scene) -> Order | None:
        if scene.phase == Phase.PAUSED and key:
            seats = {str(seat + 1): seat for seat in scene.game.position.seats}
            self._chosen = seats.get(key, self._chosen)
            if key == view.LEAVE_KEY:
                return Leave(self._chosen)
            choices = controls.help_choices(_, scene.game.players[self._chosen].help)
            if choice := dict(zip(view.HELP_KEYS, choices, strict=False)).get(key):
                return SetHelp(self._chosen, choice[2])
        return controls.KEYS.get(key)

    def _let_it_finish_speaking(self) -> None:
        until = time.monotonic() + LAST_WORDS_SECONDS
        while self._evening.audio_thread.speech.busy and time.monotonic() < until:
            self._next_key()

    def _wants_rematch(self, _: Phrases) -> bool:
        self._console.print(Text(_("Space plays again. Any other key stops."), "dim"))
        while not (key := self._next_key()):
            pass
        return controls.KEYS.get(key) == Command.GO_ON
