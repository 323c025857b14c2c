"""Asks for one sound after another, and again for any that will not do. It does no I/O."""

import collections
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kakerlak.audio.sound import Sound, is_dead
from kakerlak.family.learning.samples import Ask, Flaw, Sample
from kakerlak.game.cards import Call
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline

# The room's noise is measured over this long.
QUIET_SECONDS = 2.0
# A sound of this length breaks the quiet. A click does not.
DISTURBING_SECONDS = 0.15
# This much talk is collected.
TALK_SECONDS = 2.5
# A request is made again after this long with no sound.
PATIENCE_SECONDS = 8.0
# A step is left out after this many tries, so that nobody is stuck. A call that is misheard gets fewer.
MOST_TRIES = 4
MOST_MISHEARD = 2

CALIBRATION: tuple[Ask | Call, ...] = (Ask.QUIET, *[Call.SLURP] * 5, Ask.TALK, Ask.SSS)
ENROLMENT = tuple(call for call in Call for _ in range(3))
SOUND_CHECK = tuple(Call)


@dataclass(frozen=True)
class Asking:
    """What a guide is asking for now."""

    ask: Ask | Call
    step: int  # from 0
    steps: int
    again: bool  # the step before asked for the same
    flaw: Flaw | None = None  # of the last try at this step


class Guide:
    """Goes through its steps, and keeps the sample that each one gets."""

    def __init__(self, steps: Sequence[Ask | Call], pipeline: Pipeline, must_be_heard: bool = False) -> None:
        """With `must_be_heard`, as in the sound check, a call has to be recognised and not just be well recorded."""
        self.steps, self.must_be_heard = steps, must_be_heard
        self.samples: dict[Ask | Call, list[Sample]] = collections.defaultdict(list)
        self.flaws: list[tuple[Ask | Call, Flaw]] = []
        self.quiet: list[Sound] = []
        self.asking: Asking | None = Asking(steps[0], 0, len(steps), again=False)
        self.pipeline = pipeline
        self._tries, self._waited, self._live = 0, 0.0, False

    def feed(self, block: Sound, referee_speaks: bool = False) -> None:
        """`asking` is a new object whenever there is something new to say, and None at the end."""
        heard = self.pipeline.skip() if referee_speaks else self.pipeline.feed(block)
        if referee_speaks or not self.asking:
            return
        self._waited += BLOCK_SECONDS
        self._live |= not is_dead(block)
        ask = self.asking.ask
        if ask == Ask.QUIET:
            self._stay_quiet(block, heard)
        elif finals := [each for each in heard if each.final]:
            self._judge(ask, Sample(finals[0]))
        elif self._waited > PATIENCE_SECONDS and not self.pipeline.busy:
            self._refuse(Flaw.NOTHING if self._live else Flaw.DEAD)

    def skip(self) -> None:
        """On to the next step."""
        if asking := self.asking:
            step, self._tries = asking.step + 1, 0
            again = step < len(self.steps) and self.steps[step] == asking.ask
            self._ask(Asking(self.steps[step], step, asking.steps, again) if step < len(self.steps) else None)

    def _ask(self, asking: Asking | None) -> None:
        self.asking, self._waited, self._live = asking, 0, False
        self.pipeline.close()

    def _refuse(self, flaw: Flaw) -> None:
        assert self.asking
        self.flaws.append((self.asking.ask, flaw))
        self._tries += 1
        if self._tries >= (MOST_MISHEARD if flaw == Flaw.MISHEARD else MOST_TRIES):
            self.skip()
        else:
            self._ask(Asking(self.asking.ask, self.asking.step, self.asking.steps, self.asking.again, flaw))

    def _stay_quiet(self, block: Sound, heard: list[Heard]) -> None:
        self.quiet.append(block)
        if any(each.end - each.start > DISTURBING_SECONDS for each in heard):
            self.quiet.clear()
            self._refuse(Flaw.NOT_QUIET)
        elif self._waited >= QUIET_SECONDS and not self.pipeline.busy:
            self.skip()

    def _judge(self, ask: Ask | Call, sample: Sample) -> None:
        flaw = sample.flaw(ask)
        if self.must_be_heard:
            flaw = None if sample.heard.heard == ask else flaw or Flaw.MISHEARD
        if flaw == Flaw.SHORT and self._waited < PATIENCE_SECONDS:
            return  # a click, and not yet the player's try
        if flaw:
            self._refuse(flaw)
            return
        self.samples[ask].append(sample)
        if ask != Ask.TALK or np.sum([each.take.seconds for each in self.samples[ask]]) >= TALK_SECONDS:
            self.skip()
        self._waited = 0
