"""Judges each turn of a recorded game again. The game takes the course that it took, whatever today's verdicts are."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import Answer
from kakerlak.game.game import Right
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.recordings.course import Course, Landed, Shown, Step, WentBack, blocks_at, is_the_referees
from kakerlak.recordings.reading import Recording
from kakerlak.recordings.recording import Event
from kakerlak.referee.judge.judge import Doubt, Verdict
from kakerlak.referee.messages import Judged, Settled, TakenBack
from kakerlak.referee.turn.listening import Suppression, answer_may_begin
from kakerlak.referee.turn.showing import Showing

NO_VERDICT = Verdict(Ruling.UNSURE, doubt=Doubt.UNCLEAR)


@dataclass(frozen=True)
class Rejudged:
    """One showing of a card, with the referee's last verdict on it as it was recorded, and today's."""

    card: Event
    recorded: Event
    today: Verdict

    @property
    def differs(self) -> bool:
        return self.recorded["verdict"] != self.today.ruling


@dataclass
class _Turn:
    """A showing, from its `card` event until today's verdict has been told."""

    shown: Shown
    showing: Showing | None = None
    suppression: Suppression = field(default_factory=Suppression)
    referee_spoke_at: float | None = None
    today: Verdict | None = None


class Replay:
    """Follows the recorded course on the clock of the recorded sound, and judges beside it."""

    def __init__(self, recording: Recording, hearing: Hearing) -> None:
        self._audio, start = recording.audio, recording.start
        self._pipeline, self._learn = hearing.learning_pipeline(start.room, start.learner(hearing))
        self._pipeline.expect_answers(frozenset({Answer.STOP, Answer.PAUSE}))  # as in any turn
        self._events, self._journal = deque(recording.events), deque(recording.journal)
        self._steps = iter(Course(recording, self._as_heard_today))
        self._turn: _Turn | None = None
        self._judged: dict[int, tuple[Verdict, tuple[Heard, ...]]] = {}  # today, by turn
        self._referee_speaks = False

    def __iter__(self) -> Iterator[Event | Rejudged]:
        """Gives every recorded event, and each showing once it has been judged."""
        for number, block in enumerate(file_blocks(self._audio)):
            yield from self._catch_up(number)
            if self._turn and self._turn.showing:
                self._turn.suppression.feed(block)
            self._listen(self._pipeline.skip() if self._referee_speaks else self._pipeline.feed(block))
        yield from self._catch_up(math.inf, sound_has_ended=True)
        yield from self._end_turn()

    def _catch_up(self, blocks: float, sound_has_ended: bool = False) -> Iterator[Event | Rejudged]:
        while self._events and blocks_at(self._events[0]) <= blocks:
            event = self._events.popleft()
            if not is_the_referees(event):
                yield from self._end_turn()
            for step in next(self._steps):
                self._follow(step)
            yield event
        while self._journal and self._journal[0].blocks <= blocks:
            if (speaks := self._journal.popleft().referee_speaks) is not None:
                self._referee_speaks = speaks
        turn = self._turn
        if turn and not turn.showing and not sound_has_ended and (turn.shown.shown_at or 0) <= blocks:
            shown = turn.shown
            if shown.shown_at is None:
                turn.showing = Showing(shown.game, answer_may_begin(self._pipeline), shown.used)
            else:
                self._pipeline.new_turn(shown.game.player.id)
                turn.showing = Showing(shown.game, self._pipeline.now, shown.used)

    def _follow(self, step: Step) -> None:
        """A card that lands teaches hearing as it would in a game."""
        match step:
            case Shown():
                self._turn = _Turn(step)
            case Landed(game, ruling, by_table, by_default):
                _today, sounds = self._judged.get(game.position.turn, (NO_VERDICT, ()))
                self._learn(Settled(Judged(game, Verdict(ruling), by_table, sounds, by_default)), 0)
            case WentBack(game):
                self._learn(TakenBack(game, 0), 0)

    def _as_heard_today(self, turn: int, recorded: Right) -> Right:
        """The events do not say what else a lie may have been, which the next turn's verdict depends on."""
        today = self._judged.get(turn, (NO_VERDICT, ()))[0].right
        return today if today and today.call == recorded.call else recorded

    def _listen(self, sounds: list[Heard]) -> None:
        turn, pipeline = self._turn, self._pipeline
        if not turn or turn.today:
            return
        if self._referee_speaks and round(pipeline.now * RATE / BLOCK) <= blocks_at(turn.shown.verdict):
            turn.referee_spoke_at = pipeline.now
        if turn.showing:
            for sound in sounds:
                if sound.answer:
                    turn.showing.forget(sound)
                else:
                    turn.showing.hear(sound)
            if turn.showing.settled(pipeline.heard_until):
                turn.today = turn.showing.verdict(pipeline.heard_until, turn.referee_spoke_at)

    def _end_turn(self) -> Iterator[Rejudged]:
        """A verdict that is still open today is given on what there is, since the recorded game moves on here."""
        if self._turn and not self._turn.today and self._turn.showing:
            self._listen(self._pipeline.close())
        turn, self._turn = self._turn, None
        if turn and turn.showing:
            today = turn.today or turn.showing.verdict(math.inf, turn.referee_spoke_at) or NO_VERDICT
            today = turn.suppression.excusing(today, turn.shown.game)
            self._judged[turn.shown.game.position.turn] = today, turn.showing.sounds
            yield Rejudged(turn.shown.card, turn.shown.verdict, today)
