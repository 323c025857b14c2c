"""Turns each frame's sprites into pixels, and touches only those that have changed."""

from collections.abc import Iterable

from pygame import Rect, Surface

from kakerlak.ui.window.drawing import images
from kakerlak.ui.window.drawing.canvas import Sprite


class Painter:
    """Remembers the sprites that a surface shows, and repaints the rectangles in which the next frame differs."""

    def __init__(self) -> None:
        self._shown: list[Sprite] | None = None

    def forget(self) -> None:
        """The next frame is painted whole, as a surface needs that is new or has been resized."""
        self._shown = None

    def paint(self, surface: Surface, sprites: list[Sprite]) -> list[Rect]:
        """Returns the rectangles that were painted. There are none where nothing has changed."""
        if sprites == self._shown:
            return []
        dirty = self._changed(sprites, surface.get_rect())
        cloth, areas = images.tablecloth(*surface.size), [sprite.area for sprite in sprites]
        for rect in dirty:
            surface.set_clip(rect)
            surface.blit(cloth)
            surface.fblits([sprites[index] for index in rect.collidelistall(areas)])
        surface.set_clip(None)
        self._shown = sprites
        return dirty

    def _changed(self, sprites: list[Sprite], whole: Rect) -> list[Rect]:
        if self._shown is None:
            return [whole]
        changed = set(sprites) ^ set(self._shown)
        order_before = [sprite for sprite in self._shown if sprite not in changed]
        if order_before != [sprite for sprite in sprites if sprite not in changed]:
            return [whole]
        return _merged(Rect(sprite.area) for sprite in changed)


def _merged(rects: Iterable[Rect]) -> list[Rect]:
    """Rectangles that cover those given, and do not overlap."""
    merged: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(merged)) >= 0:
            rect = rect.union(merged.pop(index))
        merged.append(rect)
    return merged
