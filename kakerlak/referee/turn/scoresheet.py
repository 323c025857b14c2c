"""The game's log as the referee keeps it, with the verdicts that the table can still change."""

import collections
from collections.abc import Callable
from dataclasses import replace

from kakerlak.game.cards import Call
from kakerlak.game.game import Event, Fault, Finished, Game, Left, NewRound, Reason, Right
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.referee import messages
from kakerlak.referee.judge.judge import Verdict
from kakerlak.referee.messages import Judged, News

# Undo goes back this many turns at most, so that a key that is held down cannot unwind a game. Guessed.
MOST_UNDONE = 2

# So many hesitations in a row mean that nobody is playing. Guessed.
MOST_SILENT = 3

# A player who has been asked again so many times is offered enrolment. Guessed.
OFTEN_ASKED = 3

# The sounds of so many turns are kept, for the table's rulings on earlier turns. Guessed.
TURNS_OF_SOUND = 4


class Scoresheet:
    """A scoresheet makes every change to the game, and tells of each, so that the news alone gives the whole game.

    `last` is the verdict that the screen shows, and so the only one that a key can act on.
    """

    def __init__(self, game: Game, tell: Callable[[News], None]) -> None:
        self.game = game
        self.last: Judged | None = None
        self.unsures = 0  # on the card that is due
        self.tell = tell
        self._announced_turn: int | None = None  # of the last card that was announced
        self._unlogged = False  # a right or a fault has been announced, but is not in the log
        self._undone = 0
        self._sounds: dict[int, tuple[Heard, ...]] = {}
        self._asked: collections.Counter[int] = collections.Counter()

    @property
    def in_doubt(self) -> bool:
        return self.last is not None and self.last.verdict.ruling == Ruling.UNSURE

    @property
    def last_card_is_judged(self) -> bool:
        """Whether `last` is about the latest card, and not about the one before it."""
        return self.last is not None and self.last.turn == self._announced_turn

    @property
    def can_dispute(self) -> bool:
        """The cockroach's calls are not heard, so nobody can have heard them better."""
        return self.last is not None and not self.in_doubt and not self.last.game.player.computer

    @property
    def can_undo(self) -> bool:
        if self._unlogged or self.someone_just_left:
            return True
        return bool(self.game.log) and self._undone < MOST_UNDONE

    @property
    def someone_just_left(self) -> bool:
        return bool(self.game.log) and isinstance(self.game.log[-1], Left)

    @property
    def silent_turns(self) -> int:
        """How many of the latest turns in a row were hesitations."""
        count = 0
        for turn in self.game.last_turns(MOST_SILENT - 1):
            if not (isinstance(turn, Fault) and turn.reason == Reason.HESITATION):
                break
            count += 1
        return count

    def announce_card(self, again: bool) -> None:
        self._announced_turn = self.game.position.turn
        self.tell(messages.CardTurned(self.game, again))

    def announce(self, verdict: Verdict, sounds: tuple[Heard, ...]) -> None:
        self._announce(Judged(self.game, verdict, sounds=sounds))

    def rule(self, right: bool, by_default: bool = False) -> None:
        """Announces the table's verdict in place of the last one."""
        assert self.last
        self._rule_on(self.last.turn, self.last.verdict, right, by_default)

    def let_pass(self, call: Call) -> None:
        """Announces that the card lands as if this call had been made."""
        self._announce(Judged(self.game, Verdict(Ruling.RIGHT, right=Right(call)), by_table=True, by_default=True))

    @property
    def has_earlier(self) -> bool:
        """Whether the log reaches back to the turn before that of the last verdict."""
        if self.last is None:
            return False
        turns = self.game.position.turn - self.last.turn + 1
        return len(self.game.last_turns(turns)) == turns

    def overrule_earlier(self) -> None:
        """Turns the verdict before the last one around. The turn that built on it is played again."""
        assert self.last
        turn = self.game.last_turns(self.game.position.turn - self.last.turn + 1)[-1]
        before = Verdict(Ruling.FAULT, turn.heard) if isinstance(turn, Fault) else Verdict(Ruling.RIGHT, turn.call)
        self._rule_on(self.last.turn - 1, before, right=isinstance(turn, Fault))

    def settle(self, sounds: tuple[Heard, ...], table_decides: bool) -> None:
        """Lets the last verdict stand. `sounds` are all of its showing's, for more may have come since."""
        assert self.last
        judged = self.last = replace(self.last, sounds=sounds)
        self._keep_sounds(judged)
        self._unlogged = False
        self.tell(messages.Settled(judged, table_decides))
        if not judged.by_table:
            self._undone = 0
        if judged.verdict.ruling == Ruling.UNSURE:
            self._count_unsure()
        else:
            verdict = judged.verdict
            self._log(verdict.right or self.game.fault(verdict.reason or Reason.WRONG, verdict.heard))

    def forgive(self) -> None:
        """Lets a fault stand, but keeps it out of the log, so that the same card is still due."""
        assert self.last
        self._unlogged, self.unsures = False, 0
        self.tell(messages.Settled(self.last))

    def void(self) -> None:
        """Withdraws a verdict that was never settled."""
        if self._unlogged:
            self.take_back(0)

    def undo(self) -> None:
        if self._unlogged:
            self.take_back(0)
        elif self.someone_just_left:
            self.game = self.game.undone(1)
            self.take_back(0)
        else:
            self._undone += 1
            self.take_back(1)

    def play_again(self) -> None:
        """Takes the turn of the last verdict back."""
        assert self.last
        self.take_back(self.game.position.turn - self.last.turn)

    def take_back(self, turns: int) -> None:
        """Takes so many turns out of the log, and withdraws any verdict that is not in it."""
        withdrawn = turns + 1 if self._unlogged else turns
        self.game = self.game.undone(turns)
        self.last, self._announced_turn, self._unlogged, self.unsures = None, None, False, 0
        self.tell(messages.TakenBack(self.game, withdrawn))

    def leave(self, seat: int) -> None:
        self._log(Left(seat))
        self.last = self._announced_turn = None
        self.tell(messages.PlayerLeft(self.game, seat))

    def new_round(self) -> None:
        self._log(NewRound())

    def finish(self) -> None:
        self._log(Finished())
        self.last = None

    def _log(self, event: Event) -> None:
        self.game, self.unsures = self.game.then(event), 0

    def _announce(self, judged: Judged) -> None:
        self.last = judged
        self._keep_sounds(judged)
        self._unlogged = judged.verdict.ruling != Ruling.UNSURE
        self.tell(judged)

    def _rule_on(self, turn: int, before: Verdict, right: bool, by_default: bool = False) -> None:
        turns_back = self.game.position.turn - turn
        if turn == self._announced_turn:
            self.game = self.game.undone(turns_back)
        else:
            self.take_back(turns_back)
            self._announced_turn = turn
            self.tell(messages.Reopened(self.game))
        if before.ruling == (Ruling.RIGHT if right else Ruling.FAULT):
            verdict = before
        elif right:
            event = replace(self.game.benefit_of_doubt(before.heard), cleared=before.ruling == Ruling.FAULT)
            verdict = Verdict(Ruling.RIGHT, before.heard, right=event)
        else:
            verdict = Verdict(Ruling.FAULT, before.heard, Reason.WRONG)
        self._announce(Judged(self.game, verdict, True, self._sounds.get(turn, ()), by_default))

    def _keep_sounds(self, judged: Judged) -> None:
        self._sounds[judged.turn] = judged.sounds
        self._sounds.pop(judged.turn - TURNS_OF_SOUND, None)

    def _count_unsure(self) -> None:
        seat = self.game.position.seat
        self.unsures += 1
        self._asked[seat] += 1
        if self._asked[seat] == OFTEN_ASKED:
            self.tell(messages.OftenAsked(self.game.player.name))
