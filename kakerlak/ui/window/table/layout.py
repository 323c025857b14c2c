"""Where things lie on the table, in the page's units."""

from pygame import FRect, Vector2

from kakerlak.game.game import Game
from kakerlak.ui.window.drawing.canvas import MIDDLE

# The middle of the player whose turn it is. The eye goes from her to her card, and on to the piles.
PLAYER = Vector2(205, 262)
# The width of her disc.
PLAYER_SIZE = 200
# The middle of what she said, or else of who is next.
UNDER_PLAYER = Vector2(205, 486)
# The middle of the new card.
CARD = Vector2(575, 334)
# Its width, which is as much as fits between the tiles and the clock.
CARD_WIDTH = 246
# The middle of the clock, right under the card.
CLOCK = Vector2(575, 532)
# What the table can say takes the clock's place, since the two never show together.
ANSWERS = FRect(400, 520, 360, 38)
# The middle of each pile's lowest card. They lie low, because they grow upward.
PILES = (Vector2(870, 382), Vector2(1110, 382))
# The width of a card on a pile.
PILE_WIDTH = 176
# What the cockroach says.
SPEECH_BUBBLE = FRect(20, 562, 910, 78)
# The middle of the cockroach, at the end of its bubble.
COCKROACH_PLACE = Vector2(1018, 636)
# The cockroach's width.
COCKROACH_SIZE = 156
# The middle of its pot.
POT = Vector2(1182, 632)


def seat_tile(game: Game, seat: int) -> FRect:
    width = min(240, 1256 / len(game.players))
    return FRect(MIDDLE + (seat - len(game.players) / 2) * width + 5, 8, width - 10, 94)
