"""The clock under the new card."""

import math

from pygame import FRect, Vector2

from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import GREEN, RED, SHADOW, YELLOW
from kakerlak.ui.window.table import layout

# For this many seconds before the end the clock is red and rings, and the player sweats.
LAST_SECONDS = 1.0


def draw_clock(canvas: Canvas, left: float, whole: float, usual: float) -> None:
    """`left` of this turn's `whole` seconds remain. A clock that is shorter than the `usual` is drawn shorter."""
    track = around(layout.CLOCK, 2 * round(layout.CARD_WIDTH * whole / usual / 2), 22)
    canvas.box(track.inflate(8, 8), SHADOW, 15)
    ringing = left <= LAST_SECONDS
    colour = GREEN if left > whole * 2 / 3 else YELLOW
    canvas.bar(FRect(track.topleft, (track.w * min(1, left / whole), track.h)), RED if ringing else colour)
    place = Vector2(track.x - 34, track.centery)
    if ringing:
        canvas.picture("clock", place + Vector2(4 * math.sin(canvas.now * 50), -6), 62)
    else:
        canvas.picture("clock", place, 42)
