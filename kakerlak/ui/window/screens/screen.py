"""What every screen is."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame
from pygame import FRect

from kakerlak.narration.phrases import Phrases
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.widgets import Widgets

# The place of the panel, on a page that has one big one.
PANEL = FRect(140, 100, 1000, 510)
# The way back lies under its left end.
BACK_BUTTON = FRect(140, 634, 250, 64)
# The way on lies under its right end.
ONWARD_BUTTON = FRect(800, 634, 340, 64)


class Screen(ABC):
    """One page of the window. It is asked for a whole frame at a time."""

    def is_urgent(self) -> bool:
        """Whether it may change by itself at any moment, and the change must show at once."""
        return False

    def is_calm(self) -> bool:
        """Whether nothing has happened since its last frame, and only slow things move."""
        return False

    def is_listening(self) -> bool:
        """Whether a sound from the players is due, so that nothing else may be said."""
        return self.is_urgent()

    @abstractmethod
    def frame(self, canvas: Canvas, ui: Widgets) -> "Screen":
        """Draws, acts on the input, and returns the screen for the next frame."""

    def presented(self) -> None:  # noqa: B027 (most screens do not care)
        """The frame has reached the display."""

    def stalled(self) -> None:  # noqa: B027
        """The whole program has stood still, as it does on Windows while the window is dragged."""

    def closed(self) -> None:  # noqa: B027
        """The window has been closed on this screen."""


Next = Callable[[], Screen]


def done_button(ui: Widgets, _: Phrases) -> bool:
    """The way back from a page of settings."""
    return ui.main_button(FRect(910, 640, 340, 62), _("Done")) or ui.pressed(pygame.K_ESCAPE)
