"""Buttons, switches and name fields that are drawn and asked in one call. Mouse, Tab, arrows and Enter work them."""

import math
import string
from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from kakerlak.game.names import LONGEST_NAME
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import BLUE, CREAM, GREEN, INK, SAND, SOFT_INK, WHITE, YELLOW

ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
NEXT_KEYS = (pygame.K_TAB, pygame.K_RIGHT, pygame.K_DOWN)
PREVIOUS_KEYS = (pygame.K_LEFT, pygame.K_UP)
# A button rises this many units under the mouse.
HOVER_LIFT = 2
# The text cursor shows for this share of each second.
CURSOR_SHARE = 0.6
# A name goes on two lines where its field has fewer units than this for each letter.
NAME_LETTER_WIDTH = 11
# A field for a number takes this many digits.
MOST_DIGITS = 3
# A click this soon after another, and this many units from it at most, is the rest of a double click. Guessed.
DOUBLE_CLICK_SECONDS = 0.5
DOUBLE_CLICK_UNITS = 8
# A voice says nothing for a dash, and reads a minus sign in its own language.
SIGNS = {"–": "\N{MINUS SIGN}"}
# The letter that a QWERTY keyboard has on each key.
LETTERS = {getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in string.ascii_lowercase}


def key_text(event: pygame.Event) -> str:
    """A Latin letter counts as what is printed on its key. With any other alphabet, the key's position counts."""
    if event.key in ENTER_KEYS:
        return "\n"
    text = str(event.unicode).lower()
    return text if text and text.isascii() else LETTERS.get(event.scancode, text)


class Widget(NamedTuple):
    """Something on the page that can be clicked."""

    label: str
    rect: FRect


