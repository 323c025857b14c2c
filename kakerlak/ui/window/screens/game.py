"""The page of a game or a tutorial in progress, with its pauses."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect

from kakerlak.app.audio_thread import AudioThread
from kakerlak.app.live_game import LiveGame
from kakerlak.game.players import Help
from kakerlak.referee.messages import Command, Leave, Pause, Phase, Scene, SetHelp
from kakerlak.referee.phrases import Phrases
from kakerlak.ui import controls
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, GREEN, INK, PALE_RED, SOFT_INK
from kakerlak.ui.window.drawing.widgets import ENTER_KEYS, Widgets
from kakerlak.ui.window.screens.screen import Next, Screen
from kakerlak.ui.window.table.faces import COCKROACH, Figure, Mood, draw_face, draw_figure
from kakerlak.ui.window.table.level_meter import draw_level_meter
from kakerlak.ui.window.table.view import TableView

# The buttons lie in this row, which is longer in a pause, where the cockroach and its pot are not drawn.
BUTTON_ROW = FRect(210, 652, 720, 52)
PAUSE_BUTTON_ROW = FRect(210, 652, 1050, 52)
# A button is this many units wide for each letter, where the row has room.
LETTER_WIDTH = 14
# The cells of the table of help in a pause.
ROW_HEIGHT = 76
COLUMN_WIDTH = 166


@dataclass(frozen=True)
class GameRoutes:
    """Where a game leads when it is over, when it is left for the menu, and when a tutorial is skipped."""

    over: Next
    menu: Next
    skip: Next | None = None


class GameScreen(Screen):
    """Shows the referee's latest scene, and passes the keys and buttons on to it."""

    urgent = True

    def __init__(
        self, audio_thread: AudioThread, live: LiveGame, phrases: Phrases, figures: Sequence[Figure], routes: GameRoutes
    ) -> None:
        self._audio_thread, self._live, self._phrases = audio_thread, live, phrases
        self._figures, self._routes = figures, routes
        self._table = TableView(phrases, figures)
        self._offered: list[controls.Control] = []
        self._legible: Scene | None = None  # the scene of this frame, if its card can be read
        self._showings_reported = 0

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, scene = self._phrases, self._live.scene
        self._legible = None
        if scene.phase == Phase.OVER:
            return self._routes.over()
        on_hold = scene.phase in (Phase.PAUSED, Phase.CONFIRMING)
        if scene.phase == Phase.CONFIRMING:
            self._message(canvas, scene, "crown")
        elif scene.pause == Pause.KEY:
            self._pause(canvas, ui, scene)
        elif scene.pause:
            self._message(canvas, scene, _picture_of(scene.pause))
            draw_level_meter(canvas, (520, 520), self._audio_thread.level, size=60)
        else:
            self._table.draw(canvas, scene)
            draw_level_meter(canvas, (20, 678), self._audio_thread.level, scene.phase == Phase.LISTENING)
            self._legible = scene if self._table.card_is_legible(canvas.now) else None
        if scene.phase == Phase.PAUSED and ui.button(FRect(20, 652, 176, 52), _("Menu")):
            return self._routes.menu()
        row = (PAUSE_BUTTON_ROW if on_hold else BUTTON_ROW).copy()
        if self._routes.skip:
            row.w -= 210
            skip = ui.button(FRect(row.right + 10, row.y, 200, row.h), _("Skip"), size=20, key="S")
            if skip or ui.pressed(pygame.K_s, pygame.K_ESCAPE):
                return self._routes.skip()
        self._buttons(ui, scene, row)
        self._keys(ui)
        return self

    def presented(self) -> None:
        """The player's clock starts only now, when the card is on the screen."""
        scene = self._legible
        if scene and scene.phase == Phase.TURNING and scene.showings != self._showings_reported:
            self._showings_reported = scene.showings
            self._audio_thread.send(Command.SHOWN)

    def stalled(self) -> None:
        """Nobody could play meanwhile, and the microphone is not to blame for the sound that was lost."""
        self._audio_thread.send(Pause.KEY)

    def _message(self, canvas: Canvas, scene: Scene, picture: str) -> None:
        canvas.panel(around((MIDDLE, 330), 1000, 500), CREAM, 34)
        draw_face(canvas, COCKROACH, (540, 204), 190, Mood.ASLEEP if scene.pause == Pause.SILENCE else Mood.PUZZLED)
        canvas.picture(picture, (740, 214), 160)
        canvas.text(self._phrases.line(scene), (MIDDLE, 396), 36, INK, 900, lines=3)

    def _pause(self, canvas: Canvas, ui: Widgets, scene: Scene) -> None:
        """Each player's help, as a table to click in. The cards are dealt, so the last column is for leaving."""
        _, game, seats = self._phrases, scene.game, scene.game.position.seats
        canvas.title(_("Pause"))
        panel = around((MIDDLE, 365), 1200, 62 + ROW_HEIGHT * len(seats))
        canvas.panel(panel, radius=28)
        without_help = controls.help_choices(_, Help())[:-1]
        columns = [468 + COLUMN_WIDTH * column for column in range(len(without_help) + 1)]
        for x, (title, _value, _changed) in zip(columns, without_help, strict=False):
            canvas.text(title, (x, panel.y + 32), 20, SOFT_INK, COLUMN_WIDTH - 8)
        for row, seat in enumerate(seats):
            y, player = panel.y + 90 + ROW_HEIGHT * row, game.players[seat]
            draw_figure(canvas, self._figures[seat], (94, y), 64, Mood.ASLEEP)
            canvas.text(player.name, (138, y), 28, INK, 240, anchor="midleft")
            choices = [] if player.computer else controls.help_choices(_, player.help)
            for x, (_title, value, changed), usual in zip(columns, choices, without_help, strict=False):
                if ui.choice(around((x, y), COLUMN_WIDTH - 16, 52), value, value != usual[1]):
                    self._audio_thread.send(SetHelp(seat, changed))
            if ui.button(around((columns[-1], y), COLUMN_WIDTH - 6, 52), _("Leave the game"), PALE_RED, 20, flat=True):
                self._audio_thread.send(Leave(seat))

    def _buttons(self, ui: Widgets, scene: Scene, row: FRect) -> None:
        offered = controls.offered(self._phrases, scene)
        if offered != self._offered:  # or the focus would slip to whichever button takes its place
            self._offered, ui.focus = offered, None
        # Pause comes first, so that it lies in one place throughout the game.
        offered = sorted(offered, key=lambda control: control.command != Command.PAUSE)
        widths = [LETTER_WIDTH * len(control.label) + (130 if len(control.key) > 1 else 70) for control in offered]
        squeeze = min(1, (row.w - 10 * (len(offered) - 1)) / max(1, sum(widths)))
        x = row.x
        for control, width in zip(offered, widths, strict=True):
            fill = GREEN if control.command in (Command.GO_ON, Command.WAS_RIGHT) else CREAM
            if ui.button(FRect(x, row.y, width * squeeze, row.h), control.label, fill, 20, control.key):
                self._audio_thread.send(control.command)
            x += width * squeeze + 10

    def _keys(self, ui: Widgets) -> None:
        """A key that has no meaning of its own still cuts the referee's speech short."""
        for event in ui.keys:
            if event.key == pygame.K_ESCAPE:
                self._audio_thread.send(Command.PAUSE)
            else:
                key = "\n" if event.key in ENTER_KEYS else event.unicode.lower()
                self._audio_thread.send(controls.KEYS.get(key, Command.HUSH))


def _picture_of(pause: Pause) -> str:
    if pause.microphone:
        return "microphone"
    return "talk" if pause == Pause.BACKGROUND else "quiet"
