"""One member's own page: her name, age, animal, help and voice."""

from pygame import FRect

from kakerlak.game.players import Help
from kakerlak.game.rules import Pace
from kakerlak.storage.members import Animal, animal_name
from kakerlak.ui import controls
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, PALE_RED, SAND, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.parts import age_stepper, name_field
from kakerlak.ui.window.screens.screen import Next, Screen, done_button
from kakerlak.ui.window.table.faces import FIGURES, Mood, draw_figure
from kakerlak.ui.window.table.familiarity import draw_familiarity

# The ten animals lie in rows of this many.
ANIMALS_IN_A_ROW = 5


class MemberScreen(Screen):
    """Changes take effect at once. Whatever stores or deletes something leads to a question first."""

    def __init__(self, choices: Choices, index: int, back: Next, enrol: Next, forget: Next, remove: Next) -> None:
        self._choices, self._index = choices, index
        self._back, self._enrol, self._forget, self._remove = back, enrol, forget, remove
        choices.application.memory.load([choices.family.named(choices.phrases)[index].player])

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        choices, _, index = self._choices, self._choices.phrases, self._index
        member = choices.family.named(_)[index]
        canvas.panel(FRect(30, 24, 360, 590), radius=28)
        draw_figure(canvas, FIGURES[member.animal], (210, 142), 200, Mood.HAPPY)
        name_field(ui, FRect(54, 258, 312, 56), choices, index)
        age_stepper(ui, FRect(94, 326, 232, 48), choices, index)
        familiarity = choices.familiarity(member.id)
        canvas.text(_("How well I know your voice"), (210, 408), 20, SOFT_INK, 320)
        draw_familiarity(canvas, (210, 450), familiarity, 44)
        enrol = ui.button(FRect(54, 492, 312, 50), _("Get to know my voice"), YELLOW, flat=True)
        if ui.button(FRect(54, 550, 312, 46), _("Forget my voice"), SAND, 20, flat=True):
            return self._forget()
        self._animals(canvas, ui, member.animal)
        self._help(canvas, ui, member.help)
        if len(choices.family.members) > 1 and ui.button(FRect(30, 644, 360, 54), _("Remove the player"), PALE_RED):
            return self._remove()
        named = choices.variant.pace == Pace.CALM or member.player.young if member.named is None else member.named
        if ui.switch(FRect(430, 646, 440, 50), _("Say my name"), named, 26, CREAM):
            choices.family = choices.family.changed(index, named=not named)
        if done_button(ui, _):
            return self._back()
        return self._enrol() if enrol else self

    def _animals(self, canvas: Canvas, ui: Widgets, own: Animal) -> None:
        choices, _ = self._choices, self._choices.phrases
        canvas.panel(FRect(410, 24, 840, 346), radius=28)
        canvas.text(_("Choose your animal"), (830, 54), 26, SOFT_INK)
        for number, animal in enumerate(Animal):
            row, column = divmod(number, ANIMALS_IN_A_ROW)
            place = around((514 + 158 * column, 148 + 140 * row), 116, 116)
            if animal == own:
                canvas.disc(place.center, 136, YELLOW, INK, 3)
            if ui.area(place, animal_name(_, animal), 58):
                choices.family = choices.family.with_animal(self._index, animal)
            face = ui.lifted(place)
            mood = Mood.HAPPY if animal == own or face != place else Mood.CALM
            draw_figure(canvas, FIGURES[animal], face.center, 116, mood)

    def _help(self, canvas: Canvas, ui: Widgets, help: Help) -> None:
        choices, _ = self._choices, self._choices.phrases
        canvas.panel(FRect(410, 390, 840, 224), CREAM, 28)
        canvas.text(_("Help"), (830, 418), 26, SOFT_INK)
        without_help = controls.help_choices(_, Help())
        for column, (title, value, changed) in enumerate(controls.help_choices(_, help)):
            x = 506 + 162 * column
            canvas.text(title, (x, 462), 19, INK, 154)
            if ui.choice(around((x, 508), 148, 54), value, value != without_help[column][1]):
                choices.family = choices.family.changed(self._index, help=changed)
        note = _("Hints come only when you have had time to think. Gentle: a stammer or an uhh is no fault.")
        if choices.settings.boxed:
            note = _("Nobody gets help while you play by the rules in the box.")
        canvas.text(note, (830, 574), 19, SOFT_INK, 780, lines=2)
