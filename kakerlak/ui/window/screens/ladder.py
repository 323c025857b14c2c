"""The cooking school's page: one pupil's levels and stars."""

from collections.abc import Callable

from pygame import FRect

from kakerlak.family.progress import offered_level
from kakerlak.game.ladder import Rule
from kakerlak.game.players import Player
from kakerlak.narration.lessons import level_name
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, WHITE, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.parts import back_button
from kakerlak.ui.window.screens.screen import ONWARD_BUTTON, Next, Screen
from kakerlak.ui.window.table.faces import FIGURES, Mood, draw_figure
from kakerlak.ui.window.table.school import PICTURES, draw_stars

# Each level's tile stands this many units higher than the one before.
RISE = 34


class LadderScreen(Screen):
    """Any level can be chosen. The one that the pupil is offered is lit, and the main button starts it."""

    def __init__(self, choices: Choices, pupil: Player, start: Callable[[Player, Rule], Screen], back: Next) -> None:
        self._choices, self._pupil, self._start, self._back = choices, pupil, start, back

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _ = self._choices.phrases
        canvas.title(_("Cooking school"))
        self._pupils(canvas, ui)
        results = self._choices.records.of(self._pupil.id)
        offered, chosen = offered_level(results), None
        for level in Rule:
            tile = FRect(34 + 204 * (level - 1), 410 - RISE * (level - 1), 192, 200)
            if ui.area(tile, level_name(_, level), 22):
                chosen = level
            face = ui.lifted(tile)
            canvas.panel(face, YELLOW if level == offered else CREAM)
            canvas.text(str(level.value), (face.x + 24, face.y + 26), 28)
            canvas.picture(PICTURES[level], (face.centerx, face.y + 62), 100)
            canvas.text(level_name(_, level), (face.centerx, face.y + 132), 24, INK, face.w - 16)
            draw_stars(canvas, (face.centerx, face.y + 172), results.stars.get(level, 0), 42)
        if ui.main_button(ONWARD_BUTTON, _("Practise, {name}!", name=self._pupil.name)):
            chosen = offered
        if back_button(ui, _):
            return self._back()
        return self._start(self._pupil, chosen) if chosen else self

    def _pupils(self, canvas: Canvas, ui: Widgets) -> None:
        members = self._choices.family.named(self._choices.phrases)
        for number, member in enumerate(members):
            place = around((MIDDLE + 170 * (number - (len(members) - 1) / 2), 146), 88, 88)
            if member.id == self._pupil.id:
                canvas.disc(place.center, 104, YELLOW, INK, 3)
            if ui.area(place, member.name, 44):
                self._pupil = member.player
            mood = Mood.HAPPY if member.id == self._pupil.id else Mood.CALM
            draw_figure(canvas, FIGURES[member.animal], ui.lifted(place).center, 88, mood)
            canvas.text(member.name, (place.centerx, 214), 22, WHITE, 160)
