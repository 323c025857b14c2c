"""The page of a game, a lesson or a recipe in progress."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from kakerlak.app.live_game import LiveGame
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Command, Pause, Phase, Scene
from kakerlak.ui import controls
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import CREAM, GREEN, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets, key_text
from kakerlak.ui.window.screens import dispute, pauses
from kakerlak.ui.window.screens.parts import draw_narrow_band_warning
from kakerlak.ui.window.screens.screen import Next, Screen
from kakerlak.ui.window.table import school
from kakerlak.ui.window.table.answers import draw_answers
from kakerlak.ui.window.table.faces import figures_of
from kakerlak.ui.window.table.level_meter import draw_level_meter
from kakerlak.ui.window.table.view import TableView

# During play the buttons lie in this row, between the level meter and the cockroach.
BUTTON_ROW = FRect(210, 654, 720, 56)
# In a pause the row is longer, because the cockroach and its pot are not drawn.
PAUSE_BUTTON_ROW = FRect(210, 654, 1050, 56)
# The place of the button that opens and closes the page of help, in a pause.
HELP_BUTTON = FRect(940, 654, 320, 56)
# The place of the one button on the school's last page.
READY_BUTTON = FRect(660, 610, 570, 84)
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

    def __init__(
        self, choices: Choices, live: LiveGame, phrases: Phrases, routes: GameRoutes, boxed: bool = False
    ) -> None:
        self._choices, self._live, self._phrases, self._routes = choices, live, phrases, routes
        self._audio_thread = choices.application.audio_thread
        players = live.scene.school.pupils if live.scene.school else live.scene.game.players
        self._figures = dict(
            zip((each.id for each in players), figures_of(players, choices.family.members), strict=True)
        )
        self._table = TableView(phrases, self._figures, boxed)
        self._offered: list[controls.Control] = []
        self._legible: Scene | None = None  # the scene of this frame, if its card can be read
        self._showings_reported = 0
        self._drawn_phase: Phase | None = None
        self._help_is_open = False

    def is_urgent(self) -> bool:
        return self._live.scene.phase not in ON_HOLD

    def is_calm(self) -> bool:
        """While a player thinks, little but her clock moves."""
        return self._live.scene.phase == self._drawn_phase == Phase.LISTENING

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, scene = self._phrases, self._live.scene
        self._legible, self._drawn_phase = None, scene.phase
        self._help_is_open &= scene.phase == Phase.PAUSED
        if scene.phase == Phase.OVER:
            return self._routes.over()
        if scene.phase in ON_HOLD:
            self._on_hold(canvas, ui, scene)
        elif scene.school and scene.school.over:
            school.draw_ending(canvas, _, scene.school, list(self._figures.values()))
            draw_answers(canvas, _, scene, FRect(50, 622, 570, 60))
        else:
            self._table.draw(canvas, scene)
            if scene.table_is_asked and scene.judged:
                dispute.draw_question(canvas, _, scene.judged)
            listening = scene.phase == Phase.LISTENING or scene.table_is_asked
            draw_level_meter(canvas, (20, 682), self._audio_thread.level, listening, narrow=self._choices.narrow_band)
            self._legible = scene if self._table.card_is_legible(canvas.now) else None
        self._buttons(canvas, ui, scene)
        if scene.phase == Phase.PAUSED and ui.button(FRect(20, 654, 176, 56), _("Menu")):
            return self._routes.menu()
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
        _, by_choice = self._phrases, scene.pause is not None and scene.pause.asked_for
        if self._help_is_open:
            if order := pauses.help_table(canvas, ui, _, scene.game, self._figures):
                self._audio_thread.send(order)
        elif by_choice:
            pauses.draw_pause(canvas, _, scene, self._figures)
        else:
            pauses.draw_reason(canvas, _, scene, self._audio_thread.level)
        if not (self._help_is_open or (scene.pause and scene.pause.microphone)):
            draw_answers(canvas, _, scene, FRect(390, 26, 500, 52))
        if self._choices.narrow_band:
            draw_narrow_band_warning(canvas, _, FRect(40, 596, 1200, 46))
        label = _("Done") if self._help_is_open else _("Help and players")
        if by_choice and not (scene.school or scene.pot) and ui.button(HELP_BUTTON, label):
            self._help_is_open, ui.focus = not self._help_is_open, None

    def _buttons(self, canvas: Canvas, ui: Widgets, scene: Scene) -> None:
        offered = [] if self._help_is_open else controls.offered(self._phrases, scene)
        if offered != self._offered:  # or the focus would slip to whichever button takes its place
            self._offered, ui.focus = offered, None
        # Pause comes first, so that it lies in one place throughout the game.
        in_a_row = [each for each in offered if not self._has_its_own_place(canvas, ui, scene, each)]
        in_a_row.sort(key=lambda control: control.command != Command.PAUSE)
        row = PAUSE_BUTTON_ROW if scene.phase in ON_HOLD else BUTTON_ROW
        fills = {Command.GO_ON: GREEN, Command.DISPUTE: YELLOW}
        x = row.x
        for control, width in zip(in_a_row, _widths(in_a_row, row.w), strict=True):
            fill = fills.get(control.command, CREAM)
            if ui.button(FRect(x, row.y, width, row.h), control.label, fill, 24, control.key):
                self._audio_thread.send(control.command)
            x += width + GAP

    def _has_its_own_place(self, canvas: Canvas, ui: Widgets, scene: Scene, control: controls.Control) -> bool:
        """Draws and obeys a button that is too important for the row."""
        command = control.command
        if scene.table_is_asked and command in dispute.BUTTONS:
            pressed = dispute.ruling_button(canvas, ui, control)
        elif command in pauses.buttons(scene):
            area, fill, size = pauses.buttons(scene)[command]
            pressed = ui.button(area, control.label, fill, size, control.key, flat=True)
        elif scene.school and scene.phase == Phase.WINNING:
            pressed = ui.button(READY_BUTTON, control.label, GREEN, 38, control.key)
        else:
            return False
        if pressed:
            self._audio_thread.send(command)
        return True

    def _keys(self, ui: Widgets, scene: Scene) -> None:
        """S and Escape also skip the school. A key that has no meaning still cuts the referee's speech short."""
        for event in ui.keys:
            if scene.school and (key_text(event) == "s" or event.key == pygame.K_ESCAPE):
                self._audio_thread.send(Command.FINISH)
            elif event.key == pygame.K_ESCAPE:
                self._audio_thread.send(Command.PAUSE)
            else:
                self._audio_thread.send(controls.KEYS.get(key_text(event), Command.HUSH))


def _widths(offered: list[controls.Control], room: float) -> list[float]:
    """Where the row is too short, all labels shrink alike, and the keys' names keep their size."""
    for_keys = [130 if len(control.key) > 1 else 66 for control in offered]
    letters = sum(len(control.label) for control in offered)
    letter_width = min(LETTER_WIDTH, (room - sum(for_keys) - GAP * (len(offered) - 1)) / max(1, letters))
    return [width + letter_width * len(control.label) for control, width in zip(offered, for_keys, strict=True)]
