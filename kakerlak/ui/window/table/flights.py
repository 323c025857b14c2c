"""Cards in the air. No flight holds the game up."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from pygame import Vector2

from kakerlak.game.cards import Card
from kakerlak.game.game import Position
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.motion import eased
from kakerlak.ui.window.table import layout
from kakerlak.ui.window.table.cards import draw_moving_card, pile_top

# When play goes on, the last turn's cards are out of the air after this many seconds, as the next becomes legible.
CLEARING_SECONDS = 0.16
# A card that is taken is in the air for this long.
TAKING_SECONDS = 0.5
# The cards under the piles' tops leave one after another within this time.
EMPTYING_SECONDS = 0.6
# At most this many of them are drawn, which keeps a frame within its time.
MOST_FLYING = 16


class Spot(NamedTuple):
    """A place for a card, and the card's width there."""

    centre: Vector2
    width: float


# Where the new card lies.
NEW_CARD = Spot(layout.CARD, layout.CARD_WIDTH)
# Where a card that is taken vanishes.
IN_HAND = Spot(layout.PLAYER, 36)
# Where a card vanishes that a child's help spares her.
IN_POT = Spot(layout.POT - (0, 24), 30)


@dataclass(frozen=True)
class Flight:
    """One card's way from one spot to another, along an arc that is `rise` units high, turning so many degrees."""

    card: Card
    start: Spot
    end: Spot
    leaves_at: float
    seconds: float
    rise: float = 0
    degrees: float = 0

    def over(self, now: float) -> bool:
        return now >= self.leaves_at + self.seconds

    def draw(self, canvas: Canvas) -> None:
        share = (canvas.now - self.leaves_at) / self.seconds
        if not 0 <= share < 1:
            return
        way = share if self.degrees else eased(share)
        centre = self.start.centre.lerp(self.end.centre, way) - (0, self.rise * math.sin(math.pi * way))
        width = self.start.width + (self.end.width - self.start.width) * way
        draw_moving_card(canvas, self.card, centre, width, self.degrees * way)


def landing(before: Position, now: float) -> Flight:
    """The card of a right call goes on the open pile."""
    top = pile_top(layout.PILES[before.open_pile], len(before.piles[before.open_pile]) + 1, layout.PILE_WIDTH)
    return Flight(before.card, NEW_CARD, Spot(top, layout.PILE_WIDTH), now, CLEARING_SECONDS, rise=20)


def buried_cards(before: Position, taken: int, now: float) -> list[Flight]:
    """After a fault the cards under the piles' tops go first, so that the tops can still explain it."""
    buried = [(card, number) for number, pile in enumerate(before.piles) for card in pile[:-1]]
    for_the_player = max(0, taken - (len(before.at_stake) - len(buried)))
    flights = []
    for index in range(0, len(buried), max(1, math.ceil(len(buried) / MOST_FLYING))):
        card, number = buried[index]
        start = Spot(layout.PILES[number] - (0, 60), layout.PILE_WIDTH * 0.7)
        leaves_at = now + EMPTYING_SECONDS * index / len(buried)
        flights.append(_taken(card, start, index, index < for_the_player, leaves_at))
    return flights


def top_cards(before: Position, taken: int, now: float) -> list[Flight]:
    """The new card and the piles' tops follow when play goes on."""
    spots = [(before.card, NEW_CARD)]
    for pile, centre in zip(before.piles, layout.PILES, strict=True):
        if pile:
            spots.append((pile[-1], Spot(centre, layout.PILE_WIDTH)))
    flights = [_taken(card, start, index, index < taken, now) for index, (card, start) in enumerate(spots)]
    return [replace(flight, seconds=CLEARING_SECONDS) for flight in flights]


def _taken(card: Card, start: Spot, number: int, to_player: bool, leaves_at: float) -> Flight:
    """A card that a child's help spares her goes into the soup. `number` only makes the flights differ."""
    scatter = math.sin(number * 2.4 + 1)
    end = IN_HAND if to_player else IN_POT
    return Flight(card, start, end, leaves_at, TAKING_SECONDS, 130 + 70 * scatter, math.copysign(200, scatter))
