"""What the start screen remembers: the family, and how it likes to play."""

import contextlib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from kakerlak.errors import KakerlakError
from kakerlak.game.cards import DECK
from kakerlak.game.players import USUAL_CARDS, Help, Level, Player
from kakerlak.game.rules import Variant
from kakerlak.storage.files import Notify, Store

# A usual game is this many times as long as a short one.
SHORT_GAMES_IN_A_USUAL = 3


class Length(StrEnum):
    """How long a game is."""

    SHORT = "short"
    USUAL = "usual"
    FULL = "full"

    def cards(self, players: int) -> int:
        """The cards that each of so many players is dealt."""
        if self == Length.FULL:
            return len(DECK) // players
        usual = USUAL_CARDS.get(players, 1)
        return usual if self == Length.USUAL else round(usual / SHORT_GAMES_IN_A_USUAL)


class Animal(StrEnum):
    """What a player can look like on the screen."""

    CAT = "cat"
    BEAR = "bear"
    RABBIT = "rabbit"
    FROG = "frog"
    OWL = "owl"
    PIG = "pig"
    FOX = "fox"
    PANDA = "panda"
    MOUSE = "mouse"
    LION = "lion"

    @classmethod
    def first_free(cls, taken: Collection["Animal"]) -> "Animal":
        return next((animal for animal in cls if animal not in taken), cls.CAT)


@dataclass(frozen=True)
class Member:
    """Someone in the family, who is remembered whether she plays the next game or sits it out."""

    name: str = ""  # without one, she goes by her animal's
    age: int | None = None  # None for a grown-up
    help: Help = field(default_factory=Help)
    animal: Animal = Animal.CAT
    playing: bool = True

    @property
    def player(self) -> Player:
        return Player(self.name, self.age, self.help)


@dataclass(frozen=True)
class Settings:
    """The choices that last from one evening to the next."""

    language: str = "da"
    players: tuple[Member, ...] = ()
    length: Length = Length.USUAL
    variant: Variant = field(default_factory=Variant)
    computer: bool = False  # whether the cockroach plays, even where it is not needed
    level: Level = Level.MEDIUM  # the cockroach's
    room: str | None = None  # the last one used
    sound_checked: bool = False
    taught: bool = False
    keep_learning: bool | None = None  # whether what is learnt in play outlasts the evening; None until asked


_STORE = Store(".", Settings, version=2)


def load(notify: Notify) -> Settings:
    """Version 1 has no animals, so its players get those that it showed for their seats."""
    stored = _STORE.load("settings", notify) or Settings()
    family: list[Member] = []
    for member in stored.players:
        taken = [other.animal for other in family]
        family.append(replace(member, animal=Animal.first_free(taken)) if member.animal in taken else member)
    return replace(stored, players=tuple(family))


def remember(**changes: Any) -> None:  # noqa: ANN401
    """Settings are a convenience: where they cannot be saved, the game does without."""
    now = load(lambda _: None)
    changed = replace(now, **changes)
    if changed != now:
        with contextlib.suppress(KakerlakError):
            _STORE.save("settings", changed)
