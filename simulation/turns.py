"""What can happen in a turn at a simulated table, and how often it does."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from kakerlak.game.cards import Call
from kakerlak.game.game import Game
from kakerlak.hearing.shapes import Shape
from simulation.manners import Manner
from simulation.rooms import Acoustics


class Mistake(StrEnum):
    """A kind of fault that a player makes."""

    WRONG_WORD = "a wrong word"
    WRONG_NOISE = "the wrong noise"
    CORRECTED = "a slip, corrected"
    FILLER = "a filler"
    FILLER_FIRST = "a filler, then the call"
    STAMMER = "a stammer"
    SILENCE = "silence"
    OUTBURST = "a cough or a laugh"
    SENTENCE = "a sentence"


class Company(StrEnum):
    """What else is heard during a turn."""

    ALONE = "alone"
    TALK = "with talk"
    NOISE = "with a noise"
    HECKLER = "with a heckler"
    DIN = "under a loud noise"
    WORDS_ROUND = "with words round it"
    TWICE = "said twice"
    REMARK = "after a remark"  # a word that is not in the game, a filler or a noise, as loud as a call
    BREATH = "with a breath"


# All these weights are guessed. The first are the faults of a real table, and the second dwell on the rarer ones.
MISTAKES = dict(zip(Mistake, (5, 2, 1, 1, 2, 1.4, 1, 1, 0.5), strict=True))
FUMBLES = dict(zip(Mistake, (2, 1, 1.5, 4, 5, 6.5, 0.2, 2, 1.5), strict=True))
USUAL_COMPANY = {Company.ALONE: 75, Company.TALK: 10, Company.NOISE: 10, Company.HECKLER: 5}
ANY_COMPANY = dict(zip(Company, (40, 11, 9, 8, 7, 6, 3, 11, 5), strict=True))
CHILDS_MANNERS = dict(zip(Manner, (14, 0, 2, 2, 0.4, 1.2), strict=True))
ANY_MANNERS = dict(zip(Manner, (12, 2.5, 2.2, 1.8, 0.6, 1.4), strict=True))


@dataclass(frozen=True)
class Setting:
    """How a table behaves and sounds. Levels are in dB from a usual call."""

    acoustics: Acoustics = field(default_factory=Acoustics)
    faults: float = 0.3  # their share, which is high so that there are enough to count
    mistakes: Mapping[Mistake, float] = field(default_factory=MISTAKES.copy)
    company: Mapping[Company, float] = field(default_factory=USUAL_COMPANY.copy)
    company_db: tuple[float, float] = (-8, -8)
    television_db: float | None = None
    suppression: bool = False  # The system takes slurps and hums for noise, and so softens or swallows them.


@dataclass(frozen=True)
class Made:
    """One sound that was made at the table. Times are seconds. A false start has the shape of a stammer."""

    shape: Shape
    start: float
    end: float
    db: float
    player: str | None = None
    call: Call | None = None
    phones: str = ""
    speaker: str = ""
    recording: tuple[str, int] = ("", 0)  # It is the same for two sounds that were made from one clip.
    fumble: tuple[Shape, float] | None = None  # what the attempt began with, and when
    amid_words: bool = False
    is_odd: bool = False  # It is the player's own word for the call, which no grammar has.

    def earlier_by(self, seconds: float) -> "Made":
        fumble = self.fumble and (self.fumble[0], self.fumble[1] - seconds)
        return replace(self, start=self.start - seconds, end=self.end - seconds, fumble=fumble)


@dataclass(frozen=True)
class Turn:
    """One showing of a card, and what the table did about it."""

    game: Game
    shown_at: float
    mistake: Mistake | None
    company: Company
    manner: Manner
    last: Made | None  # the player's call or filler
    ends: float  # when that ends, or else the clock runs out
