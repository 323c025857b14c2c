"""Listens for "stop", "pause" and "go on" while the referee speaks.

It has a pipeline of its own, which gets the sound without the echo. The pipeline that judges calls hears none of it.
"""

import collections

from kakerlak.audio.canceller import Canceller
from kakerlak.audio.echo import LONGEST_DELAY_SECONDS, sounds_in
from kakerlak.audio.sound import BLOCK, RATE, Sound
from kakerlak.audio.spoken import Spoken
from kakerlak.game.cards import Answer
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.language.languages import Language
from kakerlak.referee.messages import Interruption

# "Yes" and "no" are too short to be told from what is left of an echo, and a table says them to each other.
ANSWERS = frozenset({Answer.STOP, Answer.PAUSE, Answer.GO_ON})

# A word may have begun up to this many blocks before the referee did.
LEAD_BLOCKS = 35

# It may go on for this many blocks after the referee has ended.
TAIL_BLOCKS = 50

# It may begin this many seconds after the referee has ended, since the other pipeline has then only just started, and
# the cleaned sound is late. The referee takes a word that both report for one. Guessed.
HANDOVER_SECONDS = 0.25

# After a jump in the echo's delay, what is left of the referee's own word can sound like "go on". The canceller
# notices such a jump within 0.7 s, so that answer is held until this long after its end. Measured.
# A false "stop" or "pause" takes nobody's chance to object, and those two are not held.
GO_ON_HELD_SECONDS = 0.8


class Interruptions:
    """It is given every block, once the canceller has had it."""

    def __init__(self, canceller: Canceller, pipeline: Pipeline, spoken: Spoken, language: Language) -> None:
        self._canceller, self._pipeline = canceller, pipeline
        self._spoken, self._language = spoken, language
        self._unheard: collections.deque[Sound] = collections.deque(maxlen=LEAD_BLOCKS)
        self._blocks_left = 0
        self._spoke_from = self._spoke_until = 0.0
        self._failed_at = 0.0  # when the canceller last did not work
        self._jumps, self._jumped_at = canceller.jumps, 0.0
        self._held: list[Interruption] = []
        pipeline.expect_answers(ANSWERS)

    @property
    def can_be_heard(self) -> bool:
        return self._canceller.works

    def drop_what_is_held(self) -> None:
        """Someone has pressed a key since, so the word may no longer mean what it did."""
        self._held = []

    def feed(self, referee_speaks: bool) -> list[Interruption]:
        if self._jumps != self._canceller.jumps:
            self._jumps, self._jumped_at, self._held = self._canceller.jumps, self._pipeline.now, []
        heard = [*map(_a_block_later, self._held), *self._hear(referee_speaks)]
        self._held = [each for each in heard if _is_held(each) and self.can_be_heard]
        return [each for each in heard if not _is_held(each)]

    def _hear(self, referee_speaks: bool) -> list[Interruption]:
        pipeline, reports = self._pipeline, []
        self._unheard.append(self._canceller.cleaned)
        if referee_speaks and self.can_be_heard:
            while not self._blocks_left and len(self._unheard) > 1:
                pipeline.feed(self._unheard.popleft())
                self._spoke_from = pipeline.now
            self._blocks_left, self._spoke_until = TAIL_BLOCKS, pipeline.now
        if self._blocks_left:
            reports = pipeline.feed(self._unheard.popleft())
            self._blocks_left -= 1
            if not self._blocks_left:
                pipeline.skip()
        now = pipeline.now
        if not self.can_be_heard:
            self._failed_at = now
        return [
            Interruption(heard.answer, now - heard.start, now - heard.end)
            for heard in reports
            if heard.answer and not self._has_said(heard.answer, now - heard.start) and self._is_the_tables(heard)
        ]

    def _has_said(self, answer: Answer, began_ago: float) -> bool:
        """Its own word can get through the canceller when the delay jumps, so no measured delay is relied on here."""
        phrases = self._spoken.within(began_ago + LONGEST_DELAY_SECONDS)
        return any(self._language.says(phrase, answer) for phrase in phrases)

    def _is_the_tables(self, heard: Heard) -> bool:
        """A word that the referee did not speak over is the other pipeline's. Its own word is in what it played."""
        if heard.end < self._spoke_from or heard.start > self._spoke_until + HANDOVER_SECONDS or heard.sound is None:
            return False
        if heard.answer == Answer.GO_ON and heard.start < self._jumped_at:
            return False
        return heard.start > self._failed_at and not sounds_in(heard.sound, self._canceller.played)


def _is_held(word: Interruption) -> bool:
    return word.answer == Answer.GO_ON and word.ended_ago < GO_ON_HELD_SECONDS


def _a_block_later(word: Interruption) -> Interruption:
    return Interruption(word.answer, word.began_ago + BLOCK / RATE, word.ended_ago + BLOCK / RATE)
