"""A page of 1280 by 720 units, at the screen's own sharpness."""

import functools
from collections.abc import Callable, Hashable
from typing import NamedTuple

from pygame import FRect, Surface, Vector2
from pygame.typing import Point

from kakerlak.ui.window.drawing import images, lettering
from kakerlak.ui.window.drawing.colours import CREAM, INK, SHADOW

# The page's width in units. A unit is a pixel in a window of this width.
WIDTH = 1280
# Its height in units, which gives the shape of most laptops' screens.
HEIGHT = 720
MIDDLE = WIDTH / 2
# A panel's shadow lies this many units below it.
SHADOW_DEPTH = 5


class Sprite(NamedTuple):
    """An image, and the left, top, width and height of the pixels that it covers."""

    image: Surface
    area: tuple[int, int, int, int]


class Canvas:
    """Collects one frame as a list of sprites, from back to front. It touches no pixels: the painter does that."""

    def __init__(self, size: Point, now: float) -> None:
        self.size, self.now = (size[0], size[1]), now
        self.scale = min(size[0] / WIDTH, size[1] / HEIGHT)
        self.origin = (Vector2(size) - Vector2(WIDTH, HEIGHT) * self.scale) / 2
        self.sprites: list[Sprite] = []
        self.texts: list[str] = []  # all that is written on the page

    def pixel(self, point: Point) -> Vector2:
        return self.origin + Vector2(point) * self.scale

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def put(self, image: Surface, at: Point, anchor: str = "center") -> None:
        x, y, width, height = image.get_rect(**{anchor: self.pixel(at)})
        self.sprites.append(Sprite(image, (x, y, width, height)))

    def still(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Does what `draw(canvas, *arguments)` does, from a cache. It must depend on nothing else, nor on the time."""
        part = _still_part(self.size, draw, arguments)
        self.sprites += part.sprites
        self.texts += part.texts

    def box(self, rect: FRect, fill: str, radius: float = 18, edge: str = "none", thickness: float = 0) -> None:
        width, height = max(1, round(rect.w)), max(1, round(rect.h))
        self.put(images.box(width, height, fill, radius, edge, thickness, self.scale), rect.center)

    def panel(
        self, rect: FRect, fill: str = CREAM, radius: float = 22, edge: str = "none", thickness: float = 0
    ) -> None:
        """A box with a shadow."""
        self.box(rect.move(0, SHADOW_DEPTH), SHADOW, radius)
        self.box(rect, fill, radius, edge, thickness)

    def disc(self, centre: Point, size: float, fill: str, edge: str = "none", thickness: float = 0) -> None:
        self.box(around(centre, size, size), fill, size, edge, thickness)

    def bar(self, rect: FRect, fill: str) -> None:
        """For what changes its size at every frame."""
        self.put(images.bar(self.pixels(rect.w), self.pixels(rect.h), fill), rect.bottomleft, "bottomleft")

    def picture(self, name: str, centre: Point, size: float) -> None:
        self.put(images.picture(name, self.pixels(size)), centre)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: str = INK,
        width: float = 1200,
        lines: int = 1,
        anchor: str = "center",
    ) -> None:
        if text:
            self.texts.append(text)
            self.put(lettering.fitted(text, self.pixels(size), colour, self.pixels(width), lines), at, anchor)

    def title(self, text: str) -> None:
        self.text(text, (MIDDLE, 52), 52, CREAM)


@functools.lru_cache(64)
def _still_part(size: tuple[float, float], draw: Callable[..., None], arguments: tuple[Hashable, ...]) -> Canvas:
    part = Canvas(size, now=0)
    draw(part, *arguments)
    return part


def around(centre: Point, width: float, height: float) -> FRect:
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)
