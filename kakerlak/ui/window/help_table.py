"""Each player's help, as a table to click in."""

from collections.abc import Mapping

from pygame import FRect

from kakerlak.game.players import Help, Player
from kakerlak.referee.phrases import Phrases
from kakerlak.ui import controls
from kakerlak.ui.window import pieces
from kakerlak.ui.window.canvas import INK, SOFT_INK, Canvas
from kakerlak.ui.window.widgets import Widgets

ROW, COLUMN = 76, 166


def help_table(
    canvas: Canvas, ui: Widgets, _: Phrases, seats: Mapping[int, Player], in_game: bool
) -> list[tuple[int, Help | None]]:
    """The changes that were clicked. In a game the cards are dealt, and the last column is for leaving: None."""
    panel = FRect(40, 0, 1200, 62 + ROW * len(seats))
    panel.centery = 365
    canvas.panel(panel, radius=28)
    usual, changes = controls.help_choices(_, Help())[: -1 if in_game else None], list[tuple[int, Help | None]]()
    for column, (title, _value, _next) in enumerate(usual):
        canvas.text(title, (468 + COLUMN * column, panel.y + 32), 20, SOFT_INK, COLUMN - 8)
    for row, (seat, player) in enumerate(seats.items()):
        y = panel.y + 90 + ROW * row
        pieces.figure(canvas, seat, player, (94, y), 64)
        canvas.text(player.name, (138, y), 28, INK, 240, anchor="midleft")
        choices = controls.help_choices(_, player.help)[: len(usual) * (not player.computer)]
        for column, (_title, value, changed) in enumerate(choices):
            if ui.choice(FRect(393 + COLUMN * column, y - 26, COLUMN - 16, 52), value, value != usual[column][1]):
                changes.append((seat, changed))
        if in_game and ui.button(
            FRect(393 + COLUMN * 4, y - 26, COLUMN - 16, 52), _("Leave"), "#ffdcd6", 20, flat=True
        ):
            changes.append((seat, None))
    return changes
