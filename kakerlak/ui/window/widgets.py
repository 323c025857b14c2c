"""Buttons and name fields that are drawn and asked in one call. Mouse, Tab, arrows and Enter work them."""

from collections.abc import Iterable

import pygame
from pygame import FRect

from kakerlak.game.names import LONGEST_NAME
from kakerlak.ui.window.canvas import BLUE, CREAM, GREEN, INK, SAND, SOFT_INK, WHITE, YELLOW, Canvas

_FORWARD, _BACK = (pygame.K_TAB, pygame.K_RIGHT, pygame.K_DOWN), (pygame.K_LEFT, pygame.K_UP)
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


class Widgets:
    def __init__(self) -> None:
        self.focus: int | None = None  # widgets are numbered in the order in which they are drawn
        self.keys: list[pygame.Event] = []
        self.places: dict[str, FRect] = {}  # of the last frame's widgets, by label
        self._count = 0
        self._typed = ""
        self._click: pygame.Vector2 | None = None
        self._mouse = pygame.Vector2(-1, -1)

    def begin(self, canvas: Canvas, events: Iterable[pygame.Event], density: float) -> None:
        """`density` is the screen's pixels for each of the mouse's points."""
        self.canvas, self.keys, self._typed, self._click = canvas, [], "", None
        for event in events:
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
                self._mouse = (pygame.Vector2(event.pos) * density - canvas.origin) / canvas.scale
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._click, self.focus = self._mouse, None
            elif event.type == pygame.TEXTINPUT:
                self._typed += event.text
            elif event.type == pygame.KEYDOWN and event.key in _FORWARD + _BACK and self._count:
                back = event.key in _BACK or event.mod & pygame.KMOD_SHIFT
                self.focus = (-back if self.focus is None else self.focus + (-1 if back else 1)) % self._count
            elif event.type == pygame.KEYDOWN:
                self.keys.append(event)
        self._count, self.places = 0, {}

    def pressed(self, *keys: int) -> bool:
        """Uses the key up."""
        rest = [event for event in self.keys if event.key not in keys]
        found, self.keys = len(rest) < len(self.keys), rest
        return found

    def _next(self, rect: FRect, label: str) -> tuple[bool, bool]:
        """Whether the widget is clicked, and whether it has the focus."""
        self._count += 1
        self.places.setdefault(label, rect)
        if clicked := bool(self._click and rect.collidepoint(self._click)):
            self._click = None
        return clicked, self.focus == self._count - 1

    def button(
        self, rect: FRect, label: str, fill: str = CREAM, size: float = 22, key: str = "", flat: bool = False
    ) -> bool:
        canvas, ink = self.canvas, WHITE if fill == GREEN else INK
        clicked, focused = self._next(rect, label)
        if focused:
            canvas.box(rect.inflate(10, 10), BLUE, 21)
        face = rect.move(0, -2) if rect.collidepoint(self._mouse) else rect
        (canvas.box if flat or focused else canvas.panel)(face, fill, 16)
        cap = (
            FRect(face.x + 10, face.centery - 15, 30 if len(key) == 1 else 92, 30)
            if key
            else FRect(face.topleft, (0, 0))
        )
        if key:
            canvas.box(cap, SAND, 8)
            canvas.text(key, cap.center, 16, SOFT_INK, cap.w - 8)
        canvas.text(label, ((cap.right + face.right) / 2, face.centery), size, ink, face.right - cap.right - 14)
        return clicked or (focused and self.pressed(pygame.K_SPACE, *ENTER))

    def main_button(self, rect: FRect, label: str, size: float = 32, key: str = "") -> bool:
        """Space and Enter press it while no other widget has the focus."""
        return self.button(rect, label, GREEN, size, key) or (
            self.focus is None and self.pressed(pygame.K_SPACE, *ENTER)
        )

    def choice(self, rect: FRect, label: str, chosen: bool) -> bool:
        return self.button(rect, label, YELLOW if chosen else SAND, 20, flat=True)

    def name_field(self, rect: FRect, text: str, placeholder: str) -> str:
        clicked, focused = self._next(rect, placeholder)
        if clicked:
            self.focus, focused = self._count - 1, True
        if focused:
            erased = sum(event.key == pygame.K_BACKSPACE for event in self.keys)
            text = (text[: max(0, len(text) - erased)] + "".join(filter(str.isprintable, self._typed)))[:LONGEST_NAME]
            self.focus = None if self.pressed(*ENTER) else self.focus
            self.keys = []
        self.canvas.box(rect, WHITE, 12, BLUE if focused else SAND, 3)
        shown = text + "|" * (focused and self.canvas.now % 1 < 0.6) if text or focused else placeholder
        self.canvas.text(
            shown, (rect.x + 12, rect.centery), 26, INK if text else SOFT_INK, rect.w - 24, anchor="midleft"
        )
        return text
