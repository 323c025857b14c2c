"""Groups of widgets and pictures that several screens share."""

from collections.abc import Mapping
from typing import TypeVar

from pygame import FRect
from pygame.typing import Point

from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import GREEN, INK, SAND, SOFT_INK
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.table.faces import animal_name

T = TypeVar("T")
# The units between two buttons in a row.
GAP = 8
# How well the referee knows a voice is shown in this many steps.
FAMILIARITY_STEPS = 5


def choice_row(ui: Widgets, row: FRect, labels: Mapping[T, str], chosen: T | None, size: float = 20) -> T | None:
    """Buttons side by side, of which one is lit. Returns the value of the one that was pressed."""
    width, pressed = (row.w + GAP) / len(labels), None
    for number, (value, label) in enumerate(labels.items()):
        if ui.choice(FRect(row.x + width * number, row.y, width - GAP, row.h), label, value == chosen, size):
            pressed = value
    return pressed


def name_field(ui: Widgets, rect: FRect, choices: Choices, index: int) -> None:
    member = choices.family.members[index]
    name = ui.name_field(rect, member.name, animal_name(choices.phrases, member.animal))
    choices.family = choices.family.changed(index, name=name)


def age_stepper(ui: Widgets, row: FRect, choices: Choices, index: int) -> None:
    _, age = choices.phrases, choices.family.members[index].age
    for step, label, x in ((-1, "–", row.x), (1, "+", row.right - row.h)):
        if ui.button(FRect(x, row.y, row.h, row.h), label, SAND, 28, flat=True):
            choices.family = choices.family.with_age_stepped(index, step)
    years = _("{age} years", age=age) if age else _("grown-up")
    ui.canvas.text(years, row.center, 22, INK, row.w - 2 * row.h - GAP)


def draw_familiarity(canvas: Canvas, centre: Point, familiarity: float, size: float) -> None:
    """An ear, and rising bars that fill as the referee gets to know a voice. It is three times as wide as `size`."""
    x, y = centre[0], centre[1]
    canvas.picture("ear", (x - size, y), size)
    for step in range(FAMILIARITY_STEPS):
        height = size * (0.35 + 0.15 * step)
        bar = FRect(x + size * (0.38 * step - 0.35), y + size / 2 - height, size * 0.3, height)
        if step < round(familiarity * FAMILIARITY_STEPS):
            canvas.box(bar, GREEN, 3)
        else:
            canvas.box(bar, "none", 3, SOFT_INK, 1)
