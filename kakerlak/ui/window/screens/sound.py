"""The page on which the family chooses how the referee sounds."""

from dataclasses import replace

from pygame import FRect

from kakerlak.audio.style import Speed, Voice
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import INK
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.parts import choice_row
from kakerlak.ui.window.screens.screen import Next, Screen, done_button
from kakerlak.ui.window.screens.voice import VoiceScreen, can_be_fetched, fetch_button

# Each of these volumes sounds about half as loud as the next.
VOLUMES = (10, 25, 50, 100)


class SoundScreen(Screen):
    """The referee says a sentence after each change, so that it can be heard."""

    def __init__(self, choices: Choices, back: Next) -> None:
        self._choices, self._back = choices, back

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        choices, _, style = self._choices, self._choices.phrases, self._choices.application.style
        canvas.title(_("Sound"))
        volumes = {volume: f"{volume}%" for volume in VOLUMES}
        speeds = {Speed.SLOW: _("Slowly"), Speed.USUAL: _("As usual"), Speed.QUICK: _("Quickly")}
        voices = {Voice.USUAL: _("The usual"), Voice.HIGH: _("High"), Voice.DEEP: _("Deep")}
        volume = choice_row(ui, _row(canvas, 0, "ear", _("Volume")), volumes, style.volume, 26)
        speed = choice_row(ui, _row(canvas, 1, "snail", _("I speak")), speeds, style.speed, 26)
        voice = choice_row(ui, _row(canvas, 2, "kakerlak", _("My voice")), voices, style.voice, 26)
        if volume or speed or voice:
            choices.restyle(
                replace(style, volume=volume or style.volume, speed=speed or style.speed, voice=voice or style.voice)
            )
            choices.say(_("This is how I sound."))
        row = _row(canvas, 3, "talk", _("Menus"))
        if ui.switch(row, _("Say what the pointer is on"), choices.menus_speak, 26):
            choices.choose(menus_speak=not choices.menus_speak)
        if can_be_fetched(choices) and fetch_button(ui, choices, FRect(140, 640, 520, 62), 26):
            return VoiceScreen(choices, lambda: self)
        return self._back() if done_button(ui, _) else self


def _row(canvas: Canvas, number: int, picture: str, title: str) -> FRect:
    """Draws a row's panel, and returns the place of its buttons."""
    panel = FRect(140, 104 + 130 * number, 1000, 112)
    canvas.panel(panel, radius=26)
    canvas.picture(picture, (panel.x + 62, panel.centery), 76)
    canvas.text(title, (panel.x + 120, panel.centery), 30, INK, 220, anchor="midleft")
    return FRect(panel.x + 356, panel.y + 22, 620, 68)
