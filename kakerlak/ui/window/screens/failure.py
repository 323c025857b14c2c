"""The last page, when an error ends the program. A family that started it from the desktop sees no terminal."""

import pygame

from kakerlak import paths
from kakerlak.errors import KakerlakError, Message
from kakerlak.narration.phrases import Phrases
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas
from kakerlak.ui.window.drawing.colours import INK
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import ONWARD_BUTTON, PANEL, Screen
from kakerlak.ui.window.table.faces import COCKROACH, Mood, draw_face


class FailureScreen(Screen):
    """Says what went wrong, or else where the log is, until the family has read it."""

    def __init__(self, phrases: Phrases, error: Exception) -> None:
        self.read = False
        self._phrases = phrases
        unforeseen = Message(
            "Something unforeseen went wrong: try again, and if you report it, send {log}.", log=paths.log()
        )
        self._text = phrases.language.translate(error.message if isinstance(error, KakerlakError) else unforeseen)

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _ = self._phrases
        canvas.title(_("Oops!"))
        canvas.panel(PANEL, radius=34)
        draw_face(canvas, COCKROACH, (MIDDLE, 232), 200, Mood.OOPS)
        canvas.text(self._text, (MIDDLE, 460), 30, INK, 920, lines=5)
        if ui.main_button(ONWARD_BUTTON, _("Close")) or ui.pressed(pygame.K_ESCAPE):
            self.read = True
        return self
