"""What takes the table's place while a game is paused, or the table is asked whether to finish."""

from collections.abc import Sequence

from pygame import FRect

from kakerlak.game.game import Game
from kakerlak.game.players import Help
from kakerlak.referee.messages import Judged, Leave, Order, Pause, Scene, SetHelp
from kakerlak.referee.phrases import Phrases
from kakerlak.ui import controls
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, PALE_RED, SOFT_INK
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.table.faces import COCKROACH, Figure, Mood, draw_face, draw_figure
from kakerlak.ui.window.table.level_meter import draw_level_meter

# A player's row in the table of help is this many units high, so that six fit above the buttons.
ROW_HEIGHT = 70
# A column of that table is this many units wide.
COLUMN_WIDTH = 166
# The panels lie around this height, in units.
PANEL_MIDDLE = 340


def draw_reason(canvas: Canvas, _: Phrases, scene: Scene, level: float) -> None:
    """Says why the referee has paused and what to do about it, or asks whether to finish."""
    canvas.panel(around((MIDDLE, PANEL_MIDDLE), 1000, 482), CREAM, 34)
    draw_face(canvas, COCKROACH, (540, 212), 190, _mood(scene.pause))
    canvas.picture(_picture(scene.pause), (745, 218), 170)
    canvas.text(_.line(scene), (MIDDLE, 386), 34, INK, 900, lines=3)
    if scene.pause == Pause.BACKGROUND:
        cure = _("Turn the television or the music down, or sit closer to me. You can also play on as it is.")
        canvas.text(cure, (MIDDLE, 466), 22, SOFT_INK, 940)
    if scene.pause:
        draw_level_meter(canvas, (520, 530), level, size=60)


def draw_last_verdict(canvas: Canvas, _: Phrases, judged: Judged, figures: Sequence[Figure]) -> None:
    """The verdict that the buttons of a pause act on."""
    area = FRect(40, 18, 400, 64)
    canvas.panel(area, radius=32)
    draw_figure(canvas, figures[judged.game.position.seat], (area.x + 34, area.centery), 52)
    canvas.text(_("The last verdict"), (area.x + 72, area.y + 17), 17, SOFT_INK, 260, anchor="midleft")
    said = _("{name}: {call}", name=judged.game.player.name, call=_.word(judged.verdict.heard))
    canvas.text(said, (area.x + 72, area.y + 42), 24, INK, 264, anchor="midleft")
    canvas.picture(judged.verdict.ruling, (area.right - 34, area.centery), 48)


def help_table(canvas: Canvas, ui: Widgets, _: Phrases, game: Game, figures: Sequence[Figure]) -> Order | None:
    """Each player's help, to click in. A player who has left keeps her row, so that no other button moves there."""
    canvas.title(_("Pause"))
    panel = around((MIDDLE, PANEL_MIDDLE), 1200, 62 + ROW_HEIGHT * len(game.players))
    canvas.panel(panel, radius=28)
    for column, (title, _value, _changed) in enumerate([] if game.position.winners else _changeable(_, Help())):
        canvas.text(title, (_column(column), panel.y + 32), 20, SOFT_INK, COLUMN_WIDTH - 8)
    order = None
    for seat, player in enumerate(game.players):
        y = panel.y + 87 + ROW_HEIGHT * seat
        draw_figure(canvas, figures[seat], (94, y), 62, Mood.CALM if seat in game.position.seats else Mood.ASLEEP)
        canvas.text(player.name, (138, y), 28, INK, 240, anchor="midleft")
        if seat not in game.position.seats:
            canvas.text(_("has left the game"), (_column(2), y), 24, SOFT_INK)
        elif seat in game.position.winners:
            canvas.picture("crown", (_column(2), y), 56)
        elif not game.position.winners:
            order = _help_row(ui, _, game, seat, y) or order
    return order


def _help_row(ui: Widgets, _: Phrases, game: Game, seat: int, y: float) -> Order | None:
    player, without_help = game.players[seat], _changeable(_, Help())
    order: Order | None = None
    for column, (_title, value, changed) in enumerate([] if player.computer else _changeable(_, player.help)):
        if ui.choice(around((_column(column), y), COLUMN_WIDTH - 16, 52), value, value != without_help[column][1]):
            order = SetHelp(seat, changed)
    leave = around((_column(len(without_help)), y), COLUMN_WIDTH - 6, 52)
    return Leave(seat) if ui.button(leave, _("Leave the game"), PALE_RED, 20, flat=True) else order


def _changeable(_: Phrases, help: Help) -> list[tuple[str, str, Help]]:
    """All help but the share of cards, which are dealt by now."""
    return controls.help_choices(_, help)[:-1]


def _column(number: int) -> float:
    return 468 + COLUMN_WIDTH * number


def _mood(pause: Pause | None) -> Mood:
    return {Pause.SILENCE: Mood.ASLEEP, Pause.BACKGROUND: Mood.OOPS}.get(pause or Pause.KEY, Mood.PUZZLED)


def _picture(pause: Pause | None) -> str:
    if pause is None:
        return "crown"
    return {Pause.SILENCE: "quiet", Pause.BACKGROUND: "television"}.get(pause, "microphone")
