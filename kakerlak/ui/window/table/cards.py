"""The cards: lying still, in motion, and heaped in a pile."""

import functools
import math

import pygame
from pygame import FRect, Surface, Vector2
from pygame.typing import Point

from kakerlak.game.cards import Call, Card
from kakerlak.ui.window.drawing import images
from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import INK, PALE_GREEN, PALE_RED, WHITE

# A card's height over its width.
SHAPE = 1.4
# A moving card is scaled from one that is this many units wide, because drawing it anew takes too long for a frame.
MOVING_WIDTH = 246
# Each card lifts the top of a pile by this share of a card's width.
THICKNESS = 0.022
# A pile stops growing at this many cards, where it would reach the players' tiles.
TALLEST_PILE = 28
# The cards under a pile's top are turned by up to this many degrees.
UNTIDY_DEGREES = 7

# The colour behind each vegetable.
TINTS = {Call.SVAMP: "#f3e4cf", Call.PORRE: PALE_GREEN, Call.CHILI: PALE_RED, Call.GULEROD: "#ffeab8"}
# A yum-yum card is dark, so that it stands out at a glance.
NAMNAM_COLOUR = "#6b3fa8"
# The colour of a card's back.
BACK_COLOUR = "#d9452f"


def card_area(centre: Point, width: float) -> FRect:
    return around(centre, width, width * SHAPE)


def draw_card(canvas: Canvas, card: Card | None, centre: Point, width: float) -> None:
    """None is a card's back."""
    canvas.put(_face(card, canvas.pixels(width)), centre)


def draw_moving_card(
    canvas: Canvas, card: Card | None, centre: Point, width: float, degrees: float = 0, showing: float = 1
) -> None:
    """`showing` is the share of its width that shows while it is turned over."""
    size = canvas.pixels(width * showing), canvas.pixels(width * SHAPE)
    image = pygame.transform.scale(_face(card, canvas.pixels(MOVING_WIDTH)), size)
    canvas.put(pygame.transform.rotate(image, degrees) if degrees else image, centre)


def pile_top(base: Point, cards: int, width: float) -> Vector2:
    """Where the top card lies in a pile of so many."""
    return Vector2(base) - (0, THICKNESS * width * (min(max(cards, 1), TALLEST_PILE) - 1))


def draw_pile(canvas: Canvas, pile: tuple[Card, ...], base: Point, width: float) -> None:
    if len(pile) > 1:
        canvas.put(_heap(min(len(pile), TALLEST_PILE) - 1, canvas.pixels(width)), base)
    if pile:
        draw_card(canvas, pile[-1], pile_top(base, len(pile), width), width)


@functools.lru_cache(64)
def _face(card: Card | None, pixels: int) -> Surface:
    """Laid out on 100 by 140 units. Each picture has a name, a height on the card and a size."""
    pictures: list[tuple[str, int, int]]
    if card is None:
        fill, pictures = BACK_COLOUR, [("soup", 68, 64)]
        disc = f'<circle cx="50" cy="70" r="40" fill="{WHITE}" opacity="0.15"/>'
    elif card.namnam:
        fill, pictures = NAMNAM_COLOUR, [("slurp", 38, 62), (card.vegetable, 99, 54)]
        disc = f'<circle cx="50" cy="99" r="32" fill="{TINTS[card.vegetable]}"/>'
    else:
        fill, pictures = TINTS[card.vegetable], [(card.vegetable, 70, 86)]
        disc = f'<circle cx="50" cy="70" r="40" fill="{WHITE}" opacity="0.6"/>'
    scale = pixels / 100
    face = images.svg(_blank(fill) + disc, 100, 140, scale)
    for name, y, size in pictures:
        image = images.picture(name, max(1, round(size * scale)))
        face.blit(image, image.get_rect(center=(pixels / 2, y * scale)))
    return face


def _blank(fill: str) -> str:
    return (
        f'<rect x="1" y="1" width="98" height="138" rx="10" fill="{WHITE}" stroke="{INK}" stroke-width="1.2"/>'
        f'<rect x="5.5" y="5.5" width="89" height="129" rx="6.5" fill="{fill}"/>'
    )


@functools.lru_cache(2 * TALLEST_PILE)
def _heap(cards: int, pixels: int) -> Surface:
    """The untidy cards under a pile's top, with the lowest in the middle. Each heap builds on the one before."""
    scale, rise = pixels / 100, THICKNESS * 100 * (cards - 1)
    degrees = UNTIDY_DEGREES * math.sin(cards * 2.4)  # steps of the golden angle never repeat
    card = f'<g transform="translate(12 10) rotate({degrees} 50 70)">{_blank(WHITE)}</g>'
    top = images.svg(card, 124, 160, scale)
    heap = Surface((top.width, top.height + round(2 * rise * scale)), pygame.SRCALPHA)
    if cards > 1:
        under = _heap(cards - 1, pixels)
        heap.blit(under, under.get_rect(center=heap.get_rect().center))
    heap.blit(top)
    return heap
