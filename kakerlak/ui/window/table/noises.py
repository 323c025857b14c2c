"""The sign that shows whether a slurp or an mmm comes next."""

from pygame import FRect

from kakerlak.game.cards import Call
from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, SHADOW, YELLOW

# The sign lies at the end of the row of buttons, next to the cockroach.
SIGN = FRect(640, 648, 290, 64)


def draw_next_noise(canvas: Canvas, heading: str, due: Call) -> None:
    canvas.box(SIGN, SHADOW, 32)
    canvas.text(heading, (SIGN.x + 74, SIGN.centery), 22, CREAM, 120, lines=2)
    for x, noise in ((176, Call.SLURP), (248, Call.MMM)):
        centre = SIGN.x + x, SIGN.centery
        if noise == due:
            canvas.box(around(centre, 68, 60), YELLOW, 26)
        canvas.picture(noise, centre, 54 if noise == due else 30)
