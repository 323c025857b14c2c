"""A game is its deal and a log of events. Everything else, undoing included, follows from those two."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal

from kakerlak.game.cards import DECK, VEGETABLES, Call, Card, Name, NoCall
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS, USUAL_CARDS, Help, Player, youngest
from kakerlak.game.rules import Expected, Table, Variant

Cards = tuple[Card, ...]


class Reason(StrEnum):
    WRONG = "wrong"
    FILLER = "filler"
    STAMMER = "stammer"
    HESITATION = "hesitation"


@dataclass(frozen=True)
class Right:
    call: Call
    also: tuple[Call, ...] = ()  # what else it may have been; the next player is right under any of these
    name: Name | None = Name.PLAIN  # None where nobody knows
    seconds: float | None = None
    event: Literal["right"] = "right"


@dataclass(frozen=True)
class Fault:
    reason: Reason
    heard: Call | NoCall | None
    taken: Cards  # in the order in which they go under the player's own
    event: Literal["fault"] = "fault"


@dataclass(frozen=True)
class Left:
    seat: int
    event: Literal["left"] = "left"


@dataclass(frozen=True)
class Finished:
    """The table stopped early: fewest cards wins."""

    event: Literal["finished"] = "finished"


Event = Right | Fault | Left | Finished


@dataclass(frozen=True)
class Position:
    """The cards between two turns. A hand's first card is the next to be turned; a pile's last is its top."""

    hands: tuple[Cards, ...]
    seat: int
    turn: int = 1
    piles: tuple[Cards, Cards] = ((), ())
    open_pile: int = 0
    aside: int = 0  # cards that are out of the game
    table: Table = Table()  # noqa: RUF009 (it is frozen)
    maybe_said: tuple[Call, ...] = ()
    names: dict[Call, Name | None] = field(default_factory=dict)  # each vegetable's last name in this round
    last_seat: int | None = None
    gone: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @property
    def card(self) -> Card:
        return self.hands[self.seat][0]

    @property
    def seats(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.gone]

    @property
    def at_stake(self) -> Cards:
        return (*self.piles[0], *self.piles[1], self.card)

    def _with_hand(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def _next_seat(self) -> int:
        return next((seat for seat in self.seats if seat > self.seat), self.seats[0])

    def after(self, event: Event) -> "Position":
        match event:
            case Right():
                return self._after_right(event)
            case Fault(taken=taken):
                hands = self._with_hand(self.seat, self.hands[self.seat][1:] + taken)
                aside = self.aside + len(self.at_stake) - len(taken)
                return Position(hands, self.seat, self.turn + 1, aside=aside, gone=self.gone)
            case Left(seat=seat):
                aside = self.aside + len(self.hands[seat])
                rest = replace(self, hands=self._with_hand(seat, ()), aside=aside, gone=self.gone | {seat})
                winners = tuple(rest.seats) if len(rest.seats) == 1 else ()
                return replace(rest, seat=rest._next_seat() if seat == self.seat else self.seat, winners=winners)
            case Finished():
                fewest = min(len(self.hands[seat]) for seat in self.seats)
                return replace(self, winners=tuple(seat for seat in self.seats if len(self.hands[seat]) == fewest))

    def _after_right(self, event: Right) -> "Position":
        card, rest = self.card, self.hands[self.seat][1:]
        first, second = self.piles
        return replace(
            self,
            hands=self._with_hand(self.seat, rest),
            seat=self._next_seat() if rest else self.seat,
            turn=self.turn + 1,
            piles=(first, (*second, card)) if self.open_pile else ((*first, card), second),
            open_pile=self.open_pile ^ card.namnam,
            table=self.table.after(card, event.call),
            maybe_said=event.also,
            names=self.names | dict.fromkeys(event.also) | {event.call: None if event.also else event.name},
            last_seat=self.seat,
            winners=() if rest else (self.seat,),
        )


@dataclass(frozen=True)
class Game:
    players: tuple[Player, ...]
    hands: tuple[Cards, ...]
    variant: Variant = Variant()  # noqa: RUF009 (it is frozen)
    seed: int = 0
    first_seat: int = 0
    log: tuple[Event, ...] = ()

    @classmethod
    def deal(cls, players: tuple[Player, ...], variant: Variant, seed: int, cards: int | None = None) -> "Game":
        """So many cards each, less a player's help. By default, enough for about ten minutes."""
        if not FEWEST_PLAYERS <= len(players) <= MOST_PLAYERS:
            raise ValueError(f"The game is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(players)}")
        each, most = USUAL_CARDS[len(players)] if cards is None else cards, len(DECK) // len(players)
        if not 1 <= each <= most:
            raise ValueError(f"{len(players)} players can have 1 to {most} cards each, not {each}")
        deck = random.Random(seed).sample(DECK, len(DECK))
        counts = [max(1, round(each * player.help.card_share)) for player in players]
        hands = tuple(tuple(deck[seat * each :][:count]) for seat, count in enumerate(counts))
        return cls(players, hands, variant, seed, youngest(players))

    def history(self) -> Iterator[tuple[Position, Event]]:
        """Each event, with the position that it happened in."""
        return zip(self._positions, self.log, strict=False)

    @cached_property
    def _positions(self) -> list[Position]:
        positions = [Position(self.hands, self.first_seat, aside=len(DECK) - sum(map(len, self.hands)))]
        for event in self.log:
            positions.append(positions[-1].after(event))
        return positions

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def player(self) -> Player:
        return self.players[self.position.seat]

    @property
    def expected(self) -> Expected:
        """Going by the calls as they were best heard."""
        return self.position.table.expects(self.position.card, strict=self.variant.strict)

    @property
    def accepted(self) -> frozenset[Call]:
        """What is right under any reading of the last call."""
        now = self.position
        tables = [now.table, *(replace(now.table, just_said=call) for call in now.maybe_said)]
        return frozenset(call for table in tables for call in table.expects(now.card, strict=self.variant.strict).calls)

    def then(self, event: Event) -> "Game":
        game = replace(self, log=(*self.log, event))
        vars(game)["_positions"] = [*self._positions, self.position.after(event)]  # spares a replay of the log
        return game

    def fault(self, reason: Reason, heard: Call | NoCall | None = None) -> Fault:
        """The event of the player taking the piles."""
        cards = self.position.at_stake
        shuffled = random.Random(f"{self.seed}/{self.position.turn}").sample(cards, len(cards))
        return Fault(reason, heard, tuple(shuffled[: self.player.help.most_taken]))

    def benefit_of_doubt(self, heard: Call | NoCall | None = None) -> Right:
        """The event of the table saying that the call was right. Either it or the one before was misheard."""
        first, *others = self.expected.calls
        if first in VEGETABLES and isinstance(heard, Call) and heard in VEGETABLES and heard not in (first, *others):
            others.append(heard)
        return Right(first, tuple(others), name=None)

    def last_turns(self, count: int) -> list[Right | Fault]:
        """Up to so many turns that can be taken back, the latest first. Nothing before a player left can be."""
        turns: list[Right | Fault] = []
        for event in reversed(self.log[-count:]):
            if not isinstance(event, Right | Fault):
                break
            turns.append(event)
        return turns

    def undone(self, turns: int) -> "Game":
        return replace(self, log=self.log[: len(self.log) - turns])

    def with_help(self, seat: int, help: Help) -> "Game":
        players = (*self.players[:seat], replace(self.players[seat], help=help), *self.players[seat + 1 :])
        return replace(self, players=players)
