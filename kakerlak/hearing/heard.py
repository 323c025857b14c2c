"""What hearing reports to the judge."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from kakerlak.audio.sound import Sound
from kakerlak.game.cards import VEGETABLES, Answer, Call, Name, NoCall
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.take import Take

# A sound is sure where what it was heard as is at least this probable. Guessed.
SURE = 0.9
# A voice that is this much less likely from the player than from another is surely not hers. Guessed.
ANOTHER_VOICE = 0.01
# A sound is prominent if it is this probably an attempt, or could this well have drowned one. Guessed.
PROMINENT = 0.3
# Two sounds whose word embeddings are this near are the same word. Measured.
SAME_WORD = 0.65
# A word may fall silent for this long at a stop consonant or a stød. Guessed.
CLOSURE_SECONDS = 0.07


class Other(StrEnum):
    """The sounds that are no attempt at a call."""

    TALK = "talk"
    NOISE = "noise"


Kind = Call | NoCall | Other
ATTEMPTS: tuple[Call | NoCall, ...] = (*Call, NoCall.FILLER, NoCall.STAMMER)
KINDS: tuple[Kind, ...] = (*ATTEMPTS, *Other)
# Each kind is this common among the sounds that the weighing is fitted on, and so many calls there begin badly for each
# that does not. Dividing by these tells how well a sound fits, however often that is done at a real table. Measured.
COMMONNESS: Mapping[Kind, float] = {
    Call.SVAMP: 0.135, Call.PORRE: 0.135, Call.CHILI: 0.135, Call.GULEROD: 0.135, Call.SLURP: 0.08, Call.MMM: 0.05,
    NoCall.FILLER: 0.05, Other.TALK: 0.12, Other.NOISE: 0.16,
}  # fmt: skip
BAD_START_ODDS = 0.05
ONLY_TALK: Mapping[Kind, float] = dict.fromkeys(KINDS, 0.0) | {Other.TALK: 1.0}
ANY_CALL = dict.fromkeys(Call, 1 / len(Call))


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
    filler_first: float = 0  # the part of the probability of a filler in which a call follows it
    amid_talk: bool = False  # Its likeliest call has other words round it.
    own_voice: float = 1  # how many times likelier the sound is from the player than from another at the table
    no_call: float = 1  # how many times likelier it is as her own talk or noise, in place of a call, than as any other
    masking: float = 0  # the probability that another call lies under it
    hidden_shares: Mapping[Call, float] = field(default_factory=ANY_CALL.copy)  # which call that is, if one does
    voiced_share: float = 1  # of its length
    familiar: frozenset[Call] = frozenset(Call)  # the calls of which anyone's takes are known
    answer: Answer | None = None  # only while the referee waits for one
    faint: bool = False  # It is so soft that it may come from another room.
    take: Take | None = field(default=None, compare=False, repr=False)
    sound: Sound | None = field(default=None, compare=False, repr=False)  # with a lead and a tail
    evidence: Evidence | None = field(default=None, compare=False, repr=False)  # Only hearing reads it.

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
        return self.probability >= SURE and not (self.faint or (self.heard in VEGETABLES and self.name == Name.NEAR))

    @property
    def prominent(self) -> bool:
        return max(self.attempt, self.masking) >= PROMINENT

    @property
    def whispering(self) -> float:
        """The probability that it was talk with no voice in it, of which hearing makes out little."""
        return self.probabilities[Other.TALK] * (1 - self.voiced_share)

    @property
    def by_another(self) -> bool:
        return self.own_voice < ANOTHER_VOICE

    def hides(self, call: Call) -> float:
        """The probability that this call lies under it."""
        return self.masking * self.hidden_shares[call]

    def hiding(self, hidden: Mapping[Call, float]) -> "Heard":
        """The same sound, under which each call lies with at least this probability."""
        found = {call: max(self.hides(call), hidden.get(call, 0)) for call in Call}
        masking = min(1, sum(found.values()))
        shares = {call: each / masking for call, each in found.items()} if masking else ANY_CALL
        return replace(self, masking=masking, hidden_shares=shares)

    def overlaps(self, other: "Heard") -> bool:
        """Whether the two are reports of one sound. They need share less of the shorter if they are heard alike, and
        as the same call they need only touch."""
        shared = min(self.end, other.end) - max(self.start, other.start)
        shorter = min(self.end - self.start, other.end - other.start)
        if self.heard != other.heard:
            return shared > shorter / 2
        return shared > (-CLOSURE_SECONDS if isinstance(self.heard, Call) else shorter / 5)

    def repeats(self, other: "Heard") -> bool:
        """Whether the two sound like the same word."""
        if not (self.evidence and other.evidence):
            return False
        return bool(self.evidence.embedding.word @ other.evidence.embedding.word > SAME_WORD)


def as_the_players(heard: Heard) -> Heard:
    """The sound as it counts on the player's turn, where a call in another's voice is only talk."""
    return replace(heard, probabilities=ONLY_TALK) if heard.by_another else heard
