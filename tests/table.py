"""A referee whose ear is real, but whose recogniser is not: a burst of noise is heard as whatever the test says."""

from dataclasses import replace

import numpy as np

from kakerlak.audio.sound import RATE
from kakerlak.game.cards import Card
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.segmenter import SECONDS
from kakerlak.referee.messages import Command, Judged, Phase
from kakerlak.referee.referee import Referee
from tests import sounds
from tests.heard import heard


def game_of(*hands, variant=None, players=None):
    players = players or tuple(map(Player, ["Ida", "Bo", "Åse"][: len(hands)]))
    return Game(players, tuple(tuple(map(Card, hand.split())) for hand in hands), variant or Variant())


class Scripted:
    """Stands in for the listener, and hears whatever it was last told to."""

    player = answer = None

    def feed(self, sound):
        pass

    def finish(self, utterance):
        return replace(self.answer, start=utterance.start * SECONDS, end=utterance.end * SECONDS)


class Table:
    def __init__(self, game, auto=False, referee=Referee):
        self.classifier = Scripted()
        self.classifier.answer = heard("other")
        pipeline = Pipeline(self.classifier)
        self.referee = Referee(game, pipeline, auto) if referee is Referee else referee(game.players, pipeline)
        self.news = []

    @property
    def game(self):
        return self.referee.game

    @property
    def phase(self):
        return self.referee.scene.phase

    @property
    def verdicts(self):
        return [item.verdict for item in self.of(Judged)]

    @property
    def left(self):
        return [len(hand) for hand in self.game.position.hands]

    def of(self, kind):
        return [item for item in self.news if isinstance(item, kind)]

    def press(self, order):
        self.news += self.referee.obey(order)

    def play(self, sound, own_voice=False):
        for block in sounds.blocks(sound):
            self.news += self.referee.feed(block, own_voice)

    def wait(self, seconds):
        self.play(sounds.noise(seconds))

    def show_card(self):
        if self.phase == Phase.WAITING:
            self.press(Command.GO_ON)
        for _ in range(100):
            if self.phase == Phase.TURNING:
                return self.press(Command.SHOWN)
            self.wait(0.1)
        raise AssertionError(f"no card came in {self.phase}")

    def sound(self, what, seconds=0.4, **more):
        self.classifier.answer = heard(what, **more)
        self.play(sounds.noise(seconds, -26, seed=1) * (1 + 0.5 * np.sin(np.arange(int(seconds * RATE)) / 300)))

    def turn(self, what=None, **more):
        """Show a card, make the call (by default a right one), and let the verdict settle."""
        self.show_card()
        self.wait(0.4)
        self.sound(what or self.game.expected.calls[0], **more)
        self.wait(1.1)

    def silent_turn(self):
        self.show_card()
        self.wait(3.3)
