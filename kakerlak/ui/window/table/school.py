"""What the cooking school shows in place of the players' tiles, and its last page."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2

from kakerlak.game.cards import Call
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.lessons.school import COURSE
from kakerlak.referee.messages import Progress
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, SAND, WHITE, YELLOW
from kakerlak.ui.window.table import layout
from kakerlak.ui.window.table.faces import Figure, Mood, draw_figure

# The six calls, in the order in which a pupil meets them.
CALLS = tuple(dict.fromkeys(call for _card, call in COURSE.values()))


def draw_progress(canvas: Canvas, _: Phrases, progress: Progress) -> None:
    """A call gets its tick only when the referee has recognised it."""
    panel = FRect(140, 10, 1000, 92)
    canvas.panel(panel)
    canvas.text(_("Cooking school"), (panel.x + 170, panel.y + 32), 34, INK, 300)
    number = progress.pupils.index(progress.pupil) + 1
    whose = _("Cook {number} of {count}", number=number, count=len(progress.pupils))
    canvas.text(whose, (panel.x + 170, panel.y + 68), 22, INK, 300)
    for column, call in enumerate(CALLS):
        centre = Vector2(panel.x + 400 + 106 * column, panel.centery)
        canvas.disc(centre, 80, YELLOW if call == progress.call else SAND)
        canvas.picture(call, centre, 62)
        if call in progress.heard:
            canvas.picture("right", centre + Vector2(30, 24), 34)


def draw_request(canvas: Canvas, _: Phrases, call: Call, due: bool) -> None:
    """The call to make, as a picture for a child who cannot read. It bounces while the referee listens."""
    area = around(layout.UNDER_PLAYER, 330, 100)
    canvas.panel(area, YELLOW if due else SAND, 34)
    canvas.picture("talk", (area.x + 38, area.centery), 46)
    canvas.picture(call, (area.x + 112, area.centery - (8 * abs(math.sin(canvas.now * 7)) if due else 0)), 84)
    canvas.text(_.word(call), (area.x + 240, area.centery), 36, INK, 160)


def draw_ending(canvas: Canvas, _: Phrases, progress: Progress, figures: Sequence[Figure]) -> None:
    """`figures` are the pupils'. The page has what is different in a real game."""
    canvas.text(_.exercise(progress), (MIDDLE, 52), 44, CREAM)
    for number, (pupil, figure) in enumerate(zip(progress.pupils, figures, strict=True)):
        x = MIDDLE + 200 * (number - (len(figures) - 1) / 2)
        draw_figure(canvas, figure, (x, 180), 140, Mood.HAPPY)
        canvas.picture("star", (x + 54, 126), 60)
        canvas.text(pupil.name, (x, 274), 26, WHITE, 190)
    for column, (picture, rule) in enumerate(zip(("clock", "fault", "crown"), _.rules_of_a_real_game(), strict=True)):
        panel = around((MIDDLE + 400 * (column - 1), 444), 380, 250)
        canvas.panel(panel, radius=28)
        canvas.picture(picture, (panel.centerx, panel.y + 72), 104)
        canvas.text(rule, (panel.centerx, panel.y + 184), 26, INK, 340, lines=3)
