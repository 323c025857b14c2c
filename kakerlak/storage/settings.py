"""What the start screen remembers."""

import contextlib
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from kakerlak.errors import KakerlakError
from kakerlak.game.cards import DECK
from kakerlak.game.players import USUAL_CARDS, Player
from kakerlak.game.rules import Variant
from kakerlak.storage.files import Notify, Store


class Length(StrEnum):
    SHORT = "short"
    USUAL = "usual"
    FULL = "full"

    def cards(self, players: int) -> int:
        """For each player."""
        usual = USUAL_CARDS.get(players, 1)
        return {Length.SHORT: (usual + 1) // 3, Length.USUAL: usual, Length.FULL: len(DECK) // players}[self]


@dataclass(frozen=True)
class Settings:
    language: str = "da"
    players: tuple[Player, ...] = ()
    length: Length = Length.USUAL
    variant: Variant = Variant()  # noqa: RUF009 (it is frozen)
    room: str | None = None  # the last one used
    sound_checked: bool = False
    taught: bool = False
    keep_learning: bool | None = None  # whether what is learnt in play outlasts the evening; None until asked


_SHELF = Store(".", Settings, version=1)


def load(notify: Notify) -> Settings:
    return _SHELF.load("settings", notify) or Settings()


def remember(**changes: Any) -> None:  # noqa: ANN401
    """Settings are a convenience: where they cannot be saved, the game does without."""
    now = load(lambda _: None)
    if (changed := replace(now, **changes)) != now:
        with contextlib.suppress(KakerlakError):
            _SHELF.save("settings", changed)
