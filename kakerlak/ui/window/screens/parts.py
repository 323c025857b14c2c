"""Groups of widgets and pictures that several screens share."""

from collections.abc import Mapping
from typing import TypeVar

import pygame
from pygame import FRect

from kakerlak.game.rules import Variant
from kakerlak.narration.phrases import Phrases
from kakerlak.storage.members import animal_name
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import BACK_BUTTON

T = TypeVar("T")
# The units between two buttons in a row.
GAP = 8


def choice_row(ui: Widgets, row: FRect, labels: Mapping[T, str], chosen: T | None, size: float = 20) -> T | None:
    """Buttons side by side, of which one is lit. Returns the value of the one that was pressed."""
    width, pressed = (row.w + GAP) / len(labels), None
    for number, (value, label) in enumerate(labels.items()):
        if ui.choice(FRect(row.x + width * number, row.y, width - GAP, row.h), label, value == chosen, size):
            pressed = value
    return pressed


def back_button(ui: Widgets, _: Phrases) -> bool:
    return ui.button(BACK_BUTTON, _("Back"), size=26) or ui.pressed(pygame.K_ESCAPE)


def variant_names(_: Phrases, variant: Variant) -> list[str]:
    extras = {
        _("Shrinking time"): variant.shrinking,
        _("Strict"): variant.strict,
        _("For the insatiable"): variant.insatiable,
    }
    return list(filter(extras.get, extras))


def name_field(ui: Widgets, rect: FRect, choices: Choices, index: int) -> None:
    member = choices.family.members[index]
    name = ui.name_field(rect, member.name, animal_name(choices.phrases, member.animal))
    choices.family = choices.family.changed(index, name=name)


def age_stepper(ui: Widgets, row: FRect, choices: Choices, index: int) -> None:
    _, age = choices.phrases, choices.family.members[index].age
    for step, label, x in ((-1, "–", row.x), (1, "+", row.right - row.h)):
        if ui.stepper(FRect(x, row.y, row.h, row.h), label):
            choices.family = choices.family.with_age_stepped(index, step)
    years = _("{age} years", age=age) if age else _("grown-up")
    ui.canvas.text(years, row.center, 22, INK, row.w - 2 * row.h - GAP)


def draw_narrow_band_warning(canvas: Canvas, _: Phrases, area: FRect) -> None:
    size = min(area.h - 8, 56)
    canvas.panel(area, YELLOW)
    canvas.picture("headset", (area.x + 12 + size / 2, area.centery), size)
    text = _("This microphone sounds like a headset, so I may miss slurps. Choose the computer's own in the menu.")
    words = FRect(area.x + size + 20, area.y, area.w - size - 32, area.h)
    canvas.text(text, words.center, 20, INK, words.w, lines=int(area.h // 26))
