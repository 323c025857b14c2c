"""Replaying a recorded game of version 1, whose referee kept another tempo."""

from kakerlak.referee.messages import Command, News, Order, Phase
from kakerlak.referee.referee import Referee
from kakerlak.referee.tempo import Wait
from kakerlak.referee.turns import Turns


class _UntimedTurns(Turns):
    """No wait ends by itself here, except that a win is final at once."""

    def _keep_time(self, wait: Wait, own_voice: bool) -> None:
        if self.phase == Phase.WINNING:
            self.go_on()


class Version1Referee(Referee):
    """This referee turns each card when the recording says that it was shown, and hears no answers."""

    turns_class = _UntimedTurns

    def obey(self, order: Order) -> list[News]:
        if order == Command.SHOWN:
            self._turn_card_now()
        elif order == Command.FINISH and self._turns.phase != Phase.OVER:  # it did not ask first
            self._turns.settle_if_right()
            self._turns.finish()
            return self._collect()
        elif order == Command.SOMEONE_ELSE and not self._action(Command.SOMEONE_ELSE):  # it reached one turn further
            order = Command.UNDO
        return super().obey(order)

    def _turn_card_now(self) -> None:
        if self._turns.phase == Phase.OPEN:
            self._turns.settle()
        self._act(Command.GO_ON)
        if self._turns.phase in (Phase.CUE, Phase.ASKING):
            self._listening.own_voice_at = None  # it spoke only while the card was face down
            self._turns.announce_card()

    def _answers_wanted(self) -> bool:
        return False
