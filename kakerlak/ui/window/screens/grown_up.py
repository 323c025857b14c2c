"""The page that comes before anything is stored of a voice, and before anything is deleted."""

from dataclasses import dataclass, field

from pygame import FRect

from kakerlak.family.grown_up import Sum
from kakerlak.narration.phrases import Phrases
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas
from kakerlak.ui.window.drawing.colours import INK, PALE_RED, RED, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import ENTER_KEYS, Widgets
from kakerlak.ui.window.screens.parts import back_button
from kakerlak.ui.window.screens.screen import ONWARD_BUTTON, PANEL, Next, Screen
from kakerlak.ui.window.table.faces import COCKROACH, Mood, draw_face

# The answer is typed here, beside its question.
ANSWER = FRect(930, 490, 130, 64)


@dataclass
class GrownUpScreen(Screen):
    """Says what `action` will do. It leads to `then` only once the answer to a sum has been typed."""

    phrases: Phrases
    title: str
    text: str
    small_print: str
    action: str
    then: Next
    back: Next
    deletes: bool = False
    _sum: Sum = field(default_factory=Sum)
    _typed: str = ""
    _refused: bool = False

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _ = self.phrases
        canvas.title(self.title)
        canvas.panel(PANEL, radius=34)
        draw_face(canvas, COCKROACH, (580, 190), 140, Mood.PUZZLED if self.deletes else Mood.CALM)
        canvas.picture("unsure" if self.deletes else "ear", (715, 200), 100)
        canvas.text(self.text, (MIDDLE, 335), 30, INK, 900, lines=3)
        canvas.text(self.small_print, (MIDDLE, 432), 20, SOFT_INK, 900, lines=2)
        canvas.text(self._sum.question(_), (ANSWER.x - 20, ANSWER.centery), 26, INK, 720, anchor="midright")
        if self._refused:
            canvas.text(_("That is not the answer, so nothing has changed."), (MIDDLE, 582), 22, RED, 900)
        self._typed = ui.number_field(ANSWER, self._typed)
        if back_button(ui, _):
            return self.back()
        if ui.button(ONWARD_BUTTON, self.action, PALE_RED if self.deletes else YELLOW, 30) or ui.pressed(*ENTER_KEYS):
            if self._sum.is_answered_by(self._typed):
                return self.then()
            self._sum, self._typed, self._refused = Sum(), "", True
        return self
