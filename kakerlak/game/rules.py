"""Which calls are right for a card on a table, and why. Every rule about calls is derived here."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from kakerlak.game.cards import VEGETABLES, Call, Card, Name


class Ruling(StrEnum):
    """A call is right or a fault, or else the referee asks for it again."""

    RIGHT = "right"
    FAULT = "fault"
    UNSURE = "unsure"


class Why(StrEnum):
    """This names the rule that decides a card's call."""

    TRUTH = "truth"
    NAMNAM = "namnam"
    TABOO = "taboo"
    SAME_AS_PILE = "same-as-pile"
    JUST_SAID = "just-said"


class Pace(StrEnum):
    """At the calm pace the referee says each name and explains each fault aloud. At the quick pace the screen does."""

    QUICK = "quick"
    CALM = "calm"


@dataclass(frozen=True)
class Variant:
    """These are the table's choices of rules and tempo, which hold for a whole game."""

    strict: bool = False
    insatiable: bool = False  # "for de umættelige": each vegetable has a second name
    shrinking: bool = False  # the clock shortens as the piles grow
    pace: Pace = Pace.QUICK

    @property
    def names_alternate(self) -> bool:
        return self.strict and self.insatiable


@dataclass(frozen=True)
class Expected:
    """These are the right calls for a card, and the rule that makes them so."""

    calls: tuple[Call, ...]
    why: Why


@dataclass(frozen=True)
class Table:
    """A table holds all that the right call depends on. A round starts from `Table()`."""

    open_top: Card | None = None
    closed_top: Card | None = None
    just_said: Call | None = None  # a vegetable; after a noise there is none
    next_noise: Call = Call.SLURP

    @property
    def taboos(self) -> set[Call]:
        return {top.vegetable for top in (self.open_top, self.closed_top) if top and top.namnam}

    def ban(self, vegetable: Call) -> Why | None:
        """The rule, if there is one, under which a card of this vegetable may not be called by its name."""
        if vegetable in self.taboos:
            return Why.TABOO
        if self.open_top and vegetable == self.open_top.vegetable:
            return Why.SAME_AS_PILE
        if vegetable == self.just_said:
            return Why.JUST_SAID
        return None

    def expects(self, card: Card, *, strict: bool = False) -> Expected:
        """The right calls for a card that is about to land. Under `strict` a lie may repeat neither pile nor word."""
        why = Why.NAMNAM if card.namnam else self.ban(card.vegetable)
        if why is None:
            return Expected((card.vegetable,), Why.TRUTH)
        if why in (Why.NAMNAM, Why.TABOO):
            return Expected((self.next_noise,), why)
        banned = set(filter(self.ban, VEGETABLES)) if strict else {card.vegetable, *self.taboos}
        return Expected(tuple(vegetable for vegetable in VEGETABLES if vegetable not in banned), why)

    def after(self, card: Card, call: Call) -> "Table":
        """The table once the card has landed with a right call."""
        open_top, closed_top = (self.closed_top, card) if card.namnam else (card, self.closed_top)
        if call in VEGETABLES:
            return Table(open_top, closed_top, call, self.next_noise)
        return Table(open_top, closed_top, None, Call.MMM if call == Call.SLURP else Call.SLURP)


@dataclass(frozen=True)
class Round:
    """A round lasts from one fault to the next. It adds to the table what is known of the words that were said."""

    table: Table = field(default_factory=Table)
    maybe_said: tuple[Call, ...] = ()  # what else the last call may have been
    names: dict[Call, Name | None] = field(default_factory=dict)  # each vegetable's last name; None if unknown

    def expected(self, card: Card, variant: Variant) -> Expected:
        """The right calls, going by the last call as it was best heard."""
        return self.table.expects(card, strict=variant.strict)

    def accepted(self, card: Card, variant: Variant) -> frozenset[Call]:
        """The calls that are right under any reading of the last call."""
        tables = [self.table, *(replace(self.table, just_said=call) for call in self.maybe_said)]
        return frozenset(call for table in tables for call in table.expects(card, strict=variant.strict).calls)

    def name_due(self, call: Call, variant: Variant) -> Name | None:
        """The name that a vegetable must go by now, or None where either will do."""
        last = self.names.get(call)
        if not variant.names_alternate or call not in VEGETABLES or last is None:
            return None
        return Name.SECOND if last == Name.PLAIN else Name.PLAIN

    def ruling(self, card: Card, call: Call, name: Name, variant: Variant, gentle: bool = False) -> Ruling:
        """The ruling on a call that was clearly made. A near word is never a fault, and right only if gentle."""
        accepted = call in self.accepted(card, variant)
        if name == Name.NEAR:
            return Ruling.RIGHT if gentle and accepted else Ruling.UNSURE
        return Ruling.RIGHT if accepted and self.name_due(call, variant) in (None, name) else Ruling.FAULT

    def after(
        self, card: Card, call: Call, name: Name | None, also: tuple[Call, ...] = (), unheard: bool = False
    ) -> "Round":
        """The round once the card has landed with a right call, which may instead have been any of `also`.

        After an `unheard` lie no word counts as just said, though each of them may have been.
        """
        said = dict.fromkeys((call, *also)) if also else {call: name}
        table = self.table.after(card, call)
        if unheard:
            return Round(replace(table, just_said=None), (call, *also), self.names | said)
        return Round(table, also, self.names | said)
