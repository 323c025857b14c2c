"""Who plays, with what help, and how many cards they get."""

from dataclasses import dataclass

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
SECONDS = 3.0

# By number of players, the cards each that make a game last about ten minutes: see benchmarks/deals.py.
USUAL_CARDS = {2: 34, 3: 33, 4: 30, 5: 25, 6: 21}


@dataclass(frozen=True)
class Help:
    """What evens the game out for one player."""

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


@dataclass(frozen=True)
class Player:
    name: str
    age: int | None = None
    help: Help = Help()
    computer: bool = False


def youngest(players: tuple[Player, ...]) -> int:
    """The seat that starts: the first one, where nobody has told their age."""
    return min(range(len(players)), key=lambda seat: players[seat].age or 1000)
