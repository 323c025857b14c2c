"""A game is its deal and a log of events. Everything else, undoing included, follows from those two."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal

from kakerlak.game.cards import DECK, VEGETABLES, Call, Card, Name, NoCall
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS, USUAL_CARDS, Help, Player, youngest
from kakerlak.game.rules import Expected, Pace, Round, Ruling, Table, Variant

Cards = tuple[Card, ...]

# A shrinking clock loses this share of the player's time for each card on the piles.
SHRINK_PER_CARD = 0.04

# It never falls below this share: 1.5 of the usual 3 seconds are just enough to see a card and begin a call.
SHORTEST_CLOCK_SHARE = 0.5


class Reason(StrEnum):
    """These are the kinds of fault."""

    WRONG = "wrong"
    FILLER = "filler"
    STAMMER = "stammer"
    HESITATION = "hesitation"


@dataclass(frozen=True)
class Right:
    """The player made a right call, and her card stays on the pile."""

    call: Call
    also: tuple[Call, ...] = ()  # what else it may have been; the next player is right under any of these
    name: Name | None = Name.PLAIN  # None where nobody knows
    seconds: float | None = None
    event: Literal["right"] = "right"
    cleared: bool = False  # it was judged a fault, and the table overruled that
    again: bool = False  # she had seen the card before this clock started
    unheard: bool = False  # it was a lie that nobody made out, so `call` is no likelier than any of `also`


@dataclass(frozen=True)
class Fault:
    """The player made a fault, and takes the piles."""

    reason: Reason
    heard: Call | NoCall | None
    taken: Cards  # in the order in which they go under the player's own
    event: Literal["fault"] = "fault"


@dataclass(frozen=True)
class Left:
    """A player left, and her cards are out of the game."""

    seat: int
    event: Literal["left"] = "left"


@dataclass(frozen=True)
class Finished:
    """The table stopped early: fewest cards wins."""

    event: Literal["finished"] = "finished"


@dataclass(frozen=True)
class NewRound:
    """The piles were cleared away with no fault, as only a lesson does."""

    event: Literal["new-round"] = "new-round"


Event = Right | Fault | Left | Finished | NewRound


@dataclass(frozen=True)
class Position:
    """A position holds the cards between two turns. A hand's first card is turned next; a pile's last is its top."""

    hands: tuple[Cards, ...]
    seat: int
    turn: int = 1
    piles: tuple[Cards, Cards] = ((), ())
    open_pile: int = 0
    aside: int = 0  # cards that are out of the game
    round: Round = field(default_factory=Round)
    last_seat: int | None = None
    gone: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @property
    def card(self) -> Card:
        return self.hands[self.seat][0]

    @property
    def table(self) -> Table:
        return self.round.table

    @property
    def seats(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.gone]

    @property
    def on_last_card(self) -> bool:
        return len(self.hands[self.seat]) == 1

    @property
    def at_stake(self) -> Cards:
        return (*self.piles[0], *self.piles[1], self.card)

    def _with_hand(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    @property
    def next_seat(self) -> int:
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
                return replace(rest, seat=rest.next_seat if seat == self.seat else self.seat, winners=winners)
            case NewRound():
                aside = self.aside + sum(map(len, self.piles))
                return Position(self.hands, self.seat, self.turn, aside=aside, gone=self.gone)
            case Finished():
                fewest = min(len(self.hands[seat]) for seat in self.seats)
                return replace(self, winners=tuple(seat for seat in self.seats if len(self.hands[seat]) == fewest))

    def _after_right(self, event: Right) -> "Position":
        card, rest = self.card, self.hands[self.seat][1:]
        first, second = self.piles
        return replace(
            self,
            hands=self._with_hand(self.seat, rest),
            seat=self.next_seat if rest else self.seat,
            turn=self.turn + 1,
            piles=(first, (*second, card)) if self.open_pile else ((*first, card), second),
            open_pile=1 - self.open_pile if card.namnam else self.open_pile,
            round=self.round.after(card, event.call, event.name, event.also, event.unheard),
            last_seat=self.seat,
            winners=() if rest else (self.seat,),
        )


@dataclass(frozen=True)
class Game:
    """A game is an immutable value: the players, the hands as they were dealt, and all that has happened since."""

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
    def seconds(self) -> float | None:
        """The time that the player has to begin her call, or None if she plays without a clock."""
        seconds = self.player.help.seconds
        if seconds is None or not self.variant.shrinking:
            return seconds
        on_piles = sum(map(len, self.position.piles))
        return seconds * max(SHORTEST_CLOCK_SHARE, 1 - SHRINK_PER_CARD * on_piles)

    @property
    def calm(self) -> bool:
        """Whether this turn goes at the calm pace, by the table's choice or because the player is young."""
        return self.variant.pace == Pace.CALM or self.player.young

    @property
    def names_the_player(self) -> bool:
        return self.calm if self.player.named is None else self.player.named

    @property
    def cards_taken(self) -> int:
        """The number of cards that a fault would cost the player."""
        return len(self.position.at_stake[: self.player.help.most_taken])

    @property
    def expected(self) -> Expected:
        """The right calls, going by the last call as it was best heard."""
        return self.position.round.expected(self.position.card, self.variant)

    @property
    def accepted(self) -> frozenset[Call]:
        """The calls that are right under any reading of the last call."""
        return self.position.round.accepted(self.position.card, self.variant)

    def ruling(self, call: Call, name: Name = Name.PLAIN) -> Ruling:
        """The ruling if the player clearly made this call, by this name. A near word is unsure."""
        return self.position.round.ruling(self.position.card, call, name, self.variant, self.player.help.gentle)

    def name_due(self, call: Call) -> Name | None:
        """The name that a vegetable must go by now, or None where either will do."""
        return self.position.round.name_due(call, self.variant)

    def then(self, event: Event) -> "Game":
        game = replace(self, log=(*self.log, event))
        vars(game)["_positions"] = [*self._positions, self.position.after(event)]  # spares a replay of the log
        return game

    def fault(self, reason: Reason, heard: Call | NoCall | None = None) -> Fault:
        """The event of the player taking the piles."""
        cards = self.position.at_stake
        shuffled = random.Random(f"{self.seed}/{self.position.turn}").sample(cards, len(cards))
        return Fault(reason, heard, tuple(shuffled[: self.cards_taken]))

    def benefit_of_doubt(self, heard: Call | NoCall | None = None) -> Right:
        """The event of a call that counts as right although it was not clearly heard to be.

        It logs the call that was heard, if that was a right one. Otherwise either this call or the one before it was
        misheard, and the next player is right under each reading.
        """
        readings = list(self.expected.calls)
        if isinstance(heard, Call) and heard in self.accepted:
            readings.insert(0, heard)
        elif isinstance(heard, Call) and heard in VEGETABLES and readings[0] in VEGETABLES:
            readings.append(heard)
        first, *others = dict.fromkeys(readings)
        return Right(first, tuple(others), name=None, unheard=len(self.expected.calls) > 1 and first != heard)

    @property
    def has_turns(self) -> bool:
        return any(isinstance(event, Right | Fault) for event in self.log)

    def times_cleared(self, seat: int) -> int:
        """How many of this player's faults the table has overruled."""
        return sum(
            before.seat == seat and isinstance(event, Right) and event.cleared for before, event in self.history()
        )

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

    def with_next_card(self, card: Card) -> "Game":
        """With this card in place of the one that is due. It is for a game in which nobody has taken any."""
        seat, rest = self.position.seat, self.position.hands[self.position.seat]
        hand = (*self.hands[seat][: -len(rest)], card, *rest[1:])
        return replace(self, hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))

    def with_help(self, seat: int, help: Help) -> "Game":
        players = (*self.players[:seat], replace(self.players[seat], help=help), *self.players[seat + 1 :])
        return replace(self, players=players)

    def with_gentle_referee(self) -> "Game":
        """For the player whose turn it is."""
        return self.with_help(self.position.seat, replace(self.player.help, gentle=True))
