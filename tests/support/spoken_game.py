"""Whole games through the real pipeline, referee and learner, played by synthetic voices."""

import numpy as np

from kakerlak.app.assembly import assemble
from kakerlak.family.learning.learner import Learner
from kakerlak.recordings.recording import Recorder, Start
from kakerlak.referee.messages import CardTurned, Command, Judged, Phase
from kakerlak.storage.games import SavedGame
from simulation import sounds

VOICES = {"Ida": "da+f4", "Bo": "da"}


class SpokenGame:
    def __init__(self, hearing, game, memory=None, record=None, auto=False, background=None):
        self.news, self._played = [], 0
        self._background = sounds.noise(20) if background is None else background
        start = Start(SavedGame(game, "da"), auto, None)
        self.learner = learner = memory or Learner()
        learner.begin(game.players, hearing.words)
        recorder = Recorder(record, start.for_recording(learner.at_table), print) if record else None
        self.live = assemble(
            start, hearing, [lambda item, _: self.news.append(item)], recorder=recorder, learner=learner
        )

    @property
    def game(self):
        return self.live.scene.game

    def of(self, kind):
        return [item for item in self.news if isinstance(item, kind)]

    @property
    def ruling(self):
        return self.of(Judged)[-1].verdict.ruling

    def play(self, sound):
        for block in sounds.blocks(sound):
            room = np.take(self._background, range(self._played, self._played + len(block)), mode="wrap")
            self._played += len(block)
            self.live.feed(block + room, referee_speaks=False)
            if self.live.scene.phase == Phase.TURNING:
                self.live.obey(Command.SHOWN)

    def wait(self, seconds):
        self.play(sounds.silence(seconds))

    def wait_for_a_card(self):
        for _ in range(120):
            if self.live.scene.phase == Phase.LISTENING:
                return self.wait(0.5)
            self.wait(0.1)
        raise AssertionError(f"no card came in {self.live.scene.phase}")

    def say(self, text, speaker=None, pace=150):
        self.play(sounds.said(text, VOICES[speaker or self.of(CardTurned)[-1].game.player.name], pace))

    def turn(self, text=None, **how):
        """Waits for a card, and makes this call or else a right one."""
        self.wait_for_a_card()
        self.say(text or self.game.expected.calls[0], **how)
        self.wait(0.4)
