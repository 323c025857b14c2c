"""The sound check, calibration and enrolment, and the plain notices that go with them."""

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
from kakerlak.referee.phrases import Phrases
from kakerlak.ui.window import pieces
from kakerlak.ui.window.canvas import BLUE, CREAM, GREEN, INK, RED, SAND, SOFT_INK, YELLOW, Canvas, around
from kakerlak.ui.window.screen import Next, Screen
from kakerlak.ui.window.widgets import Widgets

PANEL = FRect(140, 100, 1000, 510)
LEFT_BUTTON, RIGHT_BUTTON = FRect(140, 634, 250, 64), FRect(800, 634, 340, 64)
_COLOURS = {Call.SLURP: GREEN, Ask.TALK: BLUE, Ask.QUIET: SOFT_INK}


class Notice(Screen):
    def __init__(
        self, phrases: Phrases, title: str, text: str, action: str, then: Next, back: Next, small: str = ""
    ) -> None:
        self._phrases, self._title, self._text, self._small = phrases, title, text, small
        self._action, self._then, self._back = action, then, back

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        canvas.text(self._title, (640, 54), 48, CREAM)
        canvas.panel(PANEL, radius=34)
        canvas.picture("kakerlak", (560, 232), 200)
        canvas.picture("microphone", (740, 250), 140)
        canvas.text(self._text, (640, 432), 32, INK, 880, lines=4)
        canvas.text(self._small, (640, 562), 20, SOFT_INK, 920, lines=3)
        if ui.button(LEFT_BUTTON, self._phrases("Back"), size=26) or ui.pressed(pygame.K_ESCAPE):
            return self._back()
        return self._then() if ui.main_button(RIGHT_BUTTON, self._action) else self


class GuideScreen(Screen):
    def __init__(self, audio_thread: AudioThread, live_guide: LiveGuide, title: str, then: Next) -> None:
        self._guided = live_guide
        self._audio_thread, self._title, self._then = audio_thread, title, then
        audio_thread.start(live_guide)

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        live_guide, _ = self._guided, self._guided.phrases
        canvas.text(self._title, (640, 54), 48, CREAM)
        canvas.panel(PANEL, radius=34)
        pieces.ear_sign(canvas, (494, 666), self._audio_thread.level, live_guide.listening, 52)
        if live_guide.outcome:
            self._outcome(canvas, live_guide.outcome)
        elif live_guide.failure:
            canvas.picture("unsure", (640, 250), 160)
            canvas.text(str(live_guide.failure), (640, 450), 32, INK, 880, lines=4)
        else:
            if live_guide.asking:
                self._asking(canvas, live_guide.asking)
            if ui.button(LEFT_BUTTON, _("Not now"), size=26) or ui.pressed(pygame.K_ESCAPE):
                return self._then()
            if ui.button(RIGHT_BUTTON, _("Skip"), size=26, key=_("Space")) or ui.pressed(pygame.K_SPACE):
                self._audio_thread.send(Command.GO_ON)
            return self
        return self._then() if ui.main_button(RIGHT_BUTTON, _("Go on")) or ui.pressed(pygame.K_ESCAPE) else self

    def _asking(self, canvas: Canvas, asking: Asking) -> None:
        _ = self._guided.phrases
        canvas.box(around((640, 262), 270, 270), YELLOW if self._guided.listening else SAND, 135)
        canvas.picture(asking.ask, (640, 262), 205)
        canvas.text(words.request(_, asking.ask), (640, 446), 50, INK, 900)
        complaint = _.pause(Pause.LOST) if self._guided.lost else words.flaw(_, asking.flaw) if asking.flaw else ""
        canvas.text(complaint, (640, 506), 28, RED, 900)
        for step in range(asking.steps):
            centre = 640 + 46 * (step - (asking.steps - 1) / 2), 564
            if step < asking.step:
                canvas.picture("right", centre, 38)
            else:
                canvas.box(around(centre, 32, 32), YELLOW if step == asking.step else SAND, 16)

    def _outcome(self, canvas: Canvas, outcome: Outcome) -> None:
        _ = self._guided.phrases
        if not outcome.room:
            canvas.picture("right" if len(outcome.sentences) == 1 else "unsure", (640, 260), 190)
            canvas.text(" ".join(outcome.sentences), (640, 470), 34, INK, 880, lines=4)
            return
        for column, (ask, spectrum) in enumerate(outcome.spectra.items()):
            left = 200 + 305 * column
            canvas.picture(ask, (left + 70, 160), 76)
            canvas.text(words.label(_, ask), (left + 118, 160), 28, _COLOURS[ask], 150, anchor="midleft")
            for band, height in enumerate(spectrum):
                canvas.bar(FRect(left + 13.5 * band, 340 - 130 * height - 6, 10, 130 * height + 6), _COLOURS[ask])
            canvas.text(_("deep"), (left, 356), 16, SOFT_INK, anchor="midleft")
            canvas.text(_("high"), (left + 268, 356), 16, SOFT_INK, anchor="midright")
        canvas.text(" ".join(outcome.sentences), (640, 442), 26, INK, 900, lines=4)
        tried = self._guided.tried
        canvas.box(around((640, 556), 560, 70), "#dff3c8" if tried and tried.heard == Call.SLURP else SAND, 24)
        answer = (
            _("Try a slurp, and then a word!")
            if not tried
            else _("A slurp!")
            if tried.heard == Call.SLURP
            else _("No slurp.")
        )
        canvas.text(answer, (640, 556), 30, INK, 520)
