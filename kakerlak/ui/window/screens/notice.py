"""A page that says one thing, and offers a way on and a way back."""

from dataclasses import dataclass

from kakerlak.narration.phrases import Phrases
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas
from kakerlak.ui.window.drawing.colours import INK, SOFT_INK
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.parts import back_button
from kakerlak.ui.window.screens.screen import ONWARD_BUTTON, PANEL, Next, Screen
from kakerlak.ui.window.table.faces import COCKROACH, Mood, draw_face


@dataclass
class NoticeScreen(Screen):
    """The cockroach says `text` beside a picture. The main button, labelled `action`, leads to `then`."""

    phrases: Phrases
    title: str
    text: str
    action: str
    then: Next
    back: Next
    small_print: str = ""
    picture: str = "microphone"
    mood: Mood = Mood.PUZZLED

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _ = self.phrases
        canvas.title(self.title)
        canvas.panel(PANEL, radius=34)
        draw_face(canvas, COCKROACH, (560, 232), 200, self.mood)
        canvas.picture(self.picture, (740, 250), 140)
        canvas.text(self.text, (MIDDLE, 432), 32, INK, 880, lines=4)
        canvas.text(self.small_print, (MIDDLE, 562), 20, SOFT_INK, 920, lines=3)
        if back_button(ui, _):
            return self.back()
        return self.then() if ui.main_button(ONWARD_BUTTON, self.action) else self
