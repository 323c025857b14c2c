"""The pages that end a level and a recipe. The table can say what it wants next."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from kakerlak.game.cards import Answer
from kakerlak.game.game import Game
from kakerlak.game.recipes import Pot, recipe_after
from kakerlak.narration import cooking, lessons
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Progress
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas
from kakerlak.ui.window.drawing.colours import CREAM, INK, WHITE
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.finale import draw_finale
from kakerlak.ui.window.screens.screen import Next, Screen
from kakerlak.ui.window.table.faces import COCKROACH, Mood, draw_face, draw_figure
from kakerlak.ui.window.table.school import PICTURES, draw_stars

Answers = Callable[[], Sequence[Answer]]


class ResultScreen(Screen):
    """Ends anything that is played. `answers` gives all that the table has said since, of which a "no" leads back."""

    def __init__(self, phrases: Phrases, answers: Answers, more: Next, back: Next) -> None:
        self._phrases, self._answers, self._more, self._back = phrases, answers, more, back
        self._answered = 0

    @abstractmethod
    def _draw(self, canvas: Canvas, ui: Widgets) -> str:
        """Draws the result, and returns the label of the button for more."""

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, answers = self._phrases, self._answers()
        answer = answers[self._answered] if len(answers) > self._answered else None
        self._answered = len(answers)
        label = self._draw(canvas, ui)
        canvas.text(_("Say “yes” or “go on” to play again"), (215, 666), 24, CREAM, 390, lines=2)
        leaves = ui.button(FRect(430, 634, 230, 66), _("Menu"), size=26) or ui.pressed(pygame.K_ESCAPE)
        if leaves or answer == Answer.NO:
            return self._back()
        return self._more() if ui.main_button(FRect(680, 634, 580, 66), label, key=_("Space")) or answer else self


class StarsScreen(ResultScreen):
    """Shows the stars that a pupil has got for a level."""

    def __init__(
        self,
        choices: Choices,
        game: Game,
        progress: Progress,
        phrases: Phrases,
        answers: Answers,
        more: Next,
        back: Next,
    ) -> None:
        super().__init__(phrases, answers, more, back)
        self._progress, (self._figure,) = progress, choices.figures(game)

    def _draw(self, canvas: Canvas, ui: Widgets) -> str:
        _, progress = self._phrases, self._progress
        assert progress.level
        canvas.text(lessons.result(_, progress), (MIDDLE, 52), 46, WHITE)
        canvas.panel(FRect(140, 110, 1000, 490), radius=34)
        draw_figure(canvas, self._figure, (350, 300), 260, Mood.HAPPY if progress.stars else Mood.CALM)
        canvas.picture(PICTURES[progress.level], (610, 206), 96)
        canvas.text(lessons.level_name(_, progress.level), (680, 206), 44, INK, 420, anchor="midleft")
        draw_stars(canvas, (810, 356), progress.stars, 160)
        canvas.text(lessons.question(_, progress), (MIDDLE, 526), 34, INK, 920, lines=2)
        return _("Next level") if progress.stars and progress.level < len(PICTURES) else _("Try again")


class SoupScreen(ResultScreen):
    """Shows who got the soup. Each cook has her right calls under her, and nobody's faults are counted."""

    def __init__(
        self, choices: Choices, game: Game, pot: Pot, phrases: Phrases, answers: Answers, more: Next, back: Next
    ) -> None:
        super().__init__(phrases, answers, more, back)
        self._choices, self._game, self._pot, self._figures = choices, game, pot, choices.figures(game)

    def _draw(self, canvas: Canvas, ui: Widgets) -> str:
        _, pot, players = self._phrases, self._pot, self._game.players
        canvas.text(cooking.result(_, pot), (MIDDLE, 44), 46, WHITE)
        canvas.panel(FRect(340, 88, 600, 170), radius=34)
        if pot.eaten:
            canvas.picture("slurp", (440, 172), 150)
        else:
            draw_face(canvas, COCKROACH, (440, 172), 140, Mood.OOPS if pot.full else Mood.CALM)
        canvas.picture("soup" if pot.full else "pot", (590, 172), 140)
        canvas.text(cooking.soup_name(_, pot.recipe), (800, 144), 34, INK, 250)
        canvas.text(f"{pot.calls} / {pot.recipe.calls}", (800, 200), 44)
        for seat, player in enumerate(players):
            x = MIDDLE + 204 * (seat - (len(players) - 1) / 2)
            draw_figure(canvas, self._figures[seat], (x, 330), 112, Mood.HAPPY if pot.full else Mood.CALM)
            canvas.text(player.name, (x, 408), 26, WHITE, 190)
            canvas.text(_("{count} in the pot", count=pot.calls_by_seat[seat]), (x, 440), 22, CREAM, 190)
        draw_finale(canvas, ui, _, self._choices, FRect(20, 494, 1240, 100))
        return _("Next soup") if pot.full and recipe_after(pot.recipe.number) != pot.recipe else _("Try again")
