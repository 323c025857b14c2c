"""The page of the recipes that the table cooks together."""

from collections.abc import Callable

from pygame import FRect

from kakerlak.family.progress import recipes_cooked
from kakerlak.game.recipes import RECIPES, Recipe, recipe_after
from kakerlak.narration.cooking import soup_name
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas
from kakerlak.ui.window.drawing.colours import CREAM, INK, SAND, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.parts import back_button, variant_names
from kakerlak.ui.window.screens.screen import ONWARD_BUTTON, Next, Screen

# The picture of each recipe.
PICTURES = ("gulerod", "porre", "svamp", "chili", "flame", "crown")


class RecipesScreen(Screen):
    """The table's next recipe is lit. Those before it have a tick, and those after it have yet to be earned."""

    def __init__(self, choices: Choices, start: Callable[[int], Screen], back: Next) -> None:
        self._choices, self._start, self._back = choices, start, back

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _ = self._choices.phrases
        canvas.title(_("Together against the cockroach"))
        canvas.text(_("Every right call goes into the pot. At every fault I come closer!"), (MIDDLE, 108), 26, CREAM)
        cooked = recipes_cooked(self._choices.records, self._choices.people)
        following, chosen = recipe_after(cooked), None
        for index, recipe in enumerate(RECIPES):
            row, column = divmod(index, 3)
            tile, is_open = FRect(30 + 412 * column, 148 + 236 * row, 396, 220), recipe.number <= following.number
            if is_open and ui.area(tile, soup_name(_, recipe), 22):
                chosen = recipe
            face = ui.lifted(tile) if is_open else tile
            canvas.panel(face, YELLOW if recipe == following else CREAM if is_open else SAND)
            self._recipe(canvas, face, recipe, PICTURES[index] if is_open else "unsure")
            if recipe.number <= cooked:
                canvas.picture("right", (face.right - 34, face.y + 34), 52)
        if ui.main_button(ONWARD_BUTTON, _("Cook!"), key=_("Space")):
            chosen = following
        if back_button(ui, _):
            return self._back()
        return self._start(chosen.number) if chosen else self

    def _recipe(self, canvas: Canvas, tile: FRect, recipe: Recipe, picture: str) -> None:
        _, x = self._choices.phrases, tile.x + 270
        canvas.picture("pot", (tile.x + 84, tile.y + 140), 140)
        canvas.picture(picture, (tile.x + 84, tile.y + 72), 84)
        canvas.text(soup_name(_, recipe), (x, tile.y + 78), 30, INK, 220)
        canvas.text(_("{count} in the pot", count=recipe.calls), (x, tile.y + 116), 22, INK, 220)
        canvas.text(" + ".join(variant_names(_, recipe.variant)), (x, tile.y + 168), 18, SOFT_INK, 220, lines=3)
