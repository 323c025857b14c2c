"""What hearing reports to the judge."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from kakerlak.game.cards import VEGETABLES, Answer, Call, Name, NoCall
from kakerlak.hearing.evidence import Evidence

# A sound is sure where what it was heard as is at least this probable.
SURE = 0.9
# Any word may also have been talk, and so even a clear one is seldom as probable as that.
SURE_WORD = 0.75
# A voice that is this much less likely from the player than from another is surely not hers.
ANOTHER_VOICE = 0.01


class Other(StrEnum):
    """The sounds that are no attempt at a call."""

    TALK = "talk"
    NOISE = "noise"


Kind = Call | NoCall | Other
ATTEMPTS: tuple[Call | NoCall, ...] = (*Call, NoCall.FILLER, NoCall.STAMMER)
KINDS: tuple[Kind, ...] = (*ATTEMPTS, *Other)
ONLY_TALK: Mapping[Kind, float] = dict.fromkeys(KINDS, 0.0) | {Other.TALK: 1.0}


@dataclass(frozen=True)
class Heard:
    """One sound. Until it is `final`, a later report that overlaps it takes its place. Times are seconds."""

    start: float
    end: float
    probabilities: Mapping[Kind, float]  # of each of `KINDS`; they add up to 1
    decided_at: float = 0
    final: bool = True
    name: Name = Name.PLAIN  # of the likeliest word
    finished: Call | None = None  # the call that it ended in, if it was a stammer or began with a filler
    own_voice: float = 1  # how many times likelier the sound is from the player than from another at the table
    masking: float = 0  # from 0 to 1: how well it could have drowned a call
    familiar: frozenset[Call] = frozenset(Call)  # the calls of which takes in the player's voice are known
    answer: Answer | None = None  # only while the referee waits for one
    evidence: Evidence | None = field(default=None, compare=False, repr=False)

    @property
    def attempt(self) -> float:
        """The probability that it was a call, a filler or a stammer."""
        return 1 - sum(self.probabilities[kind] for kind in Other)

    @cached_property
    def heard(self) -> Call | NoCall:
        """The likeliest kind, with talk and noise as one."""
        likeliest = max(ATTEMPTS, key=self.probabilities.__getitem__)
        return likeliest if self.probabilities[likeliest] >= 1 - self.attempt else NoCall.OTHER

    @property
    def probability(self) -> float:
        """The probability that it was what it was heard as."""
        return 1 - self.attempt if self.heard == NoCall.OTHER else self.probabilities[self.heard]

    @property
    def sure(self) -> bool:
        if self.heard in VEGETABLES:
            return self.probability >= SURE_WORD and self.name != Name.NEAR
        return self.probability >= SURE

    @property
    def by_another(self) -> bool:
        return self.own_voice < ANOTHER_VOICE

    def overlaps(self, other: "Heard") -> bool:
        return self.start < other.end and other.start < self.end


def as_the_players(heard: Heard) -> Heard:
    """The sound as it counts on the player's turn, where a call in another's voice is only talk."""
    return replace(heard, probabilities=ONLY_TALK) if heard.by_another else heard
