"""The sign that the microphone hears."""

import math
from collections.abc import Sequence

from pygame import FRect
from pygame.typing import Point

from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, GREEN, SOFT_INK, YELLOW

# The meter has this many bars, which fill its width.
BARS = 7
# The bars stand still below this level, from 0 to 1, so that a quiet room costs no drawing.
QUIET_LEVEL = 0.25


def draw_level_meter(
    canvas: Canvas, left: Point, level: float, listening: bool = True, size: float = 44, narrow: bool = False
) -> None:
    """A microphone, and bars that move with what it hears. It is four times as wide as `size`.

    A `narrow`-band microphone is drawn as a headset, on yellow.
    """
    swings = (level * (0.65 + 0.35 * math.sin(canvas.now * 11 + number * 1.9)) for number in range(BARS))
    shares = swings if level > QUIET_LEVEL else [0.0] * BARS
    heights = tuple(2 * round(size * (0.2 + 0.76 * share) / 2) for share in shares)  # even ones keep the cache small
    canvas.still(_meter, left[0], left[1], size, narrow, GREEN if listening else SOFT_INK, heights)


def _meter(canvas: Canvas, x: float, y: float, size: float, narrow: bool, colour: str, heights: Sequence[int]) -> None:
    canvas.box(FRect(x, y - size * 0.6, size * 4, size * 1.2), YELLOW if narrow else CREAM, size)
    canvas.picture("headset" if narrow else "microphone", (x + size * 0.7, y), size * 0.85)
    for number, height in enumerate(heights):
        canvas.box(around((x + size * (1.45 + number * 0.34), y), size * 0.2, height), colour)
