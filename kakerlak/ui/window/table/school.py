"""What the cooking school shows in place of the players' tiles, and the first lesson's last page."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2
from pygame.typing import Point

from kakerlak.game.cards import Call
from kakerlak.game.ladder import STARS, Rule
from kakerlak.narration import lessons
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Progress
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, SAND, WHITE, YELLOW
from kakerlak.ui.window.table import layout
from kakerlak.ui.window.table.faces import Figure, Mood, draw_figure

# The picture of each level.
PICTURES = {
    Rule.TRUTH: "gulerod",
    Rule.LIES: "mask",
    Rule.SLURP: "slurp",
    Rule.MMM: "mmm",
    Rule.TWO_PILES: "kakerlak",
    Rule.CLOCK: "clock",
}


def draw_stars(canvas: Canvas, centre: Point, stars: int, size: float) -> None:
    """A star that is not earned is an empty place."""
    for number in range(max(STARS)):
        place = Vector2(centre) + Vector2(1.1 * size * (number - 1), 0)
        if number < stars:
            canvas.picture("star", place, size)
        else:
            canvas.disc(place, size * 0.6, SAND)


def draw_progress(canvas: Canvas, _: Phrases, progress: Progress) -> None:
    """Each card that is done gets a tick."""
    panel, rule = FRect(12, 8, 1256, 94), max(progress.rules)
    canvas.panel(panel)
    canvas.picture(PICTURES[rule], (66, panel.centery), 72)
    canvas.text(lessons.level_name(_, rule), (118, panel.centery), 34, INK, 290, anchor="midleft")
    for number in range(progress.cards):
        centre = 454 + 70 * number, panel.centery
        if number < progress.done:
            canvas.picture("right", centre, 56)
        else:
            canvas.disc(centre, 52, YELLOW if number == progress.done else SAND)


def draw_request(canvas: Canvas, _: Phrases, call: Call, due: bool) -> None:
    """The call to make, as a picture for a child who cannot read. It bounces while the referee listens."""
    area = around(layout.UNDER_PLAYER, 330, 100)
    canvas.panel(area, YELLOW if due else SAND, 34)
    canvas.picture("talk", (area.x + 38, area.centery), 46)
    canvas.picture(call, (area.x + 112, area.centery - (8 * abs(math.sin(canvas.now * 7)) if due else 0)), 84)
    canvas.text(_.word(call), (area.x + 240, area.centery), 36, INK, 160)


def draw_ending(canvas: Canvas, _: Phrases, progress: Progress, figures: Sequence[Figure]) -> None:
    """`figures` are the pupils'. The page has what is different in a real game."""
    canvas.text(lessons.result(_, progress), (MIDDLE, 52), 44, CREAM)
    for number, (pupil, figure) in enumerate(zip(progress.pupils, figures, strict=True)):
        x = MIDDLE + 200 * (number - (len(figures) - 1) / 2)
        draw_figure(canvas, figure, (x, 180), 140, Mood.HAPPY)
        canvas.picture("star", (x + 54, 126), 60)
        canvas.text(pupil.name, (x, 274), 26, WHITE, 190)
    for column, (picture, rule) in enumerate(
        zip(("clock", "fault", "crown"), lessons.rules_of_a_real_game(_), strict=True)
    ):
        panel = around((MIDDLE + 400 * (column - 1), 444), 380, 250)
        canvas.panel(panel, radius=28)
        canvas.picture(picture, (panel.centerx, panel.y + 72), 104)
        canvas.text(rule, (panel.centerx, panel.y + 184), 26, INK, 340, lines=3)
