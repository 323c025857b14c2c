"""Text as cached surfaces, fitted to a width."""

import functools
import io
from pathlib import Path

import pygame
import pygame.freetype
from font_fredoka_one import FredokaOne
from font_roboto import RobotoBlack
from pygame import Surface

# Text shrinks down to this share of its size before it is cut short.
SMALLEST_SHARE = 0.5
# Below this many pixels, the ring of Fredoka's å closes to a dot. Measured.
SMALLEST_RING_PIXELS = 22


@functools.lru_cache(1024)
def font_file(text: str) -> str:
    """Fredoka, unless it lacks a letter of the text. Roboto also has Turkish, Vietnamese, Greek and Cyrillic."""
    return FredokaOne if has_letters(FredokaOne, text) else RobotoBlack


def has_letters(file: str, text: str) -> bool:
    pygame.freetype.init()
    return None not in pygame.freetype.Font(file, 12).get_metrics(" ".join(text.split()))


@functools.lru_cache(512)
def fitted(text: str, pixels: int, colour: str, width: int, lines: int) -> Surface:
    """The text as large as fits into so many lines of that width in pixels."""
    file = font_file(text)
    height = lines * _font(file, pixels).get_linesize()

    def rendered(shown: str, size: int) -> Surface | None:
        font = _font(RobotoBlack if size < SMALLEST_RING_PIXELS and "å" in shown.lower() else file, size)
        if font.size(shown)[0] <= width:
            return font.render(shown, True, colour)
        if lines == 1:
            return None
        wrapped = font.render(shown, True, colour, wraplength=width)
        return wrapped if wrapped.height <= height else None

    smallest = max(1, round(pixels * SMALLEST_SHARE))
    attempts = [(text, size) for size in range(pixels, smallest - 1, -1)]
    attempts += [(text[:length] + "…", smallest) for length in range(len(text) - 1, 0, -1)]
    return next(filter(None, (rendered(*attempt) for attempt in attempts)), Surface((0, 0)))


def forget_fonts() -> None:
    """Call it before pygame quits, which its fonts do not outlive."""
    _font.cache_clear()


@functools.lru_cache(96)
def _font(file: str, pixels: int) -> pygame.font.Font:
    font = pygame.font.Font(io.BytesIO(_contents(file)), pixels)  # given a path, each size would hold a file open
    font.align = pygame.FONT_CENTER
    return font


@functools.cache
def _contents(file: str) -> bytes:
    return Path(file).read_bytes()
