"""What takes the table's place while a game is paused, or the table is asked whether to finish."""

from pygame import FRect

from kakerlak.game.game import Game, Left
from kakerlak.game.players import Help
from kakerlak.game.rules import Ruling
from kakerlak.narration.lines import line
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Command, Leave, Order, Pause, Phase, Scene, SetHelp
from kakerlak.ui import controls
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, GREEN, INK, PALE_RED, SOFT_INK, WHITE, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.table.cards import draw_card
from kakerlak.ui.window.table.faces import COCKROACH, Figures, Mood, draw_face, draw_figure
from kakerlak.ui.window.table.level_meter import draw_level_meter

# A player's row in the table of help is this many units high, so that six fit above the buttons.
ROW_HEIGHT = 70
# A column of that table is this many units wide.
COLUMN_WIDTH = 166
# The panels lie around this height, in units.
PANEL_MIDDLE = 340
# The two buttons of a pause that the table has asked for, each with its colour and the size of its label.
PAUSE_BUTTONS = {
    Command.GO_ON: (FRect(180, 450, 400, 100), GREEN, 44),
    Command.DISPUTE: (FRect(670, 476, 420, 60), YELLOW, 26),
}
# The answers to the question whether to finish. Green is for the one that lets play go on.
FINISH_BUTTONS = {
    Command.WAS_RIGHT: (FRect(200, 456, 420, 90), PALE_RED, 34),
    Command.WAS_FAULT: (FRect(660, 456, 420, 90), GREEN, 34),
}


def buttons(scene: Scene) -> dict[Command, tuple[FRect, str, int]]:
    """Those that lie on the panel."""
    if scene.phase == Phase.CONFIRMING:
        return FINISH_BUTTONS
    return PAUSE_BUTTONS if scene.pause and scene.pause.asked_for else {}


def draw_reason(canvas: Canvas, _: Phrases, scene: Scene, level: float) -> None:
    """Says why the referee has paused and what to do about it, or asks whether to finish."""
    canvas.panel(around((MIDDLE, PANEL_MIDDLE), 1000, 482), CREAM, 34)
    draw_face(canvas, COCKROACH, (540, 212), 190, _mood(scene.pause))
    canvas.picture(_picture(scene.pause), (745, 218), 170)
    canvas.text(line(_, scene), (MIDDLE, 386), 34, INK, 900, lines=3)
    if scene.pause == Pause.BACKGROUND:
        cure = _("Turn the television or the music down, or sit closer to me. You can also play on as it is.")
        canvas.text(cure, (MIDDLE, 466), 22, SOFT_INK, 940)
    if scene.pause:
        draw_level_meter(canvas, (520, 530), level, size=60)


def draw_pause(canvas: Canvas, _: Phrases, scene: Scene, figures: Figures) -> None:
    """A pause that the table has asked for. It has the verdict that the table may still dispute, with its reason."""
    canvas.panel(around((MIDDLE, PANEL_MIDDLE), 1000, 482), CREAM, 34)
    draw_face(canvas, COCKROACH, (380, 232), 220, Mood.ASLEEP)
    canvas.text(_("Pause"), (380, 392), 60)
    judged, area = scene.last, FRect(650, 130, 460, 420)
    if not judged or Command.DISPUTE not in scene.commands:
        canvas.picture("soup", (area.centerx, area.centery - 40), 240)
        canvas.text(_("I'll keep the soup warm."), (area.centerx, area.bottom - 70), 30, INK, area.w)
        return
    player, verdict = judged.game.player, judged.verdict
    canvas.box(area, WHITE, 28)
    canvas.text(_("The latest verdict"), (area.centerx, area.y + 30), 24, SOFT_INK, area.w - 40)
    draw_figure(canvas, figures[player.id], (area.centerx - 130, area.y + 124), 110)
    draw_card(canvas, judged.game.position.card, (area.centerx, area.y + 124), 86)
    canvas.picture(verdict.ruling, (area.centerx + 130, area.y + 124), 96)
    said = _("{name}: {call}", name=player.name, call=_.word(judged.said, judged.name))
    canvas.text(said, (area.centerx, area.y + 218), 30, INK, area.w - 40)
    if verdict.ruling == Ruling.FAULT:
        canvas.text(_.verdict(judged), (area.centerx, area.y + 288), 24, INK, area.w - 40, lines=3)


def help_table(canvas: Canvas, ui: Widgets, _: Phrases, game: Game, figures: Figures) -> Order | None:
    """Each player's help, to click in. A player who has left keeps her row, so that no other button moves there."""
    canvas.title(_("Help and players"))
    panel = around((MIDDLE, PANEL_MIDDLE), 1200, 62 + ROW_HEIGHT * len(game.players))
    canvas.panel(panel, radius=28)
    for column, (title, _value, _changed) in enumerate([] if game.position.winners else _changeable(_, Help())):
        canvas.text(title, (_column(column), panel.y + 32), 20, SOFT_INK, COLUMN_WIDTH - 8)
    order: Order | None = None
    for seat, player in enumerate(game.players):
        y = panel.y + 87 + ROW_HEIGHT * seat
        draw_figure(canvas, figures[player.id], (94, y), 62, Mood.CALM if seat in game.position.seats else Mood.ASLEEP)
        canvas.text(player.name, (138, y), 28, INK, 240, anchor="midleft")
        if seat not in game.position.seats:
            canvas.text(_("has left the game"), (_column(2), y), 24, SOFT_INK)
            back = around((_column(4), y), COLUMN_WIDTH - 6, 52)
            if game.log[-1] == Left(seat) and ui.button(back, _("Come back"), YELLOW, 20, flat=True):
                order = Command.UNDO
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
