"""The real window, referee and hearing on one thread and one made-up clock, so that a test can sit in front of them."""

import os
import re
from types import SimpleNamespace

import numpy as np
import pygame

from kakerlak.app.application import Application, Options
from kakerlak.audio import devices
from kakerlak.audio.canceller import Canceller
from kakerlak.audio.echo import Echo
from kakerlak.audio.sound import BLOCK, RATE, dbfs, meter
from kakerlak.audio.spoken import Spoken
from kakerlak.language import languages
from kakerlak.referee.messages import Phase
from kakerlak.ui.window.app import Window
from kakerlak.ui.window.choices import Choices, Wishes
from kakerlak.ui.window.drawing.widgets import DOUBLE_CLICK_SECONDS
from kakerlak.ui.window.navigator import Navigator
from kakerlak.ui.window.spoken_menus import SpokenMenus
from simulation import sounds

ROOM = sounds.blocks(sounds.noise(5))
TABLE_VOICES = ("da+f3", "da", "da+f2", "da+m3")


class SilentSpeech:
    """A referee that is never heard, and so never in the way."""

    busy = audible = False
    spoken = Spoken()

    def knows(self, *_):
        return True

    def say(self, *_, **__):
        pass

    def restyle(self, style):
        self.style = style

    prepare = effect = hush = close = try_every_voice_again = has_only_the_built_in_voice = say


class SteppedAudioThread:
    """Stands in for the audio thread. It hears a block only when it is handed one."""

    def __init__(self):
        self.speech, self.level, self.activity, self.orders = SilentSpeech(), 0, None, []
        self.jobs, self.canceller = [], Canceller()
        self.sound = SimpleNamespace(
            device=SimpleNamespace(name="Mikrofon", rate=48_000),
            speaker=SimpleNamespace(echo=Echo()),
            microphones=devices.microphones,
            change_microphone=self.orders.append,
        )

    def start(self, activity):
        if self.activity:
            self.activity.stop()
        self.activity = activity

    def send(self, order):
        self.orders.append(order)
        self.activity.obey(order)

    def later(self, job):
        self.jobs.append(job)

    def hear(self, block):
        while self.jobs:
            self.jobs.pop(0)()
        self.level = max(meter(dbfs(block)), self.level - 0.04)
        if self.activity:
            self.activity.feed(block, self.speech.busy)

    def close(self):
        self.start(None)


class Driver:
    """Opens the window on its first screen. `on_frame` is called after each frame."""

    def __init__(self, saved=None, language="da", frame_seconds=0.1, size=(1280, 720), **wishes):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        self.now, self.notices, self.inputs, self.on_frame = 0.0, [], 0, lambda: None
        self.voices = {}  # the espeak variant of each player who has a voice of her own, such as "+f3"
        self._last_click = (0, 0), -1
        self.waits_for_files = True  # after each block, so that a test finds them written and no card waits for one
        self.room = ROOM  # the blocks of the background, over and over
        self._frame_seconds, self._blocks, self._voice = frame_seconds, 0, []
        self.application = Application(Options(), self.notices.append)
        self.audio = self.application._audio_thread = SteppedAudioThread()
        self.window = Window(clock=lambda: self.now)
        self.window.window.size = size
        self.window.language = languages.language(language)
        self.window.show_notices_of(self.application)
        self.choices = Choices(self.application, Wishes(language, **wishes))
        self.window.menus = SpokenMenus(self.choices)
        self.navigator = Navigator(self.choices)
        self.screen = self.navigator.first(saved)
        self.step()

    def close(self):
        self.screen.closed()
        self.choices.store()
        self.application.close()
        self.window.close()

    @property
    def scene(self):
        return self.audio.activity.scene

    @property
    def voice_variant(self):
        """That of the player whose turn it is."""
        return self.voices.get(self.scene.game.player.name, "") if self.voices else ""

    @property
    def texts(self):
        return self.window.ui.canvas.texts

    @property
    def labels(self):
        return [widget.label for widget in self.window.ui.drawn]

    @property
    def picture(self):
        return self.window.window.get_surface().copy()

    def frame(self):
        """Draws until a screen stays."""
        while (following := self.window.frame(self.screen)) is not self.screen:
            self.screen = following

    def step(self):
        self.now += self._frame_seconds
        while (self._blocks + 1) * BLOCK / RATE <= self.now + 1e-9:
            room = self.room[self._blocks % len(self.room)]
            self.audio.hear(room + self._voice.pop(0) if self._voice else room)
            self._blocks += 1
            if self.waits_for_files:
                self.application.storage.wait()
        self.frame()
        self.on_frame()

    def wait(self, seconds):
        for _ in range(round(seconds / self._frame_seconds)):
            self.step()

    def until(self, done, seconds=15):
        give_up = self.now + seconds
        while not done():
            assert self.now < give_up, f"stuck at {self.texts}"
            self.step()

    def until_phase(self, *phases):
        self.until(lambda: self.scene.phase in phases)

    def say(self, what):
        """A word or a sound, to its end."""
        sound = what if isinstance(what, np.ndarray) else sounds.said(str(what), "da" + self.voice_variant)
        self._voice = sounds.blocks(np.pad(sound, (0, BLOCK)))
        self.until(lambda: not self._voice)

    def turn(self, what=None, thinking=0.3):
        """Waits for a card, calls it (by default rightly), and waits for the verdict."""
        self.until_phase(Phase.LISTENING)
        before = self.scene.last
        if not self.scene.game.player.computer:
            self.wait(thinking)
            self.say(what or self.scene.game.expected.calls[-1])
        self.until(lambda: self.scene.last not in (None, before) and self.scene.phase != Phase.OPEN)
        return self.scene.last.verdict

    def answer(self, word, heard):
        """Says an answer to the referee, as one after another at the table would until it has been heard."""
        for voice in TABLE_VOICES:
            self.wait(0.5)
            self.say(sounds.said(word, voice))
            self.wait(0.6)
            if heard():
                return
        raise AssertionError(f"nobody's {word} was heard at {self.texts}")

    def doubt(self):
        """The referee is heard while the card is up and no call comes, which leaves it unsure with any model."""
        self.until_phase(Phase.LISTENING)
        showings, self.audio.speech.busy = self.scene.showings, True
        self.wait(0.3)
        self.audio.speech.busy = False
        self.until(lambda: self.scene.showings > showings or self.scene.phase == Phase.DECIDING)

    def post(self, kind, **fields):
        self.inputs += 1
        pygame.event.post(pygame.Event(kind, **fields))
        self.step()
        self.step()

    def click(self, label, number=0):
        rect = [widget.rect for widget in self.window.ui.drawn if widget.label == label][number]
        place, (last_place, then) = self.window.ui.canvas.pixel(rect.center), self._last_click
        if place.distance_to(last_place) < 20:  # or it would be a double click
            self.until(lambda: self.now > then + DOUBLE_CLICK_SECONDS)
        self._last_click = place, self.now + self._frame_seconds
        self.post(pygame.MOUSEBUTTONDOWN, button=1, pos=place)

    def press(self, name):
        key = pygame.key.key_code(name)
        self.post(pygame.KEYDOWN, key=key, mod=0, scancode=0, unicode=chr(key) if key < 128 else "")

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def confirm(self, label):
        """As a grown-up does: reads the sum, types its answer, and presses the button."""
        one, other = re.search(r"(\d) × (\d)", " ".join(self.texts)).groups()
        self.type(str(int(one) * int(other)))
        self.click(label)
