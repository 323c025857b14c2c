"""What on the table decides a call, so that the spoken explanation and the lit cards always agree."""

from dataclasses import dataclass

from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.game.game import Game
from kakerlak.game.rules import Why


@dataclass(frozen=True)
class Cause:
    """This is the rule that applies, the vegetable that it applies to, and the pile, if any, that shows it."""

    why: Why
    vegetable: Call
    piles: tuple[int, ...] = ()

    @property
    def last_player(self) -> bool:
        return self.why == Why.JUST_SAID


def cause(game: Game, said: Call | NoCall | None = None) -> Cause:
    """Why the right call is right. Where a lie was due and a banned one was `said`, it is why that one is banned."""
    position, why = game.position, game.expected.why
    vegetable = position.card.vegetable
    lie_due = why in (Why.SAME_AS_PILE, Why.JUST_SAID)
    if lie_due and isinstance(said, Call) and said in VEGETABLES and said not in game.expected.calls:
        vegetable, why = said, position.table.ban(said) or why
    if why == Why.SAME_AS_PILE:
        return Cause(why, vegetable, (position.open_pile,))
    if why == Why.TABOO:
        tops = {number: pile[-1] for number, pile in enumerate(position.piles) if pile}
        eaten = tuple(number for number, top in tops.items() if top.namnam and top.vegetable == vegetable)
        return Cause(why, vegetable, eaten)
    return Cause(why, vegetable)
