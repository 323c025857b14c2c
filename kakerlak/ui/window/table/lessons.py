"""The pictures that the tutorial lays over the table, to show what its words say."""

import math

from pygame import Vector2

from kakerlak.game.cards import Call
from kakerlak.game.players import SECONDS
from kakerlak.referee.messages import Lesson, Scene
from kakerlak.referee.phrases import Phrases
from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, SHADOW, YELLOW
from kakerlak.ui.window.table import layout
from kakerlak.ui.window.table.cards import card_area
from kakerlak.ui.window.table.clock import draw_clock

_NOISES = {Lesson.SLURP: Call.SLURP, Lesson.HUM: Call.MMM}


def draw_lesson(canvas: Canvas, _: Phrases, scene: Scene) -> None:
    if scene.lesson == Lesson.PILES:
        _both_piles(canvas, _, scene.on_table.position.open_pile)
    if scene.judged or not scene.card_up or scene.on_table.position.winners:
        return
    if scene.lesson == Lesson.CLOCK:
        _three_seconds(canvas, scene)
    elif scene.lesson in _NOISES:
        _noises_take_turns(canvas, _, _NOISES[scene.lesson])


def _both_piles(canvas: Canvas, _: Phrases, open_pile: int) -> None:
    closed = card_area(layout.PILES[1 - open_pile], layout.PILE_WIDTH)
    canvas.text(_("closed pile"), (closed.centerx, closed.bottom + 27), 20, CREAM)
    above = card_area(layout.PILES[open_pile], layout.PILE_WIDTH).midtop
    canvas.picture("down", Vector2(above) - Vector2(0, 56 + 10 * math.sin(canvas.now * 6)), 70)


def _three_seconds(canvas: Canvas, scene: Scene) -> None:
    """A clock that runs again and again, and costs nothing."""
    left = SECONDS - canvas.now % SECONDS if scene.seconds_left is None else scene.seconds_left
    if scene.seconds_left is None:
        draw_clock(canvas, left, SECONDS, SECONDS)
    canvas.box(around(layout.UNDER_PLAYER, 310, 100), SHADOW, 50)
    for number in range(1, round(SECONDS) + 1):
        centre, current = layout.UNDER_PLAYER + Vector2(96 * (2 - number), 0), number == math.ceil(left)
        canvas.disc(centre, 86 if current else 60, YELLOW if current else CREAM)
        canvas.text(str(number), centre, 56 if current else 36)


def _noises_take_turns(canvas: Canvas, _: Phrases, due: Call) -> None:
    """The slurp and then the hum, with the one that is due lit and bouncing."""
    canvas.box(around(layout.UNDER_PLAYER, 330, 124), SHADOW, 34)
    canvas.picture("arrow", layout.UNDER_PLAYER, 44)
    for side, noise in ((-1, Call.SLURP), (1, Call.MMM)):
        centre = layout.UNDER_PLAYER + Vector2(96 * side, 0)
        canvas.box(around(centre, 118, 108), YELLOW if noise == due else CREAM, 26)
        bounce = 8 * abs(math.sin(canvas.now * 7)) if noise == due else 0
        canvas.picture(noise, centre - Vector2(0, 12 + bounce), 76)
        canvas.text(_.word(noise), centre + Vector2(0, 38), 22, INK, 104)
