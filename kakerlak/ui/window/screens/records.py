"""The page of the family's records."""

from pygame import FRect

from kakerlak.narration.phrases import Phrases
from kakerlak.storage.records import Record
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import INK, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import Next, Screen, done_button
from kakerlak.ui.window.table.faces import FIGURES, Mood, draw_figure

# A member's row is this many units high, so that seven fit.
ROW_HEIGHT = 60
# The headings and their pictures take this many units.
HEADING_HEIGHT = 104
# A column is this many units wide.
COLUMN_WIDTH = 128


class RecordsScreen(Screen):
    """Has a row for each member of the family. Whoever holds a record has it lit."""

    def __init__(self, choices: Choices, back: Next) -> None:
        self._choices, self._back = choices, back

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        choices, _, records = self._choices, self._choices.phrases, self._choices.records
        members = choices.family.named(_)
        canvas.title(_("Records"))
        panel = around((640, 362), 1220, HEADING_HEIGHT + ROW_HEIGHT * len(members) + 8)
        canvas.panel(panel, radius=28)
        headings = (
            ("heart", _("Games")),
            ("star", _("Wins")),
            ("crown", _("Tonight")),
            ("kakerlak", _("Wins alone")),
            *zip(("bolt", "flame", "soup"), (record_name(_, record) for record in Record), strict=True),
        )
        columns = [408 + COLUMN_WIDTH * column for column in range(len(headings))]
        for x, (picture, text) in zip(columns, headings, strict=True):
            canvas.picture(picture, (x, panel.y + 38), 48)
            canvas.text(text, (x, panel.y + 82), 20, SOFT_INK, COLUMN_WIDTH - 8)
        for row, member in enumerate(members):
            y, results = panel.y + HEADING_HEIGHT + ROW_HEIGHT * (row + 0.5), records.of(member.id)
            held = [record for record, value in results.records.items() if value == records.best(record)]
            draw_figure(canvas, FIGURES[member.animal], (80, y), 54, Mood.HAPPY if held else Mood.CALM)
            canvas.text(member.name, (120, y), 26, INK, 224, anchor="midleft")
            alone = f"{results.wins_alone} / {results.games_alone}"
            counts = (results.games, results.wins, records.wins_tonight(member.id), alone)
            for x, count in zip(columns, counts, strict=False):
                canvas.text(str(count), (x, y), 26)
            for x, record in zip(columns[len(counts) :], Record, strict=True):
                if record in held:
                    canvas.box(FRect(x - 60, y - 23, 120, 46), YELLOW, 23)
                canvas.text(_shown(_, record, results.records.get(record)), (x, y), 26, INK, 116)
        return self._back() if done_button(ui, _) else self


def record_name(_: Phrases, record: Record) -> str:
    return {
        Record.QUICKEST: _("Quickest"),
        Record.LONGEST_STREAK: _("Longest streak"),
        Record.BIGGEST_PILE: _("Biggest pile"),
    }[record]


def _shown(_: Phrases, record: Record, value: float | None) -> str:
    if value is None:
        return "–"
    return _.seconds(value) if record == Record.QUICKEST else f"{value:g}"
