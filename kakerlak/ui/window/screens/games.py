"""The page of the games that are not over yet."""

import math
from collections.abc import Callable

from pygame import FRect

from kakerlak.storage.games import SavedGame
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import INK, PALE_RED, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import Next, Screen, done_button
from kakerlak.ui.window.table.faces import draw_face

# A page has room for this many games.
GAMES_ON_A_PAGE = 5

Route = Callable[[SavedGame], Screen]


class GamesScreen(Screen):
    """Has a row for each unfinished game, the newest first, with its players and their cards."""

    def __init__(self, choices: Choices, resume: Route, discard: Route, back: Next) -> None:
        self._choices, self._resume, self._discard, self._back = choices, resume, discard, back
        self._games, self._page = list(choices.application.unfinished()), 0

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _ = self._choices.phrases
        canvas.title(_("Saved games"))
        for row, saved in enumerate(self._games[self._page * GAMES_ON_A_PAGE :][:GAMES_ON_A_PAGE]):
            area = FRect(30, 100 + 106 * row, 1220, 94)
            self._draw_game(canvas, area, saved)
            if ui.button(FRect(826, area.y + 18, 210, 58), _("Continue"), YELLOW, 26, flat=True):
                return self._resume(saved)
            if ui.button(FRect(1050, area.y + 18, 180, 58), _("Throw away"), PALE_RED, flat=True):
                return self._discard(saved)
        pages = math.ceil(len(self._games) / GAMES_ON_A_PAGE)
        if pages > 1 and ui.button(FRect(30, 644, 360, 54), _("More games")):
            self._page = (self._page + 1) % pages
        return self._back() if done_button(ui, _) else self

    def _draw_game(self, canvas: Canvas, area: FRect, saved: SavedGame) -> None:
        _, game = self._choices.phrases, saved.game
        seats, figures = game.position.seats, self._choices.figures(game)
        canvas.panel(area)
        for number, seat in enumerate(seats):
            x = area.x + 46 + 58 * number
            draw_face(canvas, figures[seat], (x, area.y + 36), 52)
            canvas.text(str(len(game.position.hands[seat])), (x, area.y + 75), 20)
        who = ", ".join(game.players[seat].name for seat in seats)
        canvas.text(who, (area.x + 390, area.y + 34), 26, INK, 390, anchor="midleft")
        turn = _("Turn {number}", number=game.position.turn)
        canvas.text(turn, (area.x + 390, area.y + 66), 20, SOFT_INK, 390, anchor="midleft")
