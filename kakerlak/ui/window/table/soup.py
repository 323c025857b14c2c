"""The pot of soup, which cooks harder as the piles grow."""

import math
from collections.abc import Sequence

from pygame import Vector2
from pygame.typing import Point

from kakerlak.game.cards import Card
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import INK, WHITE

# The pot's width in units.
SIZE = 170
# With this many cards on the piles the soup boils over. A game's piles get there now and then.
BOILS_OVER = 20
# The vegetables of this many cards float in the soup.
FLOATING = 4
# The soup at its hottest sends up this many bubbles at a time.
MOST_BUBBLES = 7
# A bubble rises for this long.
BUBBLE_SECONDS = 1.1
# A bubble is a little paler than the soup.
BUBBLE_COLOUR = "#ffe9a3"


def draw_soup(canvas: Canvas, centre: Point, cards: Sequence[Card], count: int) -> None:
    """`cards` are those on the piles, the latest last, and `count` is written on the pot. An empty pot stands still."""
    heat, now = min(1, len(cards) / BOILS_OVER), canvas.now
    pot = Vector2(centre) + Vector2(2 * math.sin(now * 40) if heat == 1 else 0, 0)
    canvas.picture("pot", pot, SIZE)
    if cards:
        for number in (-1, 1, 0):
            flicker = 2 * round(1.5 * math.sin(now * 13 + 2 * number))
            size = 4 * round(6 + 5 * heat) + flicker
            canvas.picture("flame", Vector2(centre) + Vector2(number * 42, 80 - size / 2), size)
    if heat == 1:
        canvas.picture("foam", pot, SIZE)
    floating = cards[-FLOATING:]
    for number, card in enumerate(floating):
        bob = (2 + 7 * heat) * abs(math.sin(now * 4 + 1.7 * number))
        canvas.picture(card.vegetable, pot + Vector2(30 * (number - (len(floating) - 1) / 2), -34 - bob), 44)
    for number in range(round(MOST_BUBBLES * heat)):
        age = (now / BUBBLE_SECONDS + number * 0.382) % 1
        sideways = 56 * math.sin(number * 2.4) + 5 * math.sin(now * 5 + number)
        place = pot + Vector2(sideways, -44 - (20 + 36 * heat) * age)
        canvas.disc(place, 2 * round(3 + 6 * math.sin(math.pi * age)), BUBBLE_COLOUR, INK, 2)
    canvas.text(str(count), pot + Vector2(0, 19), 42, WHITE)
