"""The things on the table: cards, players' figures and the sign that the microphone hears."""

import functools
import math

import pygame
from pygame import FRect, Surface
from pygame.typing import Point

from kakerlak.game.cards import Call, Card
from kakerlak.game.players import Player
from kakerlak.referee.phrases import Phrases
from kakerlak.ui.window.canvas import CREAM, GREEN, INK, SOFT_INK, WHITE, Canvas, around, picture, svg

CARD_SHAPE = 1.4  # height over width
FIGURES = ("cat", "bear", "rabbit", "frog", "owl", "pig")
COLOURS = ("#7cc6ff", "#ffd75e", "#ff9ec0", "#ffa45c", "#a5e07a", "#c4a8ff")
_TINTS = {Call.SVAMP: "#f3e4cf", Call.PORRE: "#dff3c8", Call.CHILI: "#ffdcd6", Call.GULEROD: "#ffeab8"}
_NAMNAM, _BACK = "#6b3fa8", "#d9452f"


def figure_names(_: Phrases) -> tuple[str, ...]:
    return _("Cat"), _("Bear"), _("Rabbit"), _("Frog"), _("Owl"), _("Pig")


@functools.lru_cache(40)
def _card(card: Card | None, width: int) -> Surface:
    """`width` is in pixels. None is a card's back."""
    fill = _BACK if card is None else _NAMNAM if card.namnam else _TINTS[card.vegetable]
    body = f'<rect x="1" y="1" width="98" height="138" rx="10" fill="{WHITE}" stroke="{INK}" stroke-width="1.2"/>'
    body += f'<rect x="5.5" y="5.5" width="89" height="129" rx="6.5" fill="{fill}"/>'
    if card and card.namnam:
        body += f'<circle cx="50" cy="99" r="32" fill="{_TINTS[card.vegetable]}"/>'
        pictures = [("slurp", 38, 62), (card.vegetable, 99, 54)]
    else:
        body += f'<circle cx="50" cy="70" r="40" fill="{WHITE}" opacity="{0.6 if card else 0.15}"/>'
        pictures = [(card.vegetable, 70, 86) if card else ("soup", 68, 64)]
    face = svg(body, 100, 140, width / 100)
    for name, y, size in pictures:
        image = picture(name, max(1, round(size * width / 100)))
        face.blit(image, image.get_rect(center=(width / 2, y * width / 100)))
    return face


def card(canvas: Canvas, which: Card | None, centre: Point, width: float) -> None:
    canvas.put(_card(which, max(1, round(width * canvas.scale))), centre)


def moving_card(canvas: Canvas, which: Card | None, centre: Point, width: float, turned: float = 1) -> None:
    """At a size that is not worth caching. `turned` is the share of its width that shows."""
    size = pygame.Vector2(width * turned, width * CARD_SHAPE) * canvas.scale
    canvas.put(pygame.transform.scale(_card(which, max(1, round(240 * canvas.scale))), size), centre)


def figure(canvas: Canvas, seat: int, player: Player, centre: Point, size: float) -> None:
    canvas.box(around(centre, size, size), COLOURS[seat], size, WHITE, round(size / 28))
    canvas.picture("kakerlak" if player.computer else FIGURES[seat], centre, size * 0.78)


def ear_sign(canvas: Canvas, left: Point, level: float, listening: bool = True, size: float = 44) -> None:
    """A microphone, and bars that dance to what it hears. It is four times as wide as `size`."""
    x, y = left[0], left[1]
    canvas.box(FRect(x, y - size * 0.6, size * 4, size * 1.2), CREAM, size)
    canvas.picture("microphone", (x + size * 0.7, y), size * 0.85)
    for number in range(7):
        height = size * (0.16 + 0.8 * level * (0.65 + 0.35 * math.sin(canvas.now * 11 + number * 1.9)))
        canvas.box(
            around((x + size * (1.45 + number * 0.34), y), size * 0.2, 2 * round(height / 2)),
            GREEN if listening else SOFT_INK,
        )


def eased(share: float) -> float:
    return 1 - (1 - min(1.0, max(0.0, share))) ** 3