class Widgets:
    """Holds one frame's input, and the keyboard's focus. Widgets are numbered in the order in which they are drawn."""

    def __init__(self) -> None:
        self.focus: int | None = None
        self.keys: list[pygame.Event] = []  # those that no widget has used yet
        self.drawn: list[Widget] = []
        self.pointed = ""  # the words on the widget that has the focus, or else the pointer
        self.has_moved = False  # the pointer or the focus, in this frame
        self._typed = ""
        self._click: Vector2 | None = None
        self._mouse = Vector2(-1, -1)
        self._clicked_at, self._clicked_place = -math.inf, self._mouse
        self._is_double = False

    def begin(self, canvas: Canvas, events: Iterable[pygame.Event], density: float = 1) -> None:
        """Starts a frame. `density` is the screen's pixels for each of the mouse's points."""
        self.canvas, self.keys, self._typed, self._click = canvas, [], "", None
        self.pointed, self.has_moved = "", False
        for event in events:
            self.has_moved |= event.type == pygame.MOUSEMOTION
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
                self._mouse = (Vector2(event.pos) * density - canvas.origin) / canvas.scale
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._note_click(canvas.now)
            elif event.type == pygame.TEXTINPUT:
                self._typed += event.text
            elif event.type == pygame.KEYDOWN and event.key in NEXT_KEYS + PREVIOUS_KEYS and self.drawn:
                self._move_focus(backwards=event.key in PREVIOUS_KEYS or bool(event.mod & pygame.KMOD_SHIFT))
            elif event.type == pygame.KEYDOWN:
                self.keys.append(event)
        self.drawn = []

    def pressed(self, *keys: int) -> bool:
        """Whether one of the keys was pressed. It uses the key up."""
        rest = [event for event in self.keys if event.key not in keys]
        found, self.keys = len(rest) < len(self.keys), rest
        return found

    def area(self, rect: FRect, label: str, radius: float = 16, steps: bool = False) -> bool:
        """A button that the caller draws afterwards. Only the ring of the keyboard's focus is drawn here."""
        clicked, focused = self._add(rect, label, steps)
        if focused:
            self.canvas.box(rect.inflate(10, 10), BLUE, radius + 5)
        return clicked or (focused and self.pressed(pygame.K_SPACE, *ENTER_KEYS))

    def lifted(self, rect: FRect) -> FRect:
        """Where a button's face is drawn."""
        return rect.move(0, -HOVER_LIFT) if rect.collidepoint(self._mouse) else rect

    def button(
        self, rect: FRect, label: str, fill: str = CREAM, size: float = 22, key: str = "", flat: bool = False
    ) -> bool:
        """`key` is the name of a key that does the same. A button that lies on a panel is `flat`."""
        canvas, face = self.canvas, self.lifted(rect)
        pressed = self.area(rect, label)
        if flat or self.focus == len(self.drawn) - 1:
            canvas.box(face, fill, 16)
        else:
            canvas.panel(face, fill, 16)
        left = face.left
        if key:
            cap = FRect(face.x + 10, face.centery - 15, 30 if len(key) == 1 else 92, 30)
            canvas.box(cap, SAND, 8)
            canvas.text(key, cap.center, 16, SOFT_INK, cap.w - 8)
            left = cap.right
        ink = WHITE if fill == GREEN else INK
        canvas.text(label, ((left + face.right) / 2, face.centery), size, ink, face.right - left - 14)
        return pressed

    def stepper(self, rect: FRect, sign: str) -> bool:
        """A plus or a minus, which counts every click however quickly they come."""
        pressed, face = self.area(rect, sign, steps=True), self.lifted(rect)
        self.canvas.box(face, SAND, 16)
        self.canvas.text(sign, face.center, 28)
        return pressed

    def main_button(self, rect: FRect, label: str, size: float = 32, key: str = "") -> bool:
        """Space and Enter press it while no other widget has the focus."""
        if self.button(rect, label, GREEN, size, key):
            return True
        return self.focus is None and self.pressed(pygame.K_SPACE, *ENTER_KEYS)

    def choice(self, rect: FRect, label: str, chosen: bool, size: float = 20) -> bool:
        return self.button(rect, label, YELLOW if chosen else SAND, size, flat=True)

    def switch(self, rect: FRect, label: str, on: bool, size: float = 20, ink: str = INK) -> bool:
        """Returns whether it was flipped."""
        flipped = self.area(rect, label)
        track = FRect(rect.x + 4, rect.centery - 14, 50, 28)
        self.canvas.box(track, GREEN if on else SOFT_INK, 14)
        self.canvas.disc((track.right - 14 if on else track.left + 14, track.centery), 22, WHITE)
        width = rect.right - track.right - 10
        self.canvas.text(label, (track.right + 8, rect.centery), size, ink, width, anchor="midleft")
        return flipped

    def name_field(self, rect: FRect, text: str, placeholder: str) -> str:
        """Returns the text as it is after this frame's typing."""
        clicked, focused = self._add(rect, placeholder, shown=text)
        if clicked:
            self.focus, focused = len(self.drawn) - 1, True
        if focused:
            text = self._edited(text)
        self.canvas.box(rect, WHITE, 12, BLUE if focused else SAND, 3)
        shown = text or placeholder
        if focused:
            shown = text + "|" if self.canvas.now % 1 < CURSOR_SHARE else text
        colour = INK if text else SOFT_INK
        size, lines = (17, 2) if len(text) * NAME_LETTER_WIDTH > rect.w else (26, 1)
        self.canvas.text(shown, (rect.x + 12, rect.centery), size, colour, rect.w - 24, lines, "midleft")
        return text

    def number_field(self, rect: FRect, digits: str) -> str:
        """Returns the digits as they are after this frame's typing. It gets them wherever the focus is."""
        digits = digits[:-1] if self.pressed(pygame.K_BACKSPACE) else digits
        digits = (digits + "".join(sign for sign in self._typed if sign in string.digits))[:MOST_DIGITS]
        self.canvas.box(rect, WHITE, 12, BLUE, 3)
        cursor = "|" if self.canvas.now % 1 < CURSOR_SHARE else ""
        self.canvas.text(digits + cursor, (rect.x + 16, rect.centery), 34, INK, rect.w - 24, anchor="midleft")
        return digits

    def _edited(self, text: str) -> str:
        for event in self.keys:
            if event.key == pygame.K_BACKSPACE:
                text = text[:-1]
            elif event.key in (*ENTER_KEYS, pygame.K_ESCAPE):
                self.focus = None
        self.keys = []
        return (text + "".join(filter(str.isprintable, self._typed)))[:LONGEST_NAME]

    def _note_click(self, now: float) -> None:
        """Both halves of a double click may come in one frame, and then the first still counts."""
        is_near = self._mouse.distance_to(self._clicked_place) <= DOUBLE_CLICK_UNITS
        if self._click is None:
            self._is_double = is_near and now - self._clicked_at < DOUBLE_CLICK_SECONDS
        self._click, self._clicked_at, self._clicked_place = self._mouse, now, self._mouse
        if not self._is_double:
            self.focus = None

    def _move_focus(self, backwards: bool) -> None:
        self.has_moved = True
        if self.focus is None:
            self.focus = len(self.drawn) - 1 if backwards else 0
        else:
            self.focus = (self.focus + (-1 if backwards else 1)) % len(self.drawn)

    def _add(self, rect: FRect, label: str, steps: bool = False, shown: str = "") -> tuple[bool, bool]:
        """Whether the new widget is clicked, and whether it has the focus."""
        self.drawn.append(Widget(label, rect))
        clicked = self._click is not None and rect.collidepoint(self._click) and (steps or not self._is_double)
        if clicked:
            self._click = None
        focused = self.focus == len(self.drawn) - 1
        if focused or (self.focus is None and rect.collidepoint(self._mouse)):
            self.pointed = SIGNS.get(label) or shown or label
        return clicked, focused
