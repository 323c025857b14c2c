"""A pupil's tries at a card after a miss, when she has been told its call."""

from kakerlak.game.cards import VEGETABLES, Call, Name, NoCall
from kakerlak.game.game import Game, Right
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard, Other
from kakerlak.referee.judge.judge import Doubt, Verdict
from kakerlak.referee.turn.showing import Showing

# A try ends after this many seconds without a call. Guessed.
TRY_SECONDS = 7.0

# What is longer than this and is not heard as the call is talk. Guessed.
LONGEST_CALL_SECONDS = 1.5


class SecondTry(Showing):
    """One try at a call that the referee has asked for. Another lie will do as well, if it is a right one."""

    def __init__(self, game: Game, shown_at: float, call: Call) -> None:
        super().__init__(game, shown_at)
        self.call, self._accepted = call, game.accepted
        self._sound: Heard | None = None

    @property
    def example(self) -> Heard | None:
        """The sound, unless it was plainly something other than the call."""
        sound, call = self._sound, self.call
        if sound is None or (sound.heard in VEGETABLES and sound.name != Name.PLAIN):
            return None
        if sound.heard == call:
            return sound
        if isinstance(sound.heard, Call):
            return sound if not sound.sure and {sound.heard, call} <= set(VEGETABLES) else None
        if sound.end - sound.start > LONGEST_CALL_SECONDS or sound.heard == NoCall.STAMMER:
            return None
        if sound.heard == NoCall.FILLER:
            return sound if call == Call.MMM and not sound.sure else None
        is_voice = sound.probabilities[Other.NOISE] + sound.probabilities[Call.SLURP] < 1 / 2
        return sound if is_voice != (call == Call.SLURP) else None

    def hear(self, heard: Heard) -> None:
        is_a_try = heard.start >= self.shown_at and heard.prominent
        if heard.final and is_a_try and not (self._sound and self._sound.heard == self.call):
            self._sound = heard
            if heard.sure and isinstance(heard.heard, Call) and heard.heard in self._accepted:
                self.call = heard.heard

    def verdict(self, heard_until: float, referee_spoke_at: float | None) -> Verdict | None:
        sound = self._sound
        if sound is None:
            return Verdict(Ruling.UNSURE, doubt=Doubt.UNCLEAR) if self.settled(heard_until) else None
        if sound.heard == self.call and self.example:
            return Verdict(Ruling.RIGHT, self.call, right=Right(self.call))
        return Verdict(Ruling.UNSURE, sound.heard, doubt=Doubt.UNCLEAR)

    def settled(self, heard_until: float) -> bool:
        return self._sound is not None or heard_until > self.shown_at + TRY_SECONDS
