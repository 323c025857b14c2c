"""The page of a game or a tutorial in progress."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from kakerlak.app.live_game import LiveGame
from kakerlak.referee.messages import Command, Pause, Phase, Scene
from kakerlak.referee.phrases import Phrases
from kakerlak.ui import controls
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import CREAM, GREEN
from kakerlak.ui.window.drawing.widgets import ENTER_KEYS, Widgets
from kakerlak.ui.window.screens import pauses
from kakerlak.ui.window.screens.parts import draw_narrow_band_warning
from kakerlak.ui.window.screens.screen import Next, Screen
from kakerlak.ui.window.table.answers import draw_answers
from kakerlak.ui.window.table.level_meter import draw_level_meter
from kakerlak.ui.window.table.view import TableView

# During play the buttons lie in this row, between the level meter and the cockroach.
BUTTON_ROW = FRect(210, 652, 720, 52)
# In a pause the row is longer, because the cockroach and its pot are not drawn.
PAUSE_BUTTON_ROW = FRect(210, 652, 1050, 52)
# A button is this many units wide for each letter, where the row has room.
LETTER_WIDTH = 14
# The units between two buttons.
GAP = 10
# In these phases the table is not drawn.
ON_HOLD = (Phase.PAUSED, Phase.CONFIRMING)


@dataclass(frozen=True)
class GameRoutes:
    """Where a game leads when it is over, and when it is left for the menu."""

    over: Next
    menu: Next


class GameScreen(Screen):
    """Shows the referee's latest scene, and passes the keys and buttons on to it."""

    def __init__(self, choices: Choices, live: LiveGame, phrases: Phrases, routes: GameRoutes) -> None:
        self._choices, self._live, self._phrases, self._routes = choices, live, phrases, routes
        self._audio_thread = choices.application.audio_thread
        self._figures = choices.figures(live.scene.game)
        self._table = TableView(phrases, self._figures, choices.application.memory.familiarity_in_game)
        self._offered: list[controls.Control] = []
        self._legible: Scene | None = None  # the scene of this frame, if its card can be read
        self._showings_reported = 0

    def is_urgent(self) -> bool:
        return self._live.scene.phase not in ON_HOLD

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, scene = self._phrases, self._live.scene
        self._legible = None
        if scene.phase == Phase.OVER:
            return self._routes.over()
        if scene.phase in ON_HOLD:
            self._on_hold(canvas, ui, scene)
        else:
            self._table.draw(canvas, scene)
            listening = scene.phase == Phase.LISTENING
            draw_level_meter(canvas, (20, 678), self._audio_thread.level, listening, narrow=self._choices.narrow_band)
            self._legible = scene if self._table.card_is_legible(canvas.now) else None
        if scene.phase == Phase.PAUSED and ui.button(FRect(20, 652, 176, 52), _("Menu")):
            return self._routes.menu()
        self._buttons(ui, scene)
        self._keys(ui, scene)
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

    def _on_hold(self, canvas: Canvas, ui: Widgets, scene: Scene) -> None:
        _ = self._phrases
        if scene.pause == Pause.KEY and not scene.lesson:
            order = pauses.help_table(canvas, ui, _, scene.game, self._figures)
            if order:
                self._audio_thread.send(order)
        else:
            pauses.draw_reason(canvas, _, scene, self._audio_thread.level)
        if scene.last and Command.OVERRULE in scene.commands:
            pauses.draw_last_verdict(canvas, _, scene.last, self._figures)
        if not (scene.pause and scene.pause.microphone):
            draw_answers(canvas, _, scene, FRect(840, 26, 400, 48))
        if self._choices.narrow_band:
            draw_narrow_band_warning(canvas, _, FRect(40, 594, 1200, 46))

    def _buttons(self, ui: Widgets, scene: Scene) -> None:
        offered = controls.offered(self._phrases, scene)
        if scene.judged and scene.judged.brisk:  # the next card comes so soon that a button for this would only flicker
            offered = [control for control in offered if control.command != Command.OVERRULE]
        if offered != self._offered:  # or the focus would slip to whichever button takes its place
            self._offered, ui.focus = offered, None
        # Pause comes first, so that it lies in one place throughout the game.
        offered = sorted(offered, key=lambda control: control.command != Command.PAUSE)
        row = PAUSE_BUTTON_ROW if scene.phase in ON_HOLD else BUTTON_ROW
        # Green is for what lets play go on. Where the table is asked whether to finish, that is its no.
        onward = (Command.WAS_FAULT,) if scene.phase == Phase.CONFIRMING else (Command.GO_ON, Command.WAS_RIGHT)
        x = row.x
        for control, width in zip(offered, _widths(offered, row.w), strict=True):
            fill = GREEN if control.command in onward else CREAM
            if ui.button(FRect(x, row.y, width, row.h), control.label, fill, 20, control.key):
                self._audio_thread.send(control.command)
            x += width + GAP

    def _keys(self, ui: Widgets, scene: Scene) -> None:
        """S and Escape also skip the tutorial. A key that has no meaning still cuts the referee's speech short."""
        for event in ui.keys:
            if scene.lesson and event.key in (pygame.K_s, pygame.K_ESCAPE):
                self._audio_thread.send(Command.FINISH)
            elif event.key == pygame.K_ESCAPE:
                self._audio_thread.send(Command.PAUSE)
            else:
                key = "\n" if event.key in ENTER_KEYS else event.unicode.lower()
                self._audio_thread.send(controls.KEYS.get(key, Command.HUSH))


def _widths(offered: list[controls.Control], room: float) -> list[float]:
    """Where the row is too short, all labels shrink alike, and the keys' names keep their size."""
    for_keys = [130 if len(control.key) > 1 else 66 for control in offered]
    letters = sum(len(control.label) for control in offered)
    letter_width = min(LETTER_WIDTH, (room - sum(for_keys) - GAP * (len(offered) - 1)) / max(1, letters))
    return [width + letter_width * len(control.label) for control, width in zip(offered, for_keys, strict=True)]
