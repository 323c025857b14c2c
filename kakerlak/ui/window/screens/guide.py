"""The page of the sound check, of calibration and of enrolment."""

import pygame
from pygame import FRect

from kakerlak.app.audio_thread import AudioThread
from kakerlak.app.guide_outcomes import Outcome
from kakerlak.app.live_guide import LiveGuide
from kakerlak.game.cards import Call
from kakerlak.learning import words
from kakerlak.learning.guide import Asking
from kakerlak.learning.samples import Ask
from kakerlak.referee.messages import Command, Pause
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import BLUE, GREEN, INK, PALE_GREEN, RED, SAND, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import BACK_BUTTON, ONWARD_BUTTON, PANEL, Next, Screen
from kakerlak.ui.window.table.level_meter import draw_level_meter

# The colour of each spectrum that calibration shows.
SPECTRUM_COLOURS = {Call.SLURP: GREEN, Ask.TALK: BLUE, Ask.QUIET: SOFT_INK}


class GuideScreen(Screen):
    """Shows what a guide asks for and how far it has come, and then its outcome."""

    def __init__(self, audio_thread: AudioThread, guide: LiveGuide, title: str, then: Next) -> None:
        self._audio_thread, self._guide, self._title, self._then = audio_thread, guide, title, then
        audio_thread.start(guide)

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        guide, _ = self._guide, self._guide.phrases
        canvas.title(self._title)
        canvas.panel(PANEL, radius=34)
        draw_level_meter(canvas, (494, 666), self._audio_thread.level, guide.listening, 52)
        if guide.outcome and guide.outcome.room:
            self._calibrated(canvas, guide.outcome)
        elif guide.outcome:
            self._ending(canvas, " ".join(guide.outcome.sentences), went_well=len(guide.outcome.sentences) == 1)
        elif guide.failure:
            self._ending(canvas, _.language.translate(guide.failure.message), went_well=False)
        else:
            return self._under_way(canvas, ui)
        return self._then() if ui.main_button(ONWARD_BUTTON, _("Go on")) or ui.pressed(pygame.K_ESCAPE) else self

    def _under_way(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, asking = self._guide.phrases, self._guide.asking
        if asking:
            self._request(canvas, asking)
        if ui.button(BACK_BUTTON, _("Not now"), size=26) or ui.pressed(pygame.K_ESCAPE):
            return self._then()
        if ui.button(ONWARD_BUTTON, _("Skip"), size=26, key=_("Space")) or ui.pressed(pygame.K_SPACE):
            self._audio_thread.send(Command.GO_ON)
        return self

    def _request(self, canvas: Canvas, asking: Asking) -> None:
        _ = self._guide.phrases
        canvas.disc((MIDDLE, 262), 270, YELLOW if self._guide.listening else SAND)
        canvas.picture(asking.ask, (MIDDLE, 262), 205)
        canvas.text(words.request(_, asking.ask), (MIDDLE, 446), 50, INK, 900)
        if self._guide.lost:
            canvas.text(_.pause(Pause.LOST), (MIDDLE, 506), 28, RED, 900)
        elif asking.flaw:
            canvas.text(words.flaw(_, asking.flaw), (MIDDLE, 506), 28, RED, 900)
        for step in range(asking.steps):
            centre = MIDDLE + 46 * (step - (asking.steps - 1) / 2), 564
            if step < asking.step:
                canvas.picture("right", centre, 38)
            else:
                canvas.disc(centre, 32, YELLOW if step == asking.step else SAND)

    @staticmethod
    def _ending(canvas: Canvas, text: str, went_well: bool) -> None:
        canvas.picture("right" if went_well else "unsure", (MIDDLE, 260), 190)
        canvas.text(text, (MIDDLE, 470), 34, INK, 880, lines=4)

    def _calibrated(self, canvas: Canvas, outcome: Outcome) -> None:
        _, tried = self._guide.phrases, self._guide.tried
        for column, (ask, spectrum) in enumerate(outcome.spectra.items()):
            left, colour = 200 + 305 * column, SPECTRUM_COLOURS[ask]
            canvas.picture(ask, (left + 70, 160), 76)
            canvas.text(words.label(_, ask), (left + 118, 160), 28, colour, 150, anchor="midleft")
            step = 270 / len(spectrum)
            for band, share in enumerate(spectrum.tolist()):  # pygame refuses numpy's floats
                height = 6 + 130 * share
                canvas.bar(FRect(left + step * band, 340 - height, step * 0.75, height), colour)
            canvas.text(_("deep"), (left, 356), 16, SOFT_INK, anchor="midleft")
            canvas.text(_("high"), (left + 268, 356), 16, SOFT_INK, anchor="midright")
        canvas.text(" ".join(outcome.sentences), (MIDDLE, 442), 26, INK, 900, lines=4)
        if tried is None:
            answer, fill = _("Try a slurp, and then a word!"), SAND
        elif tried.heard == Call.SLURP:
            answer, fill = _("A slurp!"), PALE_GREEN
        else:
            answer, fill = _("No slurp."), SAND
        canvas.box(around((MIDDLE, 556), 560, 70), fill, 24)
        canvas.text(answer, (MIDDLE, 556), 30, INK, 520)
