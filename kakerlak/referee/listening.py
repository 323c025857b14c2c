"""The referee's side of hearing: what the pipeline reports, and whether a call could have been heard at all."""

from collections.abc import Sequence

from kakerlak.audio.sound import BLOCK, RATE, Sound, is_dead
from kakerlak.game.cards import Answer, Call
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.referee.messages import Pause

# A microphone that gave only zeros for this many seconds of a turn may have missed the call.
DEAD_SECONDS = 0.3

# After this many seconds of zeros it is muted. A noise gate lets a call through well before.
MUTED_SECONDS = 6.0

# A lost microphone that comes back with this many seconds of zeros is muted.
BACK_BUT_MUTED_SECONDS = 2.0


class Listening:
    """Listening feeds the pipeline, and watches for a dead microphone, a loud background and the referee's voice."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.own_voice_at: float | None = None  # when it last sounded; reset as a card turns
        self.was_dead = False  # reset as a clock starts
        self.noise_accepted = False  # the table has chosen to play on in it, until it has cleared once
        self._dead_seconds = 0.0
        self._expects_answers = False
        self._answered_at: float | None = None  # the start of the last sound that was taken as an answer

    @property
    def muted(self) -> bool:
        return self._dead_seconds >= MUTED_SECONDS

    @property
    def too_noisy(self) -> bool:
        return self.pipeline.too_noisy and not self.noise_accepted

    def feed(self, block: Sound, own_voice: bool) -> list[Heard]:
        sounds = self.pipeline.skip() if own_voice else self.pipeline.feed(block)
        self._dead_seconds = self._dead_seconds + BLOCK / RATE if is_dead(block) else 0
        if self._dead_seconds >= DEAD_SECONDS:
            self.was_dead = True
        if own_voice:
            self.own_voice_at = self.pipeline.now
        if not self.pipeline.too_noisy:
            self.noise_accepted = False
        return sounds

    def expect_answers(self, on: bool) -> None:
        if on != self._expects_answers:
            self._expects_answers = on
            self.pipeline.expect_answers(frozenset({Answer.YES, Answer.NO, Answer.GO_ON} if on else ()))

    def answer_in(self, sounds: Sequence[Heard]) -> Answer | None:
        """One sound is reported several times, and must not answer the question that it has itself led to."""
        for sound in sounds:
            if self._expects_answers and sound.answer and sound.start != self._answered_at:
                self._answered_at = sound.start
                return sound.answer
        return None

    def still_paused_for(self, reason: Pause, sounds: Sequence[Heard]) -> Pause | None:
        """A silent table has to make a call. A microphone is back when it gives anything but zeros."""
        match reason:
            case Pause.KEY:
                holds = True
            case Pause.SILENCE:
                holds = not any(sound.sure and isinstance(sound.heard, Call) for sound in sounds)
            case Pause.BACKGROUND:
                holds = self.pipeline.too_noisy
            case Pause.LOST if self._dead_seconds >= BACK_BUT_MUTED_SECONDS:
                return Pause.MUTED
            case _:
                holds = self._dead_seconds > 0
        return reason if holds else None
