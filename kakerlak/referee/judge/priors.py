"""What a player does in a turn, and how often, at a table where one call in eight is a fault. All are guessed."""

from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.game.game import Game

FAULTS = 1 / 8
RIGHT_CALL = 1 - FAULTS
# These are the kinds of fault. The last is a cough, a laugh or a sentence in place of a call.
WRONG_CALL, CORRECTION, FILLER, FILLER_FIRST, STAMMER, SILENCE, NO_CALL = (
    FAULTS * share for share in (0.45, 0.07, 0.07, 0.14, 0.11, 0.07, 0.09)
)
# A wrong call is so many times likelier if it tempts, or else if it is a word where a word is due.
TEMPTING = 8
ANOTHER_WORD = 4


def wrong_calls(game: Game) -> dict[Call, float]:
    """How the wrong calls are shared out. The card's own name tempts, and so does the other noise if one is due."""
    is_word_due = not game.accepted.isdisjoint(VEGETABLES)

    def weight(call: Call) -> float:
        if call == game.position.card.vegetable or not (is_word_due or call in VEGETABLES):
            return TEMPTING
        return ANOTHER_WORD if is_word_due and call in VEGETABLES else 1

    total = sum(weight(call) for call in Call if call not in game.accepted)
    return {call: weight(call) / total for call in Call}
