"""The page on which the pace and the variants are chosen, each with its explanation."""

from dataclasses import replace

from pygame import FRect

from kakerlak.game.cards import VEGETABLES, Call, Card, Name
from kakerlak.game.rules import Pace
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, GREEN, INK, RED, SAND, SOFT_INK, WHITE, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import Next, Screen, done_button
from kakerlak.ui.window.table.cards import draw_card, draw_pile

# The page's four panels, in units.
PACE = FRect(30, 100, 602, 250)
SHRINKING = FRect(648, 100, 602, 250)
STRICT = FRect(30, 368, 602, 250)
INSATIABLE = FRect(648, 368, 602, 250)
# The switch for the rules as they are in the box lies under them.
BOX = FRect(30, 636, 862, 66)
# The picture of a shrinking clock: the cards in a pile, and the length and colour of the clock beside it.
SHRINKING_CLOCKS = ((1, 96, GREEN), (10, 62, YELLOW), (22, 34, RED))


class RulesScreen(Screen):
    """Has one panel for the pace, and one for each variant."""

    def __init__(self, choices: Choices, back: Next) -> None:
        self._choices, self._back = choices, back
        self._vocabulary = Vocabulary.of(choices.phrases.language, True, choices.wishes.house_words)

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, variant = self._choices.phrases, self._choices.variant
        canvas.title(_("Pace and rules"))
        self._pace(canvas, ui)
        text = _("The bigger the piles, the less time you have.")
        self._variant(canvas, ui, SHRINKING, "shrinking", _("Shrinking time"), text)
        self._shrinking_picture(canvas)
        text = _("A lie may be neither what is on the pile nor what was just said.")
        self._variant(canvas, ui, STRICT, "strict", _("Strict"), text)
        self._strict_picture(canvas)
        text = _("Each vegetable has one more name, and both count.")
        if variant.names_alternate:
            text = _("Each vegetable has one more name. With Strict, the two names take turns.")
        self._variant(canvas, ui, INSATIABLE, "insatiable", _("For the insatiable"), text)
        self._second_names(canvas)
        self._box(canvas, ui)
        return self._back() if done_button(ui, _) else self

    def _box(self, canvas: Canvas, ui: Widgets) -> None:
        _, boxed = self._choices.phrases, self._choices.settings.boxed
        canvas.panel(BOX, CREAM, 22, YELLOW, 6 if boxed else 0)
        if ui.switch(FRect(BOX.x + 20, BOX.y + 9, 290, 48), _("As in the box"), boxed, 28):
            self._choices.choose(boxed=not boxed)
        text = _("All the cards, three seconds, and no help for anyone.")
        canvas.text(text, (BOX.x + 320, BOX.centery), 22, INK, BOX.w - 340, anchor="midleft")

    def _pace(self, canvas: Canvas, ui: Widgets) -> None:
        _ = self._choices.phrases
        canvas.panel(PACE, radius=26)
        paces = {
            Pace.QUICK: (_("Quick pace"), "bolt", _("Card after card. The screen shows who is next.")),
            Pace.CALM: (_("Calm pace"), "snail", _("I say every name, and explain every fault.")),
        }
        for column, (pace, (label, picture, text)) in enumerate(paces.items()):
            x = PACE.x + 156 + 290 * column
            if ui.choice(around((x, PACE.y + 44), 272, 56), label, pace == self._choices.settings.variant.pace, 28):
                self._choices.choose(variant=replace(self._choices.settings.variant, pace=pace))
            canvas.picture(picture, (x, PACE.y + 126), 88)
            canvas.text(text, (x, PACE.y + 206), 20, INK, 264, lines=2)

    def _variant(self, canvas: Canvas, ui: Widgets, panel: FRect, field: str, title: str, text: str) -> None:
        on = getattr(self._choices.variant, field)
        canvas.panel(panel, CREAM, 26, YELLOW, 6 if on else 0)
        if ui.switch(FRect(panel.x + 20, panel.y + 14, panel.w - 40, 48), title, on, 28):
            self._choices.choose(variant=replace(self._choices.variant, **{field: not on}), boxed=False)  # type: ignore[arg-type]
        canvas.text(text, (panel.x + 24, panel.y + 82), 20, INK, panel.w - 48, anchor="midleft")

    def _shrinking_picture(self, canvas: Canvas) -> None:
        for column, (cards, length, colour) in enumerate(SHRINKING_CLOCKS):
            x, y = SHRINKING.x + 66 + 186 * column, SHRINKING.y + 186
            draw_pile(canvas, (Card.GULEROD,) * cards, (x, y), 66)
            canvas.picture("clock", (x + 92, y - 24), 44)
            canvas.box(FRect(x + 44, y + 6, 96, 18), SAND, 9)
            canvas.box(FRect(x + 44, y + 6, length, 18), colour, 9)

    def _strict_picture(self, canvas: Canvas) -> None:
        """A svamp lands on a svamp after the word chili, which leaves two lies."""
        y = STRICT.y + 172
        draw_pile(canvas, (Card.SVAMP,) * 3, (STRICT.x + 66, y + 2), 76)
        canvas.box(around((STRICT.x + 176, y), 104, 72), WHITE, 36, INK, 2)
        canvas.picture(Call.CHILI, (STRICT.x + 176, y), 54)
        for x in (104, 220):
            canvas.picture("fault", (STRICT.x + x, y + 38), 38)
        draw_card(canvas, Card.SVAMP, (STRICT.x + 296, y), 86)
        canvas.picture("arrow", (STRICT.x + 376, y), 48)
        for x, call in ((452, Call.PORRE), (538, Call.GULEROD)):
            canvas.picture(call, (STRICT.x + x, y - 4), 80)
            canvas.picture("right", (STRICT.x + x + 26, y + 38), 38)

    def _second_names(self, canvas: Canvas) -> None:
        for column, call in enumerate(VEGETABLES):
            x = INSATIABLE.x + 85 + 144 * column
            canvas.picture(call, (x, INSATIABLE.y + 140), 72)
            canvas.text(self._vocabulary.text(call), (x, INSATIABLE.y + 194), 19, SOFT_INK, 136)
            canvas.text(self._vocabulary.text(call, Name.SECOND), (x, INSATIABLE.y + 221), 22, INK, 136)
