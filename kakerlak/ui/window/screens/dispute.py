"""What lies over the table while it is asked whether a call was right."""

from pygame import FRect

from kakerlak.game.rules import Ruling
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Command, Judged
from kakerlak.ui import controls
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import INK, PALE_GREEN, PALE_RED, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.table.view import draw_right_calls

# The question takes the place of the players' tiles.
QUESTION = FRect(12, 8, 1256, 94)
# Each ruling's button, with its colour and its picture. They take the place of the cockroach's bubble.
BUTTONS = {
    Command.WAS_RIGHT: (FRect(20, 548, 448, 98), PALE_GREEN, Ruling.RIGHT),
    Command.WAS_FAULT: (FRect(482, 548, 448, 98), PALE_RED, Ruling.FAULT),
}


def draw_question(canvas: Canvas, _: Phrases, judged: Judged) -> None:
    """With the right calls, and how often the table has let this player off before."""
    canvas.panel(QUESTION, YELLOW)
    canvas.picture("ear", (QUESTION.x + 52, QUESTION.centery), 68)
    left, right = QUESTION.x + 100, draw_right_calls(canvas, judged.game.expected.calls, QUESTION.inflate(-16, 0))
    cleared = judged.game.times_cleared(judged.game.position.seat)
    canvas.text(_.question(judged), ((left + right) / 2, QUESTION.centery - 13 * bool(cleared)), 42, INK, right - left)
    if cleared:
        canvas.text(_.cleared(cleared), ((left + right) / 2, QUESTION.bottom - 19), 24, INK)


def ruling_button(canvas: Canvas, ui: Widgets, control: controls.Control) -> bool:
    area, fill, picture = BUTTONS[control.command]
    pressed, face = ui.area(area, control.label, 24), ui.lifted(area)
    canvas.panel(face, fill, 24)
    canvas.picture(picture, (face.x + 54, face.centery), 76)
    canvas.text(control.label, (face.centerx + 36, face.centery), 34, INK, face.w - 140)
    canvas.text(control.key, (face.right - 20, face.bottom - 18), 16, SOFT_INK)
    return pressed
