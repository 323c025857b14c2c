"""Judges each turn of a recorded game again. The game takes the course that it took, whatever today's verdicts are."""

import itertools
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kakerlak.app.assembly import learning_pipeline
from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import Answer, Call
from kakerlak.game.game import Left, Reason, Right
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.recordings.recording import Event, Recording
from kakerlak.referee.judge.judge import Doubt, Verdict
from kakerlak.referee.messages import Command, Judged, SetHelp, Settled, TakenBack
from kakerlak.referee.turn.listening import answer_may_begin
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


def _blocks(event: Event) -> int:
    return round(float(event["at"]) * RATE / BLOCK)


def _is_the_referees(event: Event) -> bool:
    return event["event"] == "verdict" and not event["by_table"]


@dataclass
class _Turn:
    """A card that the referee gave a verdict on, from its `card` event until today's verdict has been told."""

    card: Event
    recorded: Event
    shown_at: int | None  # in blocks; None for a card that stayed up while the referee asked again
    showing: Showing | None = None
    referee_spoke_at: float | None = None
    today: Verdict | None = None


class Replay:
    """Follows the recorded events on the clock of the recorded sound, and judges beside them."""

    def __init__(self, recording: Recording, hearing: Hearing) -> None:
        self._recording = recording
        self._pipeline, self._learn = learning_pipeline(recording.start, hearing)
        self._pipeline.expect_answers(frozenset({Answer.STOP, Answer.PAUSE}))  # as in any turn
        self._events, self._journal = deque(recording.events), deque(recording.journal)
        self._game = recording.start.saved.game  # as it is before the latest card lands
        self._verdict: Event | None = None  # the latest on that card
        self._turn: _Turn | None = None
        self._judged: dict[int, tuple[Verdict, tuple[Heard, ...]]] = {}  # today, by turn
        self._referee_speaks = False

    def __iter__(self) -> Iterator[Event | Rejudged]:
        """Gives every recorded event, and each showing once it has been judged."""
        for number, block in enumerate(file_blocks(self._recording.audio)):
            yield from self._catch_up(number)
            self._listen(self._pipeline.skip() if self._referee_speaks else self._pipeline.feed(block))
        yield from self._catch_up(math.inf, sound_has_ended=True)
        yield from self._end_turn()

    def _catch_up(self, blocks: float, sound_has_ended: bool = False) -> Iterator[Event | Rejudged]:
        while self._events and _blocks(self._events[0]) <= blocks:
            event = self._events.popleft()
            if not _is_the_referees(event):
                yield from self._end_turn()
            self._follow(event)
            yield event
        while self._journal and self._journal[0].blocks <= blocks:
            entry = self._journal.popleft()
            if entry.referee_speaks is not None:
                self._referee_speaks = entry.referee_speaks
            elif isinstance(entry.order, SetHelp):
                self._game = self._game.with_help(entry.order.seat, entry.order.help)
        turn = self._turn
        if turn and not turn.showing and not sound_has_ended and (turn.shown_at or 0) <= blocks:
            if turn.shown_at is None:
                turn.showing = Showing(self._game, answer_may_begin(self._pipeline))
            else:
                self._pipeline.new_turn(self._game.player.id)
                turn.showing = Showing(self._game, self._pipeline.now)

    # Today's verdict

    def _listen(self, sounds: list[Heard]) -> None:
        turn, pipeline = self._turn, self._pipeline
        if not turn or turn.today:
            return
        if self._referee_speaks and round(pipeline.now * RATE / BLOCK) <= _blocks(turn.recorded):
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
            self._judged[self._game.position.turn] = today, turn.showing.sounds
            yield Rejudged(turn.card, turn.recorded, today)

    # The recorded course of the game

    def _follow(self, event: Event) -> None:
        match event["event"]:
            case "verdict":
                self._verdict = event
            case "card":
                if event["turn"] > self._game.position.turn:
                    self._land()
                self._seat(event)
                self._verdict, self._turn = None, self._turn_of(event)
            case "taken-back":
                if event["turn"] > self._game.position.turn:
                    self._land()
                self._verdict = None
                self._go_back_to(event["turn"])
                self._seat(event)
            case "left":
                self._land()
                self._seat(event)

    def _turn_of(self, card: Event) -> _Turn | None:
        """None for the cockroach's card, and for one that was paused or that only the table ruled on."""
        verdicts = list(itertools.takewhile(_is_the_referees, self._events))
        if not verdicts or self._game.players[self._recording.names.index(card["player"])].computer:
            return None
        soon = itertools.takewhile(lambda entry: entry.blocks < _blocks(verdicts[0]), self._journal)
        return _Turn(card, verdicts[-1], next((entry.blocks for entry in soon if entry.order == Command.SHOWN), None))

    def _land(self) -> None:
        """The latest card lands as its recorded verdict says, and teaches hearing as it would in a game."""
        recorded, game, self._verdict = self._verdict, self._game, None
        if recorded is None or recorded["verdict"] == Ruling.UNSURE:
            return
        today, sounds = self._judged.get(game.position.turn, (NO_VERDICT, ()))
        heard = Call(recorded["heard"]) if recorded["heard"] in list(Call) else None
        if recorded["verdict"] == Ruling.FAULT:
            self._game = game.then(game.fault(Reason(recorded["reason"])))
        elif recorded["by_table"] or heard is None:
            self._game = game.then(game.benefit_of_doubt(heard))
        else:
            self._game = game.then(today.right if today.right and today.heard == heard else Right(heard, name=None))
        by_default = recorded["by_table"] and self._recording.start.auto
        self._learn(
            Settled(Judged(game, Verdict(Ruling(recorded["verdict"])), recorded["by_table"], sounds, by_default)), 0
        )

    def _go_back_to(self, turn: int) -> None:
        while self._game.position.turn > turn and self._game.log:
            self._game = self._game.undone(1)
        self._learn(TakenBack(self._game, 0), 0)

    def _seat(self, event: Event) -> None:
        """An event's `left` tells who is in the game. Nothing else says so in version 1, or after an undo."""
        playing = {self._recording.names.index(name) for name in event["left"]}
        game = self._game
        game = replace(game, log=tuple(e for e in game.log if not (isinstance(e, Left) and e.seat in playing)))
        for seat in set(game.position.seats) - playing:
            game = game.then(Left(seat))
        if game.log != self._game.log:
            self._game = game
