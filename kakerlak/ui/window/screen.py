"""What every screen is."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from kakerlak.ui.window.canvas import Canvas
from kakerlak.ui.window.widgets import Widgets


class Screen(ABC):
    @abstractmethod
    def frame(self, canvas: Canvas, ui: Widgets) -> "Screen":
        """Draw, act on the input, and give the screen for the next frame."""

    def presented(self) -> None:  # noqa: B027 (most screens do not care)
        """The frame has reached the display."""


Next = Callable[[], Screen]
