"""The verdict on one showing of one card.

Doubt is not symmetric: a doubtful call that would be right is accepted, and only a sure one can be a fault.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from kakerlak.game.cards import VEGETABLES, Call, Name, NoCall
from kakerlak.game.game import Game, Reason, Right
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard

GRACE_SECONDS = 0.06  # sound takes this long to get from a mouth to the sample clock
TAIL_SECONDS = 0.25  # an earlier sound that runs further than this into the turn may have hidden the call
SECOND_VOICE_SECONDS = 0.9  # that a verdict against the player stays open, in case the sound was someone else's


class Doubt(StrEnum):
    UNCLEAR = "unclear"
    TWO_VOICES = "two-voices"
    NEAR_WORD = "near-word"
    OWN_VOICE = "own-voice"  # given by the referee, not the judge: it was speaking when the call may have come


@dataclass(frozen=True)
class Verdict:
    ruling: Ruling
    heard: Call | NoCall | None = None
    reason: Reason | None = None  # for a fault
    doubt: Doubt | None = None  # for unsure
    right: Right | None = None  # the event for the log


class Judge:
    def __init__(self, game: Game, shown_at: float) -> None:
        self.game = game
        self.shown_at = shown_at
        seconds = game.seconds
        self.deadline = shown_at + seconds + GRACE_SECONDS if seconds else float("inf")
        self._utterances: dict[float, Heard] = {}
        self._last_call_end = 0.0

    @property
    def sounds(self) -> tuple[Heard, ...]:
        """The latest report on each sound of this showing."""
        return tuple(self._utterances.values())

    def hear(self, heard: Heard) -> None:
        """A call belongs to the turn that it started in."""
        if heard.heard != NoCall.OTHER and heard.start <= self.deadline:
            self._last_call_end = heard.end
        if heard.start < self.shown_at:
            hid_the_call = heard.end > self.shown_at + TAIL_SECONDS
            heard = Heard(heard.start, heard.end, NoCall.OTHER, True, final=heard.final, call_like=hid_the_call)
        if heard.start <= self.deadline:
            self._utterances[heard.start] = self._gently(heard) if self.game.player.help.gentle else heard

    def verdict(self, heard_until: float) -> Verdict | None:
        """As things stand. Every sound that started before `heard_until` has had its final report."""
        out_of_time = heard_until > self.deadline
        sounds = list(self._utterances.values())
        calls = [sound for sound in sounds if self._counts(sound)]
        if calls:
            verdicts = [self._on(call) for call in calls]
            if any(verdict.heard != verdicts[0].heard for verdict in verdicts):
                return self._on_conflict(calls, verdicts)
            if verdicts[0].ruling != Ruling.UNSURE or calls[0].final:  # half a word is often unsure
                return verdicts[0]
        elif out_of_time and any(sound.call_like or sound.heard != NoCall.OTHER for sound in sounds):
            return self._on_nothing_clear(sounds)
        elif out_of_time:
            return Verdict(Ruling.FAULT, reason=Reason.HESITATION)
        return None

    def settled(self, heard_until: float) -> bool:
        """Whether there is a verdict that no longer needs to stay open."""
        verdict = self.verdict(heard_until)
        if verdict is None:
            return False
        wait = 0 if verdict.ruling == Ruling.RIGHT else SECOND_VOICE_SECONDS
        return heard_until >= self._last_call_end + wait

    @staticmethod
    def _gently(heard: Heard) -> Heard:
        """Only the finished word counts, and a near word is as good as the real one."""
        if heard.finished:
            return replace(heard, heard=heard.finished, sure=False)
        if heard.heard in (NoCall.FILLER, NoCall.STAMMER):
            return replace(heard, heard=NoCall.OTHER, call_like=True)
        return heard

    def _counts(self, sound: Heard) -> bool:
        """A doubtful slurp that nobody asked for is most likely a breath or a chair: the real call may yet come."""
        stray = sound.heard == Call.SLURP and not sound.sure and Call.SLURP not in self.game.accepted
        return sound.heard != NoCall.OTHER and not stray

    def _on_nothing_clear(self, sounds: list[Heard]) -> Verdict:
        """The time is up. A faint or half-drowned call gets the benefit of the doubt, now that no other can come."""
        for call in (call for sound in sounds for call in sound.also if call in self.game.accepted):
            return Verdict(Ruling.RIGHT, call, right=self.game.benefit_of_doubt(call))
        return Verdict(Ruling.UNSURE, NoCall.OTHER, doubt=Doubt.UNCLEAR)

    def _on_conflict(self, calls: list[Heard], verdicts: list[Verdict]) -> Verdict:
        """Two different calls are two voices, as far as anyone can tell. A mere murmur does not spoil a right one."""
        weighty = [v for call, v in zip(calls, verdicts, strict=True) if call.sure or v.ruling == Ruling.RIGHT]
        if len(weighty) == 1 and weighty[0].ruling == Ruling.RIGHT:
            return weighty[0]
        return Verdict(Ruling.UNSURE, verdicts[0].heard, doubt=Doubt.TWO_VOICES)

    def _on(self, sound: Heard) -> Verdict:
        game = self.game
        if sound.name == Name.NEAR and not game.player.help.gentle:
            return Verdict(Ruling.UNSURE, sound.heard, doubt=Doubt.NEAR_WORD)
        best = sound.heard if isinstance(sound.heard, Call) else None if sound.sure else sound.finished
        if best is None and not sound.sure and Call.MMM in sound.also:
            best = Call.MMM
        if best is not None and game.ruling(best, sound.name) == Ruling.RIGHT:
            also = tuple(call for call in sound.also if call in game.accepted and call in VEGETABLES)
            name = sound.name if sound.sure and sound.name != Name.NEAR else None
            return Verdict(Ruling.RIGHT, best, right=Right(best, also, name, round(sound.start - self.shown_at, 2)))
        if not sound.sure or sound.name == Name.NEAR:
            return Verdict(Ruling.UNSURE, sound.heard, doubt=Doubt.UNCLEAR)
        return Verdict(Ruling.FAULT, sound.heard, Reason.WRONG if best else Reason(sound.heard))
