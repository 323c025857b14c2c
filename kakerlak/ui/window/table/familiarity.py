"""The sign of how well the referee knows a player's voice."""

from pygame import FRect
from pygame.typing import Point

from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import GREEN, SOFT_INK

# How well the referee knows a voice is shown in this many steps.
STEPS = 5


def draw_familiarity(canvas: Canvas, centre: Point, familiarity: float, size: float) -> None:
    """An ear, and rising bars that fill as the referee gets to know a voice. It is three times as wide as `size`."""
    x, y = centre[0], centre[1]
    canvas.picture("ear", (x - size, y), size)
    for step in range(STEPS):
        height = size * (0.35 + 0.15 * step)
        bar = FRect(x + size * (0.38 * step - 0.35), y + size / 2 - height, size * 0.3, height)
        if step < round(familiarity * STEPS):
            canvas.box(bar, GREEN, 3)
        else:
            canvas.box(bar, "none", 3, SOFT_INK, 1)
