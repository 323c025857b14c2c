"""Which calls are right for a card on a table, and why."""

from dataclasses import dataclass
from enum import StrEnum

from kakerlak.game.cards import VEGETABLES, Call, Card


class Ruling(StrEnum):
    RIGHT = "right"
    FAULT = "fault"
    UNSURE = "unsure"


class Why(StrEnum):
    TRUTH = "truth"
    NAMNAM = "namnam"
    TABOO = "taboo"
    SAME_AS_PILE = "same-as-pile"
    JUST_SAID = "just-said"


@dataclass(frozen=True)
class Expected:
    calls: tuple[Call, ...]
    why: Why


@dataclass(frozen=True)
class Table:
    """All that the right call depends on. A round starts from `Table()`."""

    open_top: Card | None = None
    closed_top: Card | None = None
    just_said: Call | None = None  # a vegetable; after a noise there is none
    next_noise: Call = Call.SLURP

    @property
    def taboos(self) -> set[Call]:
        return {top.vegetable for top in (self.open_top, self.closed_top) if top and top.namnam}

    def expects(self, card: Card, *, strict: bool = False) -> Expected:
        """The right calls for a card that is about to land. Under `strict` a lie may repeat neither pile nor word."""
        if card.namnam or card.vegetable in self.taboos:
            return Expected((self.next_noise,), Why.NAMNAM if card.namnam else Why.TABOO)
        on_pile = self.open_top.vegetable if self.open_top else None
        if card.vegetable not in (on_pile, self.just_said):
            return Expected((card.vegetable,), Why.TRUTH)
        banned = {card.vegetable, *self.taboos, *((on_pile, self.just_said) if strict else ())}
        lies = tuple(vegetable for vegetable in VEGETABLES if vegetable not in banned)
        return Expected(lies, Why.SAME_AS_PILE if card.vegetable == on_pile else Why.JUST_SAID)

    def after(self, card: Card, call: Call) -> "Table":
        """The table once the card has landed with a right call."""
        open_top, closed_top = (self.closed_top, card) if card.namnam else (card, self.closed_top)
        if call in VEGETABLES:
            return Table(open_top, closed_top, call, self.next_noise)
        return Table(open_top, closed_top, None, Call.MMM if call == Call.SLURP else Call.SLURP)


@dataclass(frozen=True)
class Variant:
    strict: bool = False
    insatiable: bool = False  # "for de umættelige": each vegetable has a second name

    @property
    def names_alternate(self) -> bool:
        return self.strict and self.insatiable
