"""The celebration, and how each player did."""

import math
import random
from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from kakerlak.game.awards import Award, awards, feats
from kakerlak.game.cards import Answer
from kakerlak.game.game import Game
from kakerlak.game.scores import score
from kakerlak.referee.phrases import Phrases
from kakerlak.storage.records import Record
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import HEIGHT, WIDTH, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, PALE_GREEN, RED, SAND, SOFT_INK, WHITE, YELLOW
from kakerlak.ui.window.drawing.motion import hops
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import Next, Screen
from kakerlak.ui.window.table.faces import FIGURES, Mood, draw_figure

# This many pieces of confetti fill the page, and still keep a frame within its time.
CONFETTI_PIECES = 70
# The winner hops for this long. The confetti has fallen by then too, and the window comes to rest.
CELEBRATION_SECONDS = 6
# The table of results begins this many units down.
TOP = 16
# It ends this many units down, above the question about the voices.
BOTTOM = 524
# A row is at most this many units high, where there are few players.
TALLEST_ROW = 96
# The headings take this many units.
HEADING_HEIGHT = 48


class WinScreen(Screen):
    """Shows the winner and a row for each player. It asks one question at a time, and a spoken answer is to that."""

    def __init__(
        self,
        choices: Choices,
        game: Game,
        phrases: Phrases,
        answers: Callable[[], Sequence[Answer]],
        rematch: Next,
        menu: Next,
    ) -> None:
        """`answers` gives all that the table has said since the game ended."""
        self._choices, self._game, self._phrases = choices, game, phrases
        self._answers, self._rematch, self._menu = answers, rematch, menu
        self._answered = 0
        self._figures, self._awards = choices.figures(game), awards(game)
        self._records = choices.application.scoreboard.broken
        choices.note_win(game)
        self._seats = sorted(game.position.seats, key=lambda seat: len(game.position.hands[seat]))
        self._cells = {seat: self._results(seat) for seat in self._seats}
        rng = random.Random(0)
        self._confetti = [(rng.uniform(0, WIDTH), rng.uniform(-HEIGHT, 200)) for _ in range(CONFETTI_PIECES)]
        self._since: float | None = None

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, answers, asking = self._phrases, self._answers(), self._choices.application.asks_about_voices
        answer = answers[self._answered] if len(answers) > self._answered else None
        self._answered = len(answers)
        if self._since is None:
            self._since = canvas.now
        self._draw_confetti(canvas, canvas.now - self._since)
        self._winners(canvas, canvas.now - self._since)
        self._table(canvas)
        invitation = _("Say “yes” or “no”") if asking else _("Say “yes” or “go on” to play again")
        canvas.text(invitation, (215, 666), 24, CREAM, 390, lines=2)
        to_rematch = answer if answer == Answer.GO_ON or not asking else None
        if (
            ui.button(FRect(430, 634, 230, 66), _("Menu"), size=26)
            or ui.pressed(pygame.K_ESCAPE)
            or to_rematch == Answer.NO
        ):
            return self._menu()
        if ui.main_button(FRect(680, 634, 580, 66), _("Play again"), key=_("Space")) or to_rematch:
            return self._rematch()
        if asking:
            self._ask_about_voices(canvas, ui, answer)
        return self

    def _results(self, seat: int) -> list[tuple[str, Record | None]]:
        """A row's figures, each with the record that it can break."""
        _, own = self._phrases, score(self._game, seat)
        return [
            (str(len(self._game.position.hands[seat])), None),
            (str(feats(self._game, seat).faults), None),
            (_.seconds(own.quickest_seconds), Record.QUICKEST),
            (_.seconds(own.typical_seconds), None),
            (str(own.longest_streak), Record.LONGEST_STREAK),
        ]

    def _draw_confetti(self, canvas: Canvas, seconds: float) -> None:
        colours = [figure.colour for figure in FIGURES.values()]
        for number, (x, start) in enumerate(self._confetti):
            y = start + seconds * 2 * HEIGHT / CELEBRATION_SECONDS * (1 + number % 5 / 8)
            if 0 < y < HEIGHT:
                piece = around(
                    (x + 18 * math.sin(seconds * 2 + number), y), 5 + 9 * abs(math.sin(seconds * 5 + number)), 14
                )
                canvas.bar(piece, colours[number % len(colours)])

    def _winners(self, canvas: Canvas, seconds: float) -> None:
        winners = self._game.position.winners
        size = 280 if len(winners) == 1 else round(390 / len(winners))
        for number, seat in enumerate(winners):
            x = 215 + (number - (len(winners) - 1) / 2) * size
            y = 310 - 26 * hops(seconds / CELEBRATION_SECONDS, 10 + number)
            draw_figure(canvas, self._figures[seat], (x, y), size, Mood.HAPPY)
            canvas.picture("crown", (x, y - size * 0.6), size * 0.55)
        canvas.text(self._phrases.won(self._game), (215, 530), 46, WHITE, 390, lines=3 if len(winners) > 1 else 2)

    def _table(self, canvas: Canvas) -> None:
        _, game = self._phrases, self._game
        row_height = min(TALLEST_ROW, (BOTTOM - TOP - HEADING_HEIGHT) // len(self._seats))
        panel = around((845, (TOP + BOTTOM) / 2), 830, HEADING_HEIGHT + row_height * len(self._seats))
        canvas.panel(panel, radius=28)
        headings = {790: _("Cards"), 856: _("Faults"), 940: _("Quickest"), 1036: _("Typical"), 1120: _("In a row")}
        for x, text in (headings | {1208: _("Tonight")}).items():
            canvas.text(text, (x, panel.y + 28), 18, SOFT_INK, 64 if x < 900 else 84)
        for row, seat in enumerate(self._seats):
            y, name = panel.y + HEADING_HEIGHT + row_height * (row + 0.5) - 3, game.players[seat].name
            won = seat in game.position.winners
            if won:
                canvas.box(around((panel.centerx, y), panel.w - 20, row_height - 6), PALE_GREEN, 22)
            draw_figure(canvas, self._figures[seat], (480, y), 62, Mood.HAPPY if won else Mood.CALM)
            canvas.text(name, (522, y - 16), 24, INK, 230, anchor="midleft")
            picture, title = _award(_, self._awards[seat])
            canvas.picture(picture, (536, y + 15), 30)
            canvas.text(title, (556, y + 15), 19, SOFT_INK, 200, anchor="midleft")
            for x, (text, record) in zip(headings, self._cells[seat], strict=True):
                if record and self._records.get(record) == seat:
                    canvas.box(around((x, y + 4), 88, 54), YELLOW, 14)
                    canvas.text(_("Record!"), (x, y + 21), 14, RED, 80)
                canvas.text(text, (x, y), 24, INK, 76)
            if wins := self._choices.records.wins_tonight(game.players[seat].id):
                canvas.picture("crown", (1190, y), 40)
                canvas.text(str(wins), (1214, y + 2), 26, INK, 34, anchor="midleft")

    def _ask_about_voices(self, canvas: Canvas, ui: Widgets, answer: Answer | None) -> None:
        """The question is a strip beside the results, so that nothing waits for its answer."""
        _, strip = self._phrases, FRect(430, 540, 830, 78)
        canvas.panel(strip)
        canvas.picture("ear", (strip.x + 40, strip.centery), 48)
        canvas.text(_.keep_voices(), (strip.x + 285, strip.centery), 20, INK, 420, lines=2)
        for x, label, keep in ((936, _("Remember"), True), (1096, _("No thanks"), False)):
            pressed = ui.button(FRect(x, strip.y + 13, 150, 52), label, YELLOW if keep else SAND, flat=True)
            if pressed or answer == (Answer.YES if keep else Answer.NO):
                self._choices.keep_learning(keep, self._game)
                ui.focus = None


def _award(_: Phrases, award: Award) -> tuple[str, str]:
    """Its picture and its title."""
    return {
        Award.QUICKEST: ("bolt", _("Lightning tongue")),
        Award.BIGGEST_PILE: ("soup", _("Soup gobbler")),
        Award.MOST_NOISES: ("slurp", _("Master slurper")),
        Award.MOST_LIES: ("mask", _("Biggest fibber")),
        Award.LONGEST_STREAK: ("flame", _("Hot as a chili")),
        Award.NO_FAULTS: ("star", _("Not one fault")),
        Award.GOOD_SPORT: ("heart", _("The cockroach's pet")),
    }[award]
