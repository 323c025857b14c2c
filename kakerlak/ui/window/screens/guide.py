"""The page of the sound check, of calibration and of enrolment."""

import pygame

from kakerlak.app.audio_thread import AudioThread
from kakerlak.app.live_guide import LiveGuide
from kakerlak.family.guide_outcomes import Outcome
from kakerlak.family.learning import words
from kakerlak.family.learning.guide import Asking
from kakerlak.game.cards import Call
from kakerlak.referee.messages import Command, Pause
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import INK, PALE_GREEN, RED, SAND, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.screen import BACK_BUTTON, ONWARD_BUTTON, PANEL, Next, Screen
from kakerlak.ui.window.table.faces import COCKROACH, Mood, draw_face
from kakerlak.ui.window.table.level_meter import draw_level_meter


class GuideScreen(Screen):
    """Shows what a guide asks for and how far it has come, and then its outcome."""

    def __init__(self, audio_thread: AudioThread, guide: LiveGuide, title: str, then: Next) -> None:
        self._audio_thread, self._guide, self._title, self._then = audio_thread, guide, title, then
        audio_thread.start(guide)

    def is_listening(self) -> bool:
        return True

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
            # A step that is over may have been skipped, so it gets no tick.
            canvas.disc(centre, 32, SOFT_INK if step < asking.step else YELLOW if step == asking.step else SAND)

    @staticmethod
    def _ending(canvas: Canvas, text: str, went_well: bool) -> None:
        draw_face(canvas, COCKROACH, (MIDDLE, 250), 220, Mood.HAPPY if went_well else Mood.PUZZLED)
        canvas.text(text, (MIDDLE, 470), 34, INK, 880, lines=4)

    def _calibrated(self, canvas: Canvas, outcome: Outcome) -> None:
        _, tried = self._guide.phrases, self._guide.tried
        draw_face(canvas, COCKROACH, (330, 206), 170, Mood.HAPPY)
        canvas.text(_("Now I know your room"), (740, 180), 48, INK, 620)
        canvas.text(_("That helps me tell a slurp from other sounds."), (740, 240), 26, SOFT_INK, 620)
        canvas.text(" ".join(outcome.sentences[:-1]), (MIDDLE, 400), 28, INK, 900, lines=5)
        if tried is None:
            answer, fill = _("Try a slurp, and then a word!"), SAND
        elif tried.heard == Call.SLURP:
            answer, fill = _("A slurp!"), PALE_GREEN
        else:
            answer, fill = _("No slurp."), SAND
        canvas.box(around((MIDDLE, 556), 560, 70), fill, 24)
        canvas.text(answer, (MIDDLE, 556), 30, INK, 520)
