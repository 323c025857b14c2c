"""The referee's side of hearing: what the pipeline reports, and whether a call could have been heard at all."""

import math
from collections.abc import Callable, Sequence

from kakerlak.audio.sound import BLOCK, RATE, Sound, is_dead
from kakerlak.game.cards import VEGETABLES, Answer, Call
from kakerlak.game.game import Game, Reason
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.referee.judge.judge import Doubt, Verdict
from kakerlak.referee.messages import Interruption, NarrowBand, News, NoiseSuppressed, Pause

# A microphone that gave only zeros for this many seconds of a turn may have missed the call. Guessed.
DEAD_SECONDS = 0.3

# After this many seconds of a turn with only zeros it is muted, and behind a noise gate after the second. Guessed.
MUTED_SECONDS = 6.0
MUTED_BEHIND_A_GATE_SECONDS = 30.0

# A lost microphone that comes back with this many seconds of zeros is muted. Guessed.
BACK_BUT_MUTED_SECONDS = 2.0

# A sound between two runs of zeros has come through a noise gate if it is no longer than this. Guessed.
GATE_OPEN_SECONDS = 4.0

# There is no gate any more once the sound has gone on for this long. Guessed.
NO_GATE_SECONDS = 20.0

# A block whose peak is below this share of full scale, which is -80 dBFS, has been through noise suppression. A room's
# noise at -80 dBFS peaks 8 dB above that, and RNNoise leaves peaks below -90 dBFS of rooms from -80 to -48. Measured.
SUPPRESSED_PEAK = 1e-4

# A sound that begins this soon after an answer is its echo, and the same word this soon is one outcry. Guessed.
ECHO_SECONDS = 0.3
OUTCRY_SECONDS = 0.8

# A call that began up to this many seconds before a re-ask is its answer, since the card was up all along. Guessed.
EARLY_ANSWER_SECONDS = 0.6


def answer_may_begin(pipeline: Pipeline) -> float:
    """When the clock starts for a card that is asked for again now."""
    return max(pipeline.heard_until, pipeline.now - EARLY_ANSWER_SECONDS) if pipeline.busy else pipeline.now


class Zeros:
    """Tells the zeros of a muted microphone from those of a noise gate, which opens for each call."""

    def __init__(self) -> None:
        self.seconds = 0.0  # of zeros, up to now
        self.gated = False
        self._sound_seconds = math.inf  # since the last long run of zeros

    def feed(self, block: Sound) -> None:
        if not is_dead(block):
            if self.seconds >= DEAD_SECONDS:
                self._sound_seconds = 0
            self.seconds, self._sound_seconds = 0, self._sound_seconds + BLOCK / RATE
            self.gated = self.gated and self._sound_seconds < NO_GATE_SECONDS
        else:
            self.seconds += BLOCK / RATE
            self.gated |= self.seconds >= DEAD_SECONDS and self._sound_seconds <= GATE_OPEN_SECONDS


class Suppression:
    """Watches one turn for noise suppression, which lets words through but takes a slurp or a hum for noise."""

    def __init__(self) -> None:
        self._suppressed_seconds = 0.0
        self._let_through = False

    def feed(self, block: Sound) -> None:
        if block.max() < SUPPRESSED_PEAK and block.min() > -SUPPRESSED_PEAK:
            self._suppressed_seconds += BLOCK / RATE
        elif self._suppressed_seconds:
            self._let_through = True

    def excusing(self, verdict: Verdict, game: Game) -> Verdict:
        """Silence is no fault where a noise was due, or where a trace of some sound came through."""
        if verdict.reason == Reason.HESITATION and self._suppressed_seconds >= DEAD_SECONDS:
            may_be_erased = self._let_through or game.accepted.isdisjoint(VEGETABLES)
            return Verdict(Ruling.UNSURE, doubt=Doubt.UNCLEAR) if may_be_erased else verdict
        return verdict


