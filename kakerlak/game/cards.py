"""The calls and the 128 cards."""

from enum import StrEnum


class Call(StrEnum):
    """What a player can answer a card with."""

    SVAMP = "svamp"
    PORRE = "porre"
    CHILI = "chili"
    GULEROD = "gulerod"
    SLURP = "slurp"
    MMM = "mmm"


VEGETABLES = (Call.SVAMP, Call.PORRE, Call.CHILI, Call.GULEROD)


class NoCall(StrEnum):
    FILLER = "filler"
    STAMMER = "stammer"
    OTHER = "other"


class Name(StrEnum):
    """Which of its names a vegetable was called by."""

    PLAIN = "plain"
    SECOND = "second"  # champignon, in the variant
    NEAR = "near"  # champignon outside the variant, peber, løg, or the word "slurp"


class Card(StrEnum):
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


DECK = tuple(card for card in Card for _ in range(4 if card.namnam else 28))
