"""A new game from what the user has asked for."""

import random
from collections.abc import Sequence

from kakerlak.errors import KakerlakError
from kakerlak.game import names
from kakerlak.game.cards import DECK
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant


def dealt(players: Sequence[Player], variant: Variant, seed: int | None, cards: int | None) -> Game:
    names.check_seats(players)
    most = len(DECK) // len(players)
    if cards is not None and not 1 <= cards <= most:
        raise KakerlakError(
            "{players} players can have 1 to {most} cards each, not {cards}: change --players or --cards.",
            players=len(players),
            most=most,
            cards=cards,
        )
    return Game.deal(tuple(players), variant, random.getrandbits(32) if seed is None else seed, cards)
