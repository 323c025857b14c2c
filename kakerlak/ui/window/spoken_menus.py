"""Says what the pointer or the keyboard's focus is on, for a child who cannot read."""

from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import Screen

# The pointer has to rest on a button for this long, so that those on its way are passed in silence. Guessed.
RESTING_SECONDS = 0.3


class SpokenMenus:
    """Each button is said once for each time that the pointer comes to it."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._pointed = ""
        self._due_at: float | None = None

    def follow(self, screen: Screen, ui: Widgets) -> None:
        """After each frame. A button that has only appeared under a resting pointer is not said."""
        choices, now = self._choices, ui.canvas.now
        if ui.pointed != self._pointed:
            self._pointed, self._due_at = ui.pointed, now + RESTING_SECONDS if ui.pointed and ui.has_moved else None
        if self._due_at is not None and now >= self._due_at:
            self._due_at = None
            if choices.menus_speak and choices.microphone_open and not screen.is_listening():
                choices.say(self._pointed)
