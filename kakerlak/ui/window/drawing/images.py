"""Shapes and pictures as cached surfaces. The same arguments give the same surface, which the painter relies on."""

import functools
import io
from pathlib import Path

import pygame
from pygame import Surface

from kakerlak.ui.window.drawing.colours import TABLE

ART = Path(__file__).parents[1] / "art"
# The tablecloth has this many checks from top to bottom.
CHECKS = 9
# The red, green and blue that each of the tablecloth's stripes adds.
STRIPE = (3, 7, 7)


def svg(body: str, width: float, height: float, scale: float) -> Surface:
    """The SVG elements in `body`, with `scale` pixels to each of their units. It is not cached."""
    size = max(1, round(width * scale)), max(1, round(height * scale))
    text = f'<svg width="{size[0]}" height="{size[1]}" viewBox="0 0 {width} {height}">{body}</svg>'
    return _in_fastest_format(pygame.image.load(io.BytesIO(text.encode()), "shape.svg"))


@functools.lru_cache(256)
def box(width: int, height: int, fill: str, radius: float, edge: str, thickness: float, scale: float) -> Surface:
    """A rounded rectangle with smooth edges."""
    inset = thickness / 2
    rect = (
        f'<rect x="{inset}" y="{inset}" width="{width - thickness}" height="{height - thickness}" '
        f'rx="{min(radius, width / 2, height / 2)}" fill="{fill}" stroke="{edge}" stroke-width="{thickness}"/>'
    )
    return svg(rect, width, height, scale)


@functools.lru_cache(256)
def bar(width: int, height: int, fill: str) -> Surface:
    """A bar with round ends, sized in pixels. It is rougher than a box, and quick enough to change at every frame."""
    image = Surface((width, height), pygame.SRCALPHA)
    pygame.draw.rect(image, fill, image.get_rect(), border_radius=min(width, height) // 2)
    return image


@functools.lru_cache(192)
def picture(name: str, pixels: int) -> Surface:
    """A square drawing from the art folder."""
    return _in_fastest_format(pygame.image.load_sized_svg(ART / f"{name}.svg", (pixels, pixels)))


@functools.lru_cache(1)
def tablecloth(width: int, height: int) -> Surface:
    cloth, check = Surface((width, height)), max(1, height // CHECKS)
    cloth.fill(TABLE)
    for x in range(0, width, 2 * check):
        cloth.fill(STRIPE, (x, 0, check, height), pygame.BLEND_RGB_ADD)
    for y in range(0, height, 2 * check):
        cloth.fill(STRIPE, (0, y, width, check), pygame.BLEND_RGB_ADD)
    return cloth


def _in_fastest_format(image: Surface) -> Surface:
    return image.convert(Surface((1, 1), pygame.SRCALPHA))
