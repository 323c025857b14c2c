"""The strip under a result, with the game's best moments and the cockroach's joke."""

from pygame import FRect

from kakerlak.narration.moments import for_playback
from kakerlak.narration.phrases import Phrases
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import INK, SOFT_INK, WHITE, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.table.faces import COCKROACH, Mood, draw_face

# A moment's button is this many units wide.
BUTTON_WIDTH = 240


def draw_finale(canvas: Canvas, ui: Widgets, _: Phrases, choices: Choices, area: FRect) -> None:
    """A click plays a moment again."""
    finale, left = choices.application.finale, area.x
    for label, picture, moment in (
        (_("Best slurp"), "slurp", finale.slurp),
        (_("Funniest fault"), "mask", finale.fault),
    ):
        if not moment:
            continue
        button = FRect(left, area.y, BUTTON_WIDTH, area.h)
        if ui.area(button, label, 22):
            choices.say(for_playback(moment.sound))
        face, left = ui.lifted(button), button.right + 10
        canvas.panel(face, YELLOW)
        canvas.picture(picture, (face.x + 38, face.centery), 54)
        canvas.text(label, (face.x + 152, face.centery - 13), 21, INK, 160)
        canvas.text(moment.player.name, (face.x + 152, face.centery + 13), 19, SOFT_INK, 160)
    if finale.quip:
        bubble = FRect(left, area.y, area.right - left, area.h)
        canvas.panel(bubble, WHITE, 28)
        draw_face(canvas, COCKROACH, (bubble.x + 10 + area.h / 2, bubble.centery), area.h, Mood.HAPPY)
        words = FRect(bubble.x + area.h + 16, area.y, bubble.w - area.h - 32, area.h)
        canvas.text(finale.quip, words.center, min(28, area.h * 0.37), INK, words.w, lines=2)
