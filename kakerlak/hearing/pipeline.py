"""The streaming pipeline: blocks of 20 ms in, `Heard` out."""

import collections
from dataclasses import replace

import numpy as np

from kakerlak.audio.sound import Sound
from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.segmenter import ONSET_BLOCKS, SECONDS, Boundary, Segmenter
from kakerlak.hearing.utterance import LEAD_BLOCKS, Utterance

LONGEST_SECONDS = 2.6  # no more of an utterance is decoded: by then it is talk, or a hum
JOINING_SECONDS = 1.5  # what follows a pause belongs to an utterance that is no longer than this
LONGEST_HUM_SECONDS, LONGEST_DIN_SECONDS = 20, 6  # then listening starts afresh, pause or no pause


class Pipeline:
    """Gives a first answer at a short pause, and another if the sound goes on. A longer pause makes it final."""

    def __init__(self, classifier: Classifier, background: np.ndarray | None = None) -> None:
        self.classifier = classifier
        self.segmenter = Segmenter(background)
        self._blocks = 0
        self._lead: collections.deque[Sound] = collections.deque(maxlen=LEAD_BLOCKS + ONSET_BLOCKS)
        self._utterance: Utterance | None = None
        self._answer: Heard | None = None
        self._resumed = (0, 0)  # where the sound went on after the answer, and where it had paused
        self._decoding = False
        self.too_noisy = False
        self.narrow_band = False

    def expect_answers(self, on: bool) -> None:
        """Listen for yes, no and go on as well."""

    @property
    def now(self) -> float:
        return self._blocks * SECONDS

    @property
    def heard_until(self) -> float:
        """Every sound that started before this has had its final answer."""
        return (self._utterance.start if self._utterance else self._blocks - ONSET_BLOCKS) * SECONDS

    @property
    def busy(self) -> bool:
        return self._utterance is not None

    def feed(self, block: Sound) -> list[Heard]:
        self._blocks += 1
        self._lead.append(block)
        boundary = self.segmenter.push(block)
        if boundary == Boundary.START:
            self._begin(ONSET_BLOCKS)
        if boundary == Boundary.START or not (utterance := self._utterance):
            return []
        if self.segmenter.quiet_blocks == 0:
            paused_at, utterance.end = utterance.end, self._blocks
        if self._decoding or utterance.seconds < LONGEST_SECONDS:
            utterance.blocks.append(block)
        if self._decoding:
            self.classifier.feed(block)
        if boundary == Boundary.END:
            return self.close()
        if boundary == Boundary.RESUME:
            return self._resume(utterance, paused_at)
        if self._decoding and (boundary == Boundary.PAUSE or utterance.seconds >= LONGEST_SECONDS):
            return self._decide(utterance)
        humming = self._answer is not None and self._answer.heard in (Call.MMM, NoCall.FILLER)
        self.segmenter.holding = humming
        return self.close() if utterance.seconds > (LONGEST_HUM_SECONDS if humming else LONGEST_DIN_SECONDS) else []

    def skip(self) -> list[Heard]:
        """Let a block go by unheard, because the referee itself is making a sound."""
        self._blocks += 1
        self._lead.clear()
        return self.close()

    def new_turn(self, player: str) -> None:
        """A sound that has paused is over: what comes now is no continuation of it."""
        self.classifier.player = player
        if self.segmenter.quiet_blocks:
            self.close()

    def close(self) -> list[Heard]:
        """End the utterance here, if there is one."""
        if not (utterance := self._utterance):
            return []
        answers = self._decide(utterance) if self._decoding else []
        assert self._answer
        assert self._utterance
        last = replace(self._answer, end=self._utterance.end * SECONDS, final=True)
        self._utterance = self._answer = None
        self.segmenter.forget_utterance()
        return [answer for answer in answers if answer.final] + [last]

    def _begin(self, blocks_ago: int, crowded: bool = False) -> None:
        lead = list(self._lead)[-8:] if crowded else list(self._lead)
        self._utterance = Utterance(self._blocks - len(lead), self._blocks - blocks_ago, self._blocks, lead, crowded)
        self._decode_from_the_start(self._utterance)

    def _decode_from_the_start(self, utterance: Utterance) -> None:
        self._decoding = True
        self.classifier.feed(utterance.sound)

    def _resume(self, utterance: Utterance, paused_at: int) -> list[Heard]:
        assert self._answer
        self._resumed = (self._blocks - 1, paused_at)
        if utterance.seconds <= JOINING_SECONDS:
            self._decode_from_the_start(utterance)
        elif self._answer.heard not in (Call.MMM, Call.SLURP, NoCall.FILLER):
            last, self._answer = replace(self._answer, final=True), None
            self._begin(1, crowded=last.heard == NoCall.OTHER)
            return [last]
        return []

    def _listen(self, utterance: Utterance) -> Heard:
        self._decoding = False
        return replace(self.classifier.finish(utterance), decided_at=self.now, final=False)

    def _decide(self, utterance: Utterance) -> list[Heard]:
        earlier, whole = self._answer, self._listen(utterance)
        if earlier and (whole.heard, whole.sure) == (earlier.heard, earlier.sure):
            whole = replace(whole, decided_at=earlier.decided_at)
        elif (
            earlier
            and earlier.sure
            and earlier.heard in VEGETABLES
            and not (whole.sure and whole.heard != NoCall.OTHER)
        ):
            return self._split(utterance, earlier)
        self._answer = whole
        return [whole]

    def _split(self, utterance: Utterance, call: Heard) -> list[Heard]:
        """A clear call, and then something that is no part of it: another call, or the rest of a sentence."""
        self._utterance = utterance.rest(*self._resumed)
        self._decode_from_the_start(self._utterance)
        self._answer = self._listen(self._utterance)
        return [replace(call, final=True, sure=self._answer.heard != NoCall.OTHER), self._answer]
