"""Seven cards that meet every rule. There is no clock, and a mistake only means another try."""

from dataclasses import replace

from kakerlak.game.cards import Card
from kakerlak.game.game import Event, Fault, Game, Right
from kakerlak.game.players import Help, Player
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.referee.referee import Referee

_HANDS = (
    (Card.SVAMP, Card.PORRE, Card.NAMNAM_GULEROD, Card.GULEROD),
    (Card.PORRE, Card.CHILI, Card.CHILI, Card.SVAMP),
)
_FIRST_LIE = 3


class Tutorial(Referee):
    def __init__(self, players: tuple[Player, ...], pipeline: Pipeline) -> None:
        learners = [Player(p.name, help=Help(seconds=None, hints=True, gentle=True)) for p in players if not p.computer]
        super().__init__(Game(tuple((learners * 2)[:2]), _HANDS), pipeline, auto=True)

    def _log(self, event: Event) -> None:
        if isinstance(event, Fault):
            self._cue()
            return
        if isinstance(event, Right) and self.game.position.turn == _FIRST_LIE:  # the next card is what was just said
            first, second = _HANDS
            self.game = replace(self.game, hands=(first, (second[0], Card(event.call), *second[2:])))
        super()._log(event)
