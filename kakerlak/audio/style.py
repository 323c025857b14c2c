"""How the family wants the referee to sound."""

from dataclasses import dataclass
from enum import StrEnum

# The volume is a percentage of the loudest that does not clip.
FULL_VOLUME = 100


class Speed(StrEnum):
    """How quickly the referee speaks."""

    SLOW = "slow"
    USUAL = "usual"
    QUICK = "quick"


class Voice(StrEnum):
    """The usual voice is the best that the computer has. The others are variants of the built-in one."""

    USUAL = "usual"
    HIGH = "high"
    DEEP = "deep"


@dataclass(frozen=True)
class Style:
    """The volume is that of all the game's sounds. The speed and the voice are those of its speech."""

    volume: int = FULL_VOLUME
    speed: Speed = Speed.USUAL
    voice: Voice = Voice.USUAL

    def __post_init__(self) -> None:
        """The store takes a ValueError to mean that the file is damaged."""
        if not 0 < self.volume <= FULL_VOLUME:
            raise ValueError("not a volume")
