"""The calls and the 128 cards."""

from enum import StrEnum


class Call(StrEnum):
    """A player answers a card with one of these."""

    SVAMP = "svamp"
    PORRE = "porre"
    CHILI = "chili"
    GULEROD = "gulerod"
    SLURP = "slurp"
    MMM = "mmm"


VEGETABLES = (Call.SVAMP, Call.PORRE, Call.CHILI, Call.GULEROD)


class NoCall(StrEnum):
    """These are the sounds that are no call."""

    FILLER = "filler"
    STAMMER = "stammer"
    OTHER = "other"


class Answer(StrEnum):
    """The table says one of the first three while the game waits or asks, and the others at any time."""

    YES = "yes"
    NO = "no"
    GO_ON = "go-on"
    STOP = "stop"
    PAUSE = "pause"


class Name(StrEnum):
    """This says which of its names a vegetable was called by."""

    PLAIN = "plain"
    SECOND = "second"  # champignon, in the variant
    NEAR = "near"  # champignon outside the variant, peber, løg, or the word "slurp"


class Card(StrEnum):
    """A card shows a vegetable. On a namnam card, a cockroach is eating it."""

    SVAMP = "svamp"
    PORRE = "porre"
    CHILI = "chili"
    GULEROD = "gulerod"
    NAMNAM_SVAMP = "namnam-svamp"
    NAMNAM_PORRE = "namnam-porre"
    NAMNAM_CHILI = "namnam-chili"
    NAMNAM_GULEROD = "namnam-gulerod"

    @property
    def namnam(self) -> bool:
        return self.startswith("namnam-")

    @property
    def vegetable(self) -> Call:
        return Call(self.removeprefix("namnam-"))


# The deck has so many cards of each vegetable.
PLAIN_CARDS = 28
NAMNAM_CARDS = 4

DECK = tuple(card for card in Card for _ in range(NAMNAM_CARDS if card.namnam else PLAIN_CARDS))
