"""The screen of a game in progress, its pause included."""

import pygame
from pygame import FRect

from kakerlak.app.audio_thread import AudioThread
from kakerlak.app.live_game import LiveGame
from kakerlak.game.rules import Ruling
from kakerlak.referee.messages import Command, Leave, Pause, Phase, Scene, SetHelp
from kakerlak.referee.phrases import Phrases
from kakerlak.ui import controls
from kakerlak.ui.window import pieces
from kakerlak.ui.window.canvas import CREAM, GREEN, INK, Canvas, around
from kakerlak.ui.window.help_table import help_table
from kakerlak.ui.window.screen import Next, Screen
from kakerlak.ui.window.table import TablePicture, right_calls
from kakerlak.ui.window.widgets import ENTER, Widgets


class Playing(Screen):
    def __init__(
        self,
        audio_thread: AudioThread,
        match: LiveGame,
        phrases: Phrases,
        after: Next,
        menu: Next,
        teaching: bool = False,
    ) -> None:
        self._audio_thread, self._match, self._phrases, self._teaching = audio_thread, match, phrases, teaching
        self._after, self._menu = after, menu
        self._table = TablePicture(phrases)
        self._shown, self._phase = 0, match.scene.phase
        self._on_screen: Scene | None = None

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, scene = self._phrases, self._match.scene
        if scene.phase == Phase.OVER:
            return self._after()
        if scene.phase != self._phase and Phase.PAUSED in (scene.phase, self._phase):
            ui.focus = None
        self._phase, self._on_screen = scene.phase, None
        if scene.pause == Pause.KEY:
            self._pause(canvas, ui, scene)
        elif scene.pause:
            self._held_up(canvas, scene.pause)
        else:
            self._table.draw(canvas, scene)
            self._on_screen = scene if self._table.card_is_legible(canvas.now) else None
            self._message(canvas, scene)
        if scene.pause and ui.button(FRect(20, 652, 176, 52), _("Menu")):
            return self._menu()
        if not scene.pause:
            pieces.ear_sign(canvas, (20, 678), self._audio_thread.level, scene.phase == Phase.LISTENING)
        if self._teaching:
            if ui.button(FRect(830, 652, 210, 52), _("Repeat"), key="R") or ui.pressed(pygame.K_r):
                self._audio_thread.send(Command.REPEAT)
            if ui.button(FRect(1050, 652, 210, 52), _("Skip"), key="S") or ui.pressed(pygame.K_s, pygame.K_ESCAPE):
                return self._after()
        else:
            self._controls(ui, scene)
        return self

    def presented(self) -> None:
        """The clock starts only now, when the card is on the screen."""
        if (scene := self._on_screen) and scene.phase == Phase.TURNING and scene.showings != self._shown:
            self._shown = scene.showings
            self._audio_thread.send(Command.SHOWN)

    def _message(self, canvas: Canvas, scene: Scene) -> None:
        _, game, judged = self._phrases, scene.on_table, scene.judged
        if scene.phase == Phase.DECIDING:
            text, with_calls = _("I am still not sure. You decide!"), True
        elif judged and (judged.verdict.ruling != Ruling.RIGHT or judged.by_table):
            text, with_calls = _.verdict(judged), judged.verdict.ruling == Ruling.FAULT and scene.card_up
        elif scene.card_up and not judged and game.player.help.hints:
            text, with_calls = _.hint(game), True
        else:
            return
        strip = FRect(20, 562, 1240, 78)
        canvas.panel(strip)
        right = right_calls(canvas, game, strip.right - 6, strip.centery) if with_calls else strip.right
        canvas.text(text, ((strip.x + right) / 2, strip.centery), 28, INK, right - strip.x - 30, lines=2)

    def _held_up(self, canvas: Canvas, reason: Pause) -> None:
        canvas.panel(around((640, 330), 1000, 500), CREAM, 34)
        canvas.picture("microphone" if reason.microphone else "quiet", (640, 210), 190)
        canvas.text(self._phrases.pause(reason), (640, 390), 36, INK, 900, lines=3)
        pieces.ear_sign(canvas, (520, 510), self._audio_thread.level, size=60)

    def _pause(self, canvas: Canvas, ui: Widgets, scene: Scene) -> None:
        _, game = self._phrases, scene.game
        canvas.text(_("Pause"), (640, 52), 56, CREAM)
        seats = {seat: game.players[seat] for seat in game.position.seats}
        for seat, help in help_table(canvas, ui, _, seats, in_game=True):
            self._audio_thread.send(SetHelp(seat, help) if help else Leave(seat))

    def _controls(self, ui: Widgets, scene: Scene) -> None:
        offered = controls.offered(self._phrases, scene)
        weights = [len(control.label) + (15 if len(control.key) > 1 else 7) for control in offered]
        x = 210.0
        for control, weight in zip(offered, weights, strict=True):
            width = (1060 - 10 * len(offered)) * weight / sum(weights)
            fill = GREEN if control.command in (Command.GO_ON, Command.WAS_RIGHT) else CREAM
            if ui.button(FRect(x, 652, width, 52), control.label, fill, 20, control.key):
                self._audio_thread.send(control.command)
            x += width + 10
        for event in ui.keys:
            key = "\n" if event.key in ENTER else "p" if event.key == pygame.K_ESCAPE else event.unicode.lower()
            if command := controls.KEYS.get(key):
                self._audio_thread.send(command)
