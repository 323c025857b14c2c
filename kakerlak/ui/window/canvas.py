"""Drawing on a page of 1280 by 720 units, at the screen's own sharpness. Shapes and pictures are SVG, cached."""

import functools
import io
from pathlib import Path

import pygame
from font_fredoka_one import FredokaOne
from pygame import FRect, Surface
from pygame.typing import Point

WIDTH, HEIGHT = 1280, 720
ART = Path(__file__).parent / "art"
INK, CREAM, WHITE, SOFT_INK = "#3b2418", "#fff8e8", "#ffffff", "#87705f"
TABLE, DEEP, SAND = "#17807e", "#0f5f60", "#f1e3c6"
GREEN, RED, YELLOW, BLUE = "#2fa84f", "#e5322d", "#ffc93c", "#3b9de0"


def svg(body: str, width: float, height: float, scale: float) -> Surface:
    size = max(1, round(width * scale)), max(1, round(height * scale))
    text = f'<svg width="{size[0]}" height="{size[1]}" viewBox="0 0 {width} {height}">{body}</svg>'
    return _native(pygame.image.load(io.BytesIO(text.encode()), "shape.svg"))


def _native(image: Surface) -> Surface:
    """In the pixel format that SDL blends fastest."""
    return image.convert(Surface((1, 1), pygame.SRCALPHA))


@functools.lru_cache(160)
def _box(width: int, height: int, fill: str, radius: float, edge: str, thickness: float, scale: float) -> Surface:
    inset = thickness / 2
    return svg(
        f'<rect x="{inset}" y="{inset}" width="{width - thickness}" height="{height - thickness}" '
        f'rx="{min(radius, width / 2, height / 2)}" fill="{fill}" stroke="{edge}" stroke-width="{thickness}"/>',
        width, height, scale,
    )  # fmt: skip


@functools.lru_cache(96)
def picture(name: str, pixels: int) -> Surface:
    return _native(pygame.image.load_sized_svg(ART / f"{name}.svg", (pixels, pixels)))


@functools.lru_cache(64)
def _font(pixels: int) -> pygame.font.Font:
    font = pygame.font.Font(FredokaOne, max(1, pixels))
    font.align = pygame.FONT_CENTER
    return font


@functools.lru_cache(256)
def _lettering(text: str, pixels: int, colour: str, width: int, lines: int) -> Surface:
    """As large as fits. What does not fit at half the size is cut short."""
    for size in range(pixels, pixels // 2 - 1, -1):
        font = _font(size)
        if font.size(text)[0] <= width:
            return font.render(text, True, colour)
        if (
            lines > 1
            and (wrapped := font.render(text, True, colour, wraplength=width)).height
            <= lines * _font(pixels).get_linesize()
        ):
            return wrapped
    while text and font.size(text + "…")[0] > width * lines * (1 if lines == 1 else 0.85):
        text = text[:-1]
    return font.render(text + "…", True, colour, wraplength=width * (lines > 1))


@functools.lru_cache(1)
def _tablecloth(width: int, height: int) -> Surface:
    cloth, check = Surface((width, height)), max(8, height // 9)
    cloth.fill(TABLE)
    for x in range(0, width, 2 * check):
        cloth.fill((3, 7, 7), (x, 0, check, height), pygame.BLEND_RGB_ADD)
    for y in range(0, height, 2 * check):
        cloth.fill((3, 7, 7), (0, y, width, check), pygame.BLEND_RGB_ADD)
    return cloth


def forget_fonts() -> None:
    """They do not outlive pygame."""
    _font.cache_clear()


class Canvas:
    def __init__(self, surface: Surface, now: float) -> None:
        self.surface, self.now = surface, now
        self.scale = min(surface.width / WIDTH, surface.height / HEIGHT)
        self.origin = (pygame.Vector2(surface.size) - pygame.Vector2(WIDTH, HEIGHT) * self.scale) / 2

    def clear(self) -> None:
        self.surface.blit(_tablecloth(*self.surface.size))

    def pixels(self, point: Point) -> pygame.Vector2:
        return self.origin + pygame.Vector2(point) * self.scale

    def put(self, image: Surface, at: Point, anchor: str = "center") -> None:
        self.surface.blit(image, image.get_rect(**{anchor: self.pixels(at)}))

    def box(self, rect: FRect, fill: str, radius: float = 18, edge: str = "none", thickness: float = 0) -> None:
        self.put(
            _box(max(1, round(rect.w)), max(1, round(rect.h)), fill, radius, edge, thickness, self.scale), rect.center
        )

    def panel(
        self, rect: FRect, fill: str = CREAM, radius: float = 22, edge: str = "none", thickness: float = 0
    ) -> None:
        self.box(rect.move(0, 5), DEEP, radius)
        self.box(rect, fill, radius, edge, thickness)

    def bar(self, rect: FRect, fill: str) -> None:
        """For what changes at every frame, and is not worth caching."""
        area = FRect(self.pixels(rect.topleft), pygame.Vector2(rect.size) * self.scale)
        pygame.draw.rect(self.surface, fill, area, border_radius=int(min(area.size) / 2))

    def picture(self, name: str, centre: Point, size: float) -> None:
        self.put(picture(name, max(1, round(size * self.scale))), centre)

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
            self.put(
                _lettering(text, max(2, round(size * self.scale)), colour, max(1, round(width * self.scale)), lines),
                at,
                anchor,
            )


def around(centre: Point, width: float, height: float) -> FRect:
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)
