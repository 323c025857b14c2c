"""Where things lie on the table, in the page's units."""

from pygame import FRect, Vector2

from kakerlak.game.game import Game
from kakerlak.ui.window.drawing.canvas import MIDDLE

PLAYER = Vector2(205, 262)
PLAYER_SIZE = 200
# Under the player: what she said, or else who is next.
UNDER_PLAYER = Vector2(205, 486)
CARD = Vector2(575, 334)
CARD_WIDTH = 246
CLOCK = Vector2(575, 532)
PILES = (Vector2(870, 382), Vector2(1110, 382))
PILE_WIDTH = 176
SPEECH_BUBBLE = FRect(20, 562, 910, 78)
COCKROACH_PLACE = Vector2(1018, 636)
COCKROACH_SIZE = 156
POT = Vector2(1182, 632)


def seat_tile(game: Game, seat: int) -> FRect:
    width = min(240, 1256 / len(game.players))
    return FRect(MIDDLE + (seat - len(game.players) / 2) * width + 5, 8, width - 10, 94)
