"""What a table that cooks together sees in place of the players' tiles: the pot, and the cockroach on its way there."""

from pygame import FRect

from kakerlak.game.recipes import Pot
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import GREEN, INK, PALE_RED, RED, SAND
from kakerlak.ui.window.table.faces import COCKROACH, Mood, draw_face

# The panel along the top, in units.
PANEL = FRect(12, 8, 1256, 94)
# The cockroach's way, at whose end the pot stands.
WAY = FRect(66, 42, 800, 26)
# The bar that fills with each right call.
BAR = FRect(1010, 58, 240, 30)


def draw_race(canvas: Canvas, pot: Pot, soup: str, hop: float) -> None:
    recipe = pot.recipe
    canvas.panel(PANEL)
    for step in range(recipe.steps):
        place = WAY.x + WAY.w * step / recipe.steps, WAY.centery
        canvas.disc(place, WAY.h, RED if step < pot.steps else PALE_RED)
    canvas.picture("soup", (WAY.right + 70, PANEL.centery), 88)
    mood = Mood.NERVOUS if pot.calls / recipe.calls > pot.steps / recipe.steps + 1 / 2 else Mood.HAPPY
    draw_face(canvas, COCKROACH, (WAY.x + WAY.w * pot.steps / recipe.steps, WAY.centery - hop), 84, mood)
    canvas.text(soup, (BAR.centerx, 34), 26, INK, BAR.w)
    canvas.box(BAR, SAND, 15)
    if pot.calls:
        canvas.box(FRect(BAR.topleft, (BAR.h + (BAR.w - BAR.h) * pot.calls / recipe.calls, BAR.h)), GREEN, 15)
    canvas.text(f"{pot.calls} / {recipe.calls}", BAR.center, 22)
