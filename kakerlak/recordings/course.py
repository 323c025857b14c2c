"""The one reader that turns a recording's events back into its game, for a replay and for an export."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.game.cards import Call
from kakerlak.game.game import Game, Left, Reason, Right
from kakerlak.game.rules import Ruling
from kakerlak.recordings.reading import Recording
from kakerlak.recordings.recording import Event
from kakerlak.referee.messages import Command, Pause, SetHelp

# These keys rule on an unsure call with no dispute before them.
RULING_KEYS = (Command.OVERRULE, Command.WAS_RIGHT, Command.WAS_FAULT)


def blocks_at(event: Event) -> int:
    return round(float(event["at"]) * RATE / BLOCK)


def is_the_referees(event: Event) -> bool:
    return event["event"] == "verdict" and not event["by_table"]


@dataclass(frozen=True)
class Shown:
    """One showing of a card to a person, which the referee gave a verdict on."""

    game: Game
    card: Event
    verdict: Event  # the referee's own last
    shown_at: int | None  # in blocks; None for a card that stayed up while the referee asked again
    used: float | None  # of her clock, where she had seen the card before


@dataclass(frozen=True)
class Landed:
    """A card has landed as right or as a fault. `game` is as it was before."""

    game: Game
    ruling: Ruling
    by_table: bool
    by_default: bool  # nobody decided, so the call was accepted in the table's name
    shown: Shown | None  # the last showing of that card


@dataclass(frozen=True)
class WentBack:
    """Play goes on from `game`, and the turns after that no longer count."""

    game: Game


Step = Shown | Landed | WentBack


class Course:
    """Follows the events one by one. `game` is as it is before the latest card lands."""

    def __init__(
        self, recording: Recording, logged: Callable[[int, Right], Right] = lambda _turn, right: right
    ) -> None:
        """`logged` may add to a turn's right call what the events do not say of it."""
        self._logged = logged
        self.game = recording.start.saved.game
        self._recording = recording
        self._verdict: int | None = None  # the number of the latest event with a verdict on that card
        self._shown: dict[int, Shown] = {}  # by turn
        self._clock: tuple[int, float, float] | None = None  # the last one's turn, its start, and what was gone by then
        self._used = 0.0  # of that clock, where the table has stopped it
        self._helps = [entry for entry in recording.journal if isinstance(entry.order, SetHelp)]
        self._made_gentle = {entry.blocks for entry in recording.journal if entry.order == Command.BE_GENTLE}

    def __iter__(self) -> Iterator[list[Step]]:
        """What each event does to the game, and after them the landing of the last card."""
        for number, event in enumerate(self._recording.events):
            yield list(self._follow(number, event))
        yield list(self._land())

    def _follow(self, number: int, event: Event) -> Iterator[Step]:
        while self._helps and self._helps[0].blocks <= blocks_at(event):
            if isinstance(order := self._helps.pop(0).order, SetHelp):
                self.game = self.game.with_help(order.seat, order.help)
        match event["event"]:
            case "verdict":
                self._verdict = number
            case "paused" if event.get("reason") in (Pause.KEY, Pause.VOICE) and self._verdict is None:
                if self._clock and not self._used:
                    self._used = self._clock[2] + event["at"] - self._clock[1]
            case "card" | "taken-back" | "left":
                if event["event"] == "left" or event["turn"] > self.game.position.turn:
                    yield from self._land()
                self._verdict = None
                if event["event"] == "taken-back":
                    while self.game.position.turn > event["turn"] and self.game.log:
                        self.game = self.game.undone(1)
                    if blocks_at(event) in self._made_gentle:
                        self.game = self.game.with_gentle_referee()
                    yield WentBack(self.game)
                self._seat(event)
                if event["event"] == "card":
                    yield from self._show(number, event)

    def _show(self, number: int, card: Event) -> Iterator[Shown]:
        """Nothing for the cockroach's card, or for one that was paused or that only the table ruled on."""
        used = self._used if self._clock and self._clock[0] == card["turn"] else None
        self._clock, self._used = (card["turn"], card["at"], used or 0), 0
        verdicts = list(itertools.takewhile(is_the_referees, self._recording.events[number + 1 :]))
        if verdicts and not self.game.players[self._recording.names.index(card["player"])].computer:
            times = range(blocks_at(card), blocks_at(verdicts[0]))
            shown = (e.blocks for e in self._recording.journal if e.order == Command.SHOWN and e.blocks in times)
            self._shown[card["turn"]] = Shown(self.game, card, verdicts[-1], next(shown, None), used)
            yield self._shown[card["turn"]]

    def _land(self) -> Iterator[Landed]:
        number, game, self._verdict = self._verdict, self.game, None
        if number is None or (verdict := self._recording.events[number])["verdict"] == Ruling.UNSURE:
            return
        heard = Call(verdict["heard"]) if verdict["heard"] in list(Call) else None
        if verdict["verdict"] == Ruling.FAULT:
            self.game = game.then(game.fault(Reason(verdict["reason"])))
        elif verdict["by_table"] or heard is None:
            self.game = game.then(game.benefit_of_doubt(heard))
        else:
            self.game = game.then(self._logged(game.position.turn, Right(heard, name=None)))
        shown = self._shown.get(game.position.turn)
        yield Landed(game, Ruling(verdict["verdict"]), verdict["by_table"], self._is_by_default(number), shown)

    def _is_by_default(self, number: int) -> bool:
        """Such a verdict follows an unsure one under --auto, with no dispute and no key between them."""
        before, verdict = self._recording.events[number - 1], self._recording.events[number]
        if not (self._recording.start.auto and verdict["by_table"] and before.get("verdict") == Ruling.UNSURE):
            return False
        return not any(e.order in RULING_KEYS and e.blocks == blocks_at(verdict) for e in self._recording.journal)

    def _seat(self, event: Event) -> None:
        """An event's `left` tells who is in the game. Nothing else says so in version 1, or after an undo."""
        playing = {self._recording.names.index(name) for name in event["left"]}
        game = self.game
        game = replace(game, log=tuple(e for e in game.log if not (isinstance(e, Left) and e.seat in playing)))
        for seat in set(game.position.seats) - playing:
            game = game.then(Left(seat))
        if game.log != self.game.log:
            self.game = game
