"""When a player who has hints is shown the right call. Hints wait, and fade as she stops needing them."""

from kakerlak.game.game import Fault, Game, Reason, Right
from kakerlak.game.players import SECONDS

# The first hint comes after this share of her time, so that she has had time to think.
FIRST_HINT_SHARE = 1 / 3

# Each call that she makes before the hint puts it off by this share. The latest still leaves her a third of her time.
FADING_SHARE = 1 / 9

# After so many such calls under one rule, that rule gets no hint until she makes a fault under it.
CALLS_TO_LEARN = 4

# For a player without a clock, the shares are of this many seconds.
UNTIMED_SECONDS = 2 * SECONDS


def hint_delay(game: Game) -> float | None:
    """The seconds from showing this card to showing its hint, or None if it gets none."""
    if not game.player.help.hints:
        return None
    seconds = game.seconds or UNTIMED_SECONDS
    unaided = 0
    for turn in _turns_under_the_same_rule(game):
        delay = _delay(seconds, unaided)
        if isinstance(turn, Fault):
            unaided = 0
        elif turn.seconds is not None and (delay is None or turn.seconds < delay):
            unaided += 1
    return _delay(seconds, unaided)


def has_made_before(game: Game, reason: Reason) -> bool:
    """Whether the player has made this kind of fault already. A wrong call is of one kind only under one rule."""
    own = [event for before, event in game.history() if before.seat == game.position.seat]
    turns = _turns_under_the_same_rule(game) if reason == Reason.WRONG else own
    return any(isinstance(turn, Fault) and turn.reason == reason for turn in turns)


def _delay(seconds: float, unaided: int) -> float | None:
    return None if unaided >= CALLS_TO_LEARN else seconds * (FIRST_HINT_SHARE + FADING_SHARE * unaided)


def _turns_under_the_same_rule(game: Game) -> list[Right | Fault]:
    seat, why = game.position.seat, game.expected.why
    return [
        event
        for before, event in game.history()
        if isinstance(event, Right | Fault)
        and before.seat == seat
        and before.round.expected(before.card, game.variant).why == why
    ]
