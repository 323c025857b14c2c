"""The celebration, with a podium, the best moments and a joke."""

import math
import random
from collections.abc import Callable

from pygame import FRect

from kakerlak.game.awards import Award, awards
from kakerlak.game.game import Game
from kakerlak.narration.phrases import Phrases
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import HEIGHT, MIDDLE, WIDTH, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, RED, SAND, SOFT_INK, WHITE, YELLOW
from kakerlak.ui.window.drawing.motion import hops
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.finale import draw_finale
from kakerlak.ui.window.screens.records import record_name
from kakerlak.ui.window.screens.result import Answers, ResultScreen
from kakerlak.ui.window.screens.screen import Next, Screen
from kakerlak.ui.window.table.faces import FIGURES, Mood, draw_figure

# This many pieces of confetti fill the page, and still keep a frame within its time.
CONFETTI_PIECES = 70
# The winner hops for this long. The confetti has fallen by then too, and the window comes to rest.
CELEBRATION_SECONDS = 6
# The podium stands this many units down, above the joke.
FLOOR = 466
# A step is this many units wide, so that six fit.
STEP_WIDTH = 204
# The height and the colour of the first three places' steps, and of any later place's.
STEPS = ((190, YELLOW), (158, "#e3e8ee"), (132, "#f0b98a"), (110, CREAM))


class WinScreen(ResultScreen):
    """Shows everyone on a podium. A spoken answer is about a rematch, and never about the voices."""

    def __init__(
        self,
        choices: Choices,
        game: Game,
        phrases: Phrases,
        answers: Answers,
        rematch: Next,
        menu: Next,
        keep_learning: Callable[[bool, Next], Screen],
    ) -> None:
        super().__init__(phrases, answers, rematch, menu)
        self._choices, self._game, self._keep_learning = choices, game, keep_learning
        self._figures, self._awards = choices.figures(game), awards(game)
        self._records = choices.application.scoreboard.broken
        choices.note_win(game)
        ranked = sorted(game.position.seats, key=lambda seat: len(game.position.hands[seat]))
        self._seats = [*reversed(ranked[1::2]), *ranked[::2]]  # from left to right, with the winner in the middle
        self._cleared = {seat: game.times_cleared(seat) for seat in ranked}
        rng = random.Random(0)
        self._confetti = [(rng.uniform(0, WIDTH), rng.uniform(-HEIGHT, 200)) for _ in range(CONFETTI_PIECES)]
        self._since: float | None = None

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        following = super().frame(canvas, ui)
        asking = following is self and self._choices.application.asks_about_voices
        return self._ask_about_voices(canvas, ui) if asking else following

    def _draw(self, canvas: Canvas, ui: Widgets) -> str:
        _, asking = self._phrases, self._choices.application.asks_about_voices
        if self._since is None:
            self._since = canvas.now
        self._draw_confetti(canvas, canvas.now - self._since)
        canvas.text(_.won(self._game), (MIDDLE, 44), 48, WHITE)
        for column, seat in enumerate(self._seats):
            x = MIDDLE + STEP_WIDTH * (column - (len(self._seats) - 1) / 2)
            self._step(canvas, seat, x, canvas.now - self._since)
        draw_finale(canvas, ui, _, self._choices, FRect(20, 482, 1240, 58) if asking else FRect(20, 502, 1240, 100))
        return _("Play again")

    def _again(self) -> Screen:
        """What was said while another page was up answers nothing."""
        self._answered = len(self._answers())
        return self

    def _draw_confetti(self, canvas: Canvas, seconds: float) -> None:
        colours = [figure.colour for figure in FIGURES.values()]
        for number, (x, start) in enumerate(self._confetti):
            y = start + seconds * 2 * HEIGHT / CELEBRATION_SECONDS * (1 + number % 5 / 8)
            if 0 < y < HEIGHT:
                piece = around(
                    (x + 18 * math.sin(seconds * 2 + number), y), 5 + 9 * abs(math.sin(seconds * 5 + number)), 14
                )
                canvas.bar(piece, colours[number % len(colours)])

    def _step(self, canvas: Canvas, seat: int, x: float, seconds: float) -> None:
        """Players with as many cards left share a place."""
        _, position, player = self._phrases, self._game.position, self._game.players[seat]
        ahead = sum(len(position.hands[other]) < len(position.hands[seat]) for other in position.seats)
        (height, colour), won = STEPS[min(ahead, len(STEPS) - 1)], seat in position.winners
        step, size = FRect(x - STEP_WIDTH / 2 + 3, FLOOR - height, STEP_WIDTH - 6, height), 140 if won else 112
        canvas.panel(step, colour, 18)
        y = step.y - size / 2 - (22 * hops(seconds / CELEBRATION_SECONDS, 10 + seat) if won else 0)
        draw_figure(canvas, self._figures[seat], (x, y), size, Mood.HAPPY if ahead < len(STEPS) - 1 else Mood.CALM)
        if won:
            canvas.picture("crown", (x, y - size * 0.56), size * 0.5)
        canvas.text(str(ahead + 1), (step.x + 24, step.y + 24), 32)
        if wins := self._choices.records.wins_tonight(player.id):
            canvas.picture("crown", (step.right - 52, step.y + 22), 32)
            canvas.text(str(wins), (step.right - 22, step.y + 24), 24, INK, 30)
        for number, record in enumerate(each for each, holder in self._records.items() if holder == seat):
            ribbon = around((x, step.y - 6 - 30 * number), step.w - 8, 28)
            canvas.box(ribbon, RED, 14)
            canvas.text(_("Record: {record}", record=record_name(_, record)), ribbon.center, 18, WHITE, ribbon.w - 12)
        bottom = step.bottom - (20 if self._cleared[seat] else 6)
        canvas.text(player.name, (x, bottom - 44), 26, INK, step.w - 14)
        picture, title = _award(_, self._awards[seat])
        canvas.picture(picture, (step.x + 22, bottom - 16), 28)
        canvas.text(title, (x + 16, bottom - 16), 19, INK, step.w - 48)
        if self._cleared[seat]:
            canvas.text(_.cleared(self._cleared[seat]), (x, step.bottom - 14), 17, SOFT_INK, step.w - 14)

    def _ask_about_voices(self, canvas: Canvas, ui: Widgets) -> Screen:
        """The question is a strip under the podium, so that nothing waits for its answer."""
        _, strip = self._phrases, FRect(20, 552, 1240, 68)
        canvas.panel(strip)
        canvas.picture("ear", (strip.x + 40, strip.centery), 48)
        canvas.text(_.keep_voices(), (strip.x + 490, strip.centery), 22, INK, 820, lines=2)
        for x, label, keep in ((936, _("Remember"), True), (1096, _("No thanks"), False)):
            if ui.button(FRect(x, strip.y + 8, 150, 52), label, YELLOW if keep else SAND, flat=True):
                ui.focus = None
                return self._keep_learning(keep, self._again)
        return self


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
