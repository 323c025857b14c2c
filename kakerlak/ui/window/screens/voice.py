"""The offer of the natural voice, and the page that shows its download."""

from dataclasses import replace

import pygame
from pygame import FRect

from kakerlak.audio import piper, piper_download
from kakerlak.audio.style import Voice
from kakerlak.errors import KakerlakError, Message
from kakerlak.system import render
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas
from kakerlak.ui.window.drawing.colours import GREEN, INK, SAND, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.notice import NoticeScreen
from kakerlak.ui.window.screens.screen import BACK_BUTTON, ONWARD_BUTTON, PANEL, Next, Screen
from kakerlak.ui.window.table.faces import COCKROACH, Mood, draw_face

# The place of the progress bar.
BAR = FRect(240, 430, 800, 44)


def can_be_fetched(choices: Choices) -> bool:
    language = choices.phrases.language
    return language.code in piper_download.VOICES and not piper.model(language) and piper.is_installed()


def sounds_like_a_robot(choices: Choices) -> bool:
    """Where the system may have a voice, that is known only once the referee has tried to speak with it."""
    _ = choices.phrases
    if choices.application.style.voice != Voice.USUAL:  # The family has chosen a robot.
        return False
    if not render.BEATS_THE_BUILT_IN_VOICE:
        return True
    if not choices.microphone_open:
        return False
    speech = choices.application.audio_thread.speech
    if speech.has_only_the_built_in_voice(_.language):
        return True
    speech.prepare([_("This is how I sound.")], _.language)
    return False


def fetch_button(ui: Widgets, choices: Choices, rect: FRect, size: float) -> bool:
    """It names the size, because a click starts the download."""
    _ = choices.phrases
    label = _("Download a natural voice ({size} MB)", size=piper_download.MEGABYTES)
    pressed, face = ui.area(rect, label), ui.lifted(rect)
    ui.canvas.panel(face, YELLOW, 16)
    ui.canvas.text(label, face.center, size, INK, face.w - 14, lines=3)
    return pressed


class VoiceScreen(Screen):
    """The download starts as the page opens, and is cancelled when the page is left."""

    def __init__(self, choices: Choices, back: Next) -> None:
        self._choices, self._back = choices, back
        self._download = piper_download.Download(choices.phrases.language, piper_download.VOICE_LIST)
        self._is_ready = False

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, download = self._choices.phrases, self._download
        if download.failure:
            return self._failed(download.failure)
        if download.is_finished and not self._is_ready:
            self._is_ready = True
            self._use_the_voice()
        canvas.title(_("A natural voice"))
        canvas.panel(PANEL, radius=34)
        draw_face(canvas, COCKROACH, (MIDDLE, 222), 190, Mood.HAPPY if self._is_ready else Mood.CALM)
        self._progress(canvas)
        if self._is_ready:
            return self._back() if ui.main_button(ONWARD_BUTTON, _("Done")) or ui.pressed(pygame.K_ESCAPE) else self
        if ui.button(BACK_BUTTON, _("Cancel"), size=26) or ui.pressed(pygame.K_ESCAPE):
            download.cancel()
            return self._back()
        return self

    def closed(self) -> None:
        self._download.cancel()

    def _progress(self, canvas: Canvas) -> None:
        _, share, size = self._choices.phrases, self._download.share, piper_download.MEGABYTES
        text = _("My new voice is ready!") if self._is_ready else _("I am fetching my new voice.")
        canvas.text(text, (MIDDLE, 372), 34, INK, 880)
        canvas.bar(BAR, SAND)
        if share:
            canvas.bar(FRect(BAR.topleft, (share * BAR.w, BAR.h)), GREEN)
        canvas.text(_("{done} of {size} MB", done=int(share * size), size=size), (MIDDLE, 504), 24)
        promise = _("It comes from the internet this once. No sound leaves this computer.")
        canvas.text(promise, (MIDDLE, 566), 20, SOFT_INK, 920)

    def _use_the_voice(self) -> None:
        """Before the microphone is open, the referee has neither spoken nor got a speaker."""
        choices, _ = self._choices, self._choices.phrases
        if choices.microphone_open:
            choices.restyle(replace(choices.application.style, voice=Voice.USUAL))
            choices.application.audio_thread.speech.try_every_voice_again()
            choices.say(_("This is how I sound."))

    def _failed(self, error: KakerlakError | OSError) -> Screen:
        _ = self._choices.phrases

        def again() -> Screen:
            return VoiceScreen(self._choices, self._back)

        if isinstance(error, KakerlakError):
            text = _("I could not fetch the voice. Is the computer on the internet? You can play without it.")
            cause = error.message
        else:
            text = _("I could not save the voice. You can play without it.")
            cause = Message(
                "The voice cannot be saved in {folder} ({cause}): make room, and try again.",
                folder=piper.folder(_.language),
                cause=error.strerror,
            )
        return NoticeScreen(_, _("Oops!"), text, _("Try again"), again, self._back, _.language.translate(cause), "talk")