class Listening:
    """Listening feeds the pipeline, and watches for a dead microphone, a loud background and the referee's voice."""

    def __init__(self, pipeline: Pipeline, tell: Callable[[News], None]) -> None:
        self.referee_spoke_at: float | None = None  # reset as a card turns
        self.noise_accepted = False  # the table has chosen to play on in it, until it has cleared once
        self._pipeline, self._tell = pipeline, tell
        self._zeros = Zeros()
        self._suppression = Suppression()
        self._suppression_told = False
        self._turn_began = 0.0
        self._was_dead = False  # in this turn
        self._narrow_band_told = False
        self._expected: frozenset[Answer] = frozenset()
        self._last_answer: Answer | None = None
        self._answer_ended = -math.inf

    @property
    def muted(self) -> bool:
        seconds = min(self._zeros.seconds, self._pipeline.now - self._turn_began)
        return seconds >= (MUTED_BEHIND_A_GATE_SECONDS if self._zeros.gated else MUTED_SECONDS)

    @property
    def may_have_missed_the_call(self) -> bool:
        return self._was_dead and not self._zeros.gated

    @property
    def too_noisy(self) -> bool:
        return self._pipeline.too_noisy and not self.noise_accepted

    def begin_turn(self) -> None:
        self._turn_began, self._was_dead = self._pipeline.now, False
        self._suppression = Suppression()

    def excusing(self, verdict: Verdict, game: Game) -> Verdict:
        """The verdict, unless noise suppression may have erased the call. The table is told of that once."""
        excused = self._suppression.excusing(verdict, game)
        if excused != verdict and not self._suppression_told:
            self._suppression_told = True
            self._tell(NoiseSuppressed())
        return excused

    def expect(self, answers: frozenset[Answer]) -> None:
        if answers != self._expected:
            self._expected = answers
            self._pipeline.expect_answers(answers)

    def feed(self, block: Sound, referee_speaks: bool) -> tuple[list[Heard], Heard | None]:
        """The reports of sounds that are no answer, and of a new answer if there is one."""
        pipeline = self._pipeline
        reports = pipeline.skip() if referee_speaks else pipeline.feed(block)
        self._zeros.feed(block)
        self._suppression.feed(block)
        self._was_dead |= self._zeros.seconds >= DEAD_SECONDS
        if referee_speaks:
            self.referee_spoke_at = pipeline.now
        if not pipeline.too_noisy:
            self.noise_accepted = False
        if pipeline.narrow_band and not self._narrow_band_told:
            self._narrow_band_told = True
            self._tell(NarrowBand())
        answer = self._new_answer(reports)
        return [each for each in reports if not each.answer and each.start >= self._answer_ended], answer

    def _new_answer(self, reports: Sequence[Heard]) -> Heard | None:
        new = None
        for report in reports:
            is_new = report.answer and self._is_new(report.answer, report.start, report.end)
            if is_new and report.answer in self._expected and not new:
                new, self._last_answer, self._answer_ended = report, report.answer, report.end
        return new

    def is_interrupted_by(self, order: Interruption) -> bool:
        start, end = self._pipeline.now - order.began_ago, self._pipeline.now - order.ended_ago
        if is_new := self._is_new(order.answer, start, end):
            self._last_answer, self._answer_ended = order.answer, end
        return is_new

    def _is_new(self, answer: Answer, start: float, end: float) -> bool:
        """One sound answers one question, however often it is reported and however long it rings in the room."""
        if start >= self._answer_ended + (OUTCRY_SECONDS if answer == self._last_answer else ECHO_SECONDS):
            return True
        self._answer_ended = max(self._answer_ended, end)
        return False

    def still_paused_for(self, reason: Pause, sounds: Sequence[Heard], auto: bool) -> Pause | None:
        """A silent table has to make a call. A microphone is back when it gives anything but a muted one's zeros."""
        called = any(sound.sure and isinstance(sound.heard, Call) for sound in sounds)
        match reason:
            case Pause.KEY:
                holds = True
            case Pause.VOICE:
                holds = not (auto and called)
            case Pause.SILENCE:
                holds = not called
            case Pause.BACKGROUND:
                holds = self._pipeline.too_noisy
            case Pause.LOST | Pause.INTERRUPTED if self._zeros.gated:
                holds = False
            case Pause.LOST if self._zeros.seconds >= BACK_BUT_MUTED_SECONDS:
                return Pause.MUTED
            case _:
                holds = self._zeros.seconds > 0
        return reason if holds else None
