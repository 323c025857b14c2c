"""A referee at a table where hearing is scripted: each sound is heard as whatever the test says."""

from dataclasses import dataclass

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.game.cards import Answer, Card
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.referee.messages import Command, Judged, Phase
from kakerlak.referee.referee import Referee
from tests.support.heard import heard

BLOCK_SECONDS = BLOCK / RATE
ROOM, ZEROS = np.full(BLOCK, 1e-3, np.float32), np.zeros(BLOCK, np.float32)

# A sound is first reported this long after its end, and is final after the second.
FIRST_REPORT_SECONDS = 0.14
FINAL_REPORT_SECONDS = 0.34


def game_of(*hands, variant=None, players=None):
    players = players or tuple(map(Player, ["Ida", "Bo", "Åse"][: len(hands)]))
    return Game(players, tuple(tuple(map(Card, hand.split())) for hand in hands), variant or Variant())


@dataclass
class _Sound:
    what: str
    start: float
    end: float
    fields: dict
    reported: bool = False


class ScriptedPipeline:
    """Stands in for the pipeline, with its timing. What is said while it skips is lost."""

    too_noisy = narrow_band = False
    expects_answers = frozenset()

    def __init__(self):
        self._blocks, self._sound = 0, None

    @property
    def now(self):
        return self._blocks * BLOCK_SECONDS

    @property
    def heard_until(self):
        return self._sound.start if self._sound else self.now

    @property
    def busy(self):
        return self._sound is not None

    def begin(self, what, seconds, fields):
        """A sound that follows another before that is final goes on from it."""
        self._sound = _Sound(what, self.heard_until, self.now + seconds, fields)

    def expect_answers(self, answers):
        self.expects_answers = answers

    def new_turn(self, player):
        if self._sound and self._sound.end < self.now:
            self.close()

    def feed(self, block):
        self._blocks += 1
        sound = self._sound
        if sound and self.now >= sound.end + FINAL_REPORT_SECONDS:
            return self.close()
        if sound and self.now >= sound.end + FIRST_REPORT_SECONDS and not sound.reported:
            sound.reported = True
            return [self._report(final=False)]
        return []

    def skip(self):
        self._blocks += 1
        if self._sound and self._sound.end > self.now:
            self._sound.start = self.now
        else:
            self._sound = None
        return []

    def close(self):
        reports = [self._report(final=True)] if self._sound else []
        self._sound = None
        return reports

    def _report(self, final):
        sound = self._sound
        what, fields = sound.what, sound.fields
        if isinstance(what, Answer):
            what, fields = "other", fields | {"answer": what if what in self.expects_answers else None}
        return heard(what, sound.start, seconds=sound.end - sound.start, final=final, **fields)


class ScriptedGame:
    def __init__(self, game, auto=False, mode=None):
        self.pipeline = ScriptedPipeline()
        self.referee = Referee(game, self.pipeline, auto, mode)
        self.news, self.times, self.followers = [], [], []
        self.speaks_until = 0

    @property
    def game(self):
        return self.referee.game

    @property
    def scene(self):
        return self.referee.scene

    @property
    def phase(self):
        return self.scene.phase

    @property
    def verdicts(self):
        return [item.verdict for item in self.of(Judged)]

    @property
    def rulings(self):
        return [verdict.ruling for verdict in self.verdicts]

    @property
    def left(self):
        return [len(hand) for hand in self.game.position.hands]

    def of(self, kind):
        return [item for item in self.news if isinstance(item, kind)]

    def time_of(self, kind):
        """Of the latest such news."""
        return [at for item, at in zip(self.news, self.times, strict=True) if isinstance(item, kind)][-1]

    def press(self, *orders):
        for order in orders:
            self._note(self.referee.obey(order))

    def wait(self, seconds, block=ROOM):
        for _ in range(round(seconds / BLOCK_SECONDS)):
            self._note(self.referee.feed(block, self.pipeline.now < self.speaks_until))

    def wait_for(self, *phases):
        for _ in range(round(30 / BLOCK_SECONDS)):
            if self.phase in phases:
                return
            self.wait(BLOCK_SECONDS)
        raise AssertionError(f"{phases} never came, in {self.phase}")

    def referee_speaks(self, seconds):
        self.speaks_until = max(self.speaks_until, self.pipeline.now) + seconds

    def show_card(self):
        self.wait_for(Phase.TURNING, Phase.LISTENING)
        self.press(Command.SHOWN)

    def sound(self, what, seconds=0.4, **fields):
        self.pipeline.begin(what, seconds, fields)
        self.wait(seconds)

    def say(self, answer, after=0):
        self.wait(after)
        self.sound(answer)
        self.wait(FINAL_REPORT_SECONDS + BLOCK_SECONDS)

    def call(self, what=None, **fields):
        """Show a card and make the call, by default a right one, up to its first report."""
        self.show_card()
        self.wait(0.4)
        self.sound(what or self.game.expected.calls[0], **fields)
        self.wait(FIRST_REPORT_SECONDS + BLOCK_SECONDS)

    def turn(self, what=None, **fields):
        """The same, until the verdict is settled."""
        self.call(what, **fields)
        self.wait_for(Phase.OPEN)
        self.wait_for(*set(Phase) - {Phase.OPEN})

    def doubted_turn(self, what=None, **fields):
        """For a sound that leaves the referee unsure, which it may be only when the time is up."""
        verdicts = len(self.verdicts)
        self.call(what, **fields)
        give_up = self.pipeline.now + 30
        while len(self.verdicts) == verdicts:
            assert self.pipeline.now < give_up, f"no verdict came, in {self.phase}"
            self.wait(BLOCK_SECONDS)

    def silent_turn(self):
        self.show_card()
        self.wait_for(*set(Phase) - {Phase.LISTENING, Phase.OPEN})

    def report(self, *reports):
        """The next block brings just these reports."""
        feed = self.pipeline.feed
        self.pipeline.feed = lambda block: [*feed(block), *reports]
        self.wait(BLOCK_SECONDS)
        del self.pipeline.feed

    def _note(self, news):
        for item in news:
            self.news.append(item)
            self.times.append(self.pipeline.now)
            for follower in self.followers:
                follower(item, self.pipeline.now)
