"""Who plays, with what help, and how many cards they get."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

# The rulebook's game is for so many players.
FEWEST_PLAYERS = 2
MOST_PLAYERS = 6

# The rulebook gives a player this long to begin her call.
SECONDS = 3.0

# By number of players, the cards each that make a game last about ten minutes: see benchmarks/deals.py.
USUAL_CARDS = {2: 34, 3: 33, 4: 30, 5: 25, 6: 21}

# A player of this many years or more is a grown-up.
GROWN_UP_YEARS = 18

# Up to this many years, a player cannot be expected to read the screen.
YOUNG_YEARS = 8

# A player's voice, records and crowns are filed under her id, which outlasts a change of name.
PlayerId = str

# This is the cockroach's id in every language. No name's key has capitals.
COCKROACH_ID: PlayerId = "COCKROACH"


def name_key(name: str) -> str:
    """The same for a name however its letters are cased."""
    return unicodedata.normalize("NFC", name).casefold()


@dataclass(frozen=True)
class Help:
    """Help evens the game out for one player."""

    card_share: float = 1.0  # of the cards that the others start with
    most_taken: int | None = None  # cards after a fault; the rest leave the game
    seconds: float | None = SECONDS  # None: no clock
    hints: bool = False
    gentle: bool = False  # only the finished word counts, and a near word is as good as the real one

    @classmethod
    def for_age(cls, age: int | None) -> "Help":
        if age is None or age > 10:
            return cls()
        if age > 8:
            return cls(most_taken=10)
        if age > 6:
            return cls(card_share=0.9, most_taken=5, seconds=4, gentle=True)
        return cls(card_share=0.9, most_taken=3, seconds=6, hints=True, gentle=True)


class Level(StrEnum):
    """This says how well the cockroach plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Player:
    """A player is a person at the table, or the cockroach, whom the computer plays."""

    name: str
    age: int | None = None
    help: Help = Help()
    computer: bool = False
    level: Level = Level.MEDIUM  # matters only to the cockroach
    id: PlayerId = ""  # by default, as for a guest and in older files, the key of her name
    named: bool | None = None  # whether her name is said before her card; by default, at the calm pace

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or (COCKROACH_ID if self.computer else name_key(self.name)))

    @property
    def young(self) -> bool:
        return self.age is not None and self.age <= YOUNG_YEARS


def youngest(players: tuple[Player, ...]) -> int:
    """The seat that starts. Someone who has told no age is taken to be younger than a grown-up who has."""

    def rank(seat: int) -> tuple[bool, float]:
        player = players[seat]
        return player.computer, player.age or GROWN_UP_YEARS - 0.5

    return min(range(len(players)), key=rank)
