"""The celebration, and how each player did."""

import math
import random

import pygame
from pygame import FRect

from kakerlak.game.game import Game
from kakerlak.game.scores import score
from kakerlak.referee.phrases import Phrases
from kakerlak.ui.window import pieces
from kakerlak.ui.window.canvas import BLUE, GREEN, HEIGHT, INK, SOFT_INK, WHITE, WIDTH, Canvas, around
from kakerlak.ui.window.pieces import COLOURS
from kakerlak.ui.window.screen import Next, Screen
from kakerlak.ui.window.widgets import Widgets

CONFETTI = 90
ROW = 80


class Winning(Screen):
    def __init__(self, game: Game, phrases: Phrases, rematch: Next, menu: Next) -> None:
        self._game = game
        self._phrases, self._rematch, self._menu = phrases, rematch, menu
        seats = sorted(game.position.seats, key=lambda seat: len(game.position.hands[seat]))
        self._scores = {seat: score(game, seat) for seat in seats}
        rng = random.Random(0)
        self._confetti = [
            (rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT), rng.uniform(70, 190)) for _ in range(CONFETTI)
        ]
        self._since: float | None = None

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, winners = self._phrases, self._game.position.winners
        self._since = canvas.now if self._since is None else self._since
        time = canvas.now - self._since
        for number, (x, y, speed) in enumerate(self._confetti):
            centre = x + 18 * math.sin(time * 2 + number), (y + speed * time) % (HEIGHT + 20) - 10
            canvas.bar(around(centre, 5 + 9 * abs(math.sin(time * 5 + number)), 14), COLOURS[number % len(COLOURS)])
        size = 270 if len(winners) == 1 else 400 / len(winners)
        for number, seat in enumerate(winners):
            x, y = 225 + (number - (len(winners) - 1) / 2) * size, 300 - 22 * abs(math.sin(time * 4 + number))
            pieces.figure(canvas, seat, self._game.players[seat], (x, y), size)
            canvas.picture("crown", (x, y - size * 0.6), size * 0.55)
        canvas.text(_.won(self._game), (225, 520), 46, WHITE, 410, lines=3)
        self._table(canvas)
        if ui.button(FRect(460, 630, 230, 68), _("Menu"), size=26) or ui.pressed(pygame.K_ESCAPE):
            return self._menu()
        return self._rematch() if ui.main_button(FRect(710, 630, 540, 68), _("Play again"), key=_("Space")) else self

    def _table(self, canvas: Canvas) -> None:
        _ = self._phrases
        panel = FRect(460, 0, 790, 72 + ROW * len(self._scores))
        panel.centery = 318
        canvas.panel(panel, radius=28)
        for x, text, colour in (
            (790, _("Quickest"), GREEN),
            (930, _("Typical"), BLUE),
            (1140, _("Longest streak"), SOFT_INK),
        ):
            canvas.text(text, (x, panel.y + 34), 20, colour, 180 if x > 1000 else 130)
        slowest = max((each.typical_seconds or 0 for each in self._scores.values()), default=0) or 1
        for row, (seat, each) in enumerate(self._scores.items()):
            y, player = panel.y + 100 + ROW * row, self._game.players[seat]
            pieces.figure(canvas, seat, player, (510, y), 64)
            canvas.text(player.name, (552, y), 24, INK, 174, anchor="midleft")
            for offset, seconds, colour in ((-14, each.quickest_seconds, GREEN), (14, each.typical_seconds, BLUE)):
                length = 22 + 190 * (seconds or 0) / slowest
                canvas.box(FRect(735, y + offset - 11, length, 22), colour, 11)
                canvas.text(_.seconds(seconds), (743 + length, y + offset), 20, anchor="midleft")
            stars = min(5, (each.longest_streak + 1) // 2)
            for star in range(stars):
                canvas.picture("star", (1160 - 22 * (stars - 1 - star), y), 42)
            canvas.text(str(each.longest_streak), (1208, y), 30, INK, 50)
