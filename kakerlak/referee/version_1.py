"""Replaying a game that was recorded by release 0.1, whose referee kept another tempo."""

from kakerlak.referee.messages import Command, News, Order, Phase
from kakerlak.referee.referee import Referee
from kakerlak.referee.tempo import Wait


class Version1Referee(Referee):
    """This referee turns no card by its own clock: each turns when the recording says that it was shown."""

    def obey(self, order: Order) -> list[News]:
        if order == Command.SHOWN:
            self._turn_card_now()
        elif order == Command.FINISH and self._phase != Phase.OVER:  # it did not ask first
            self._close_open_verdict()
            self._finish()
            return self._collect()
        elif order == Command.SOMEONE_ELSE and not self._action(Command.SOMEONE_ELSE):  # it reached one turn further
            order = Command.UNDO
        return super().obey(order)

    def _turn_card_now(self) -> None:
        if self._phase == Phase.OPEN:
            self._settle(self._showing.sounds)
        self._act(Command.GO_ON)
        if self._phase in (Phase.CUE, Phase.ASKING):
            self._own_voice_at = None  # it spoke only while the card was face down
            self._announce_card()

    def _keep_time(self, wait: Wait, own_voice: bool) -> None:
        if self._phase == Phase.WINNING:
            self._go_on()

    def _answers_wanted(self) -> bool:
        return False
