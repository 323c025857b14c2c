"""One showing of one card, from the start of the clock to a settled verdict."""

import random
from dataclasses import dataclass, replace

from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.game.game import Game, Reason, Right
from kakerlak.game.hints import hint_delay
from kakerlak.game.players import SECONDS, Level
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.referee.judge.judge import Doubt, Judge, Verdict

# A sound that is first heard within this many seconds of the referee's own voice may have lost its beginning to it.
# Guessed.
CUT_OFF_SECONDS = 0.15

# A clock that goes on after a pause has at least this long left, which is just enough to look up and begin a call.
LEAST_SECONDS_LEFT = 1.5


def _with_time_used(game: Game, used: float) -> Game:
    help, seconds = game.player.help, game.seconds
    if not (used and seconds and help.seconds):
        return game
    share_left = min(1, max(seconds - used, LEAST_SECONDS_LEFT) / seconds)
    return game.with_help(game.position.seat, replace(help, seconds=help.seconds * share_left))


class Showing:
    """A showing gives the judge's verdict, but no fault where the referee may have spoken over the call."""

    def __init__(self, game: Game, shown_at: float, used: float | None = None) -> None:
        """For a card that the player has seen before, `used` is how much of her time is gone."""
        self.shown_at, self._used = shown_at, used
        game = _with_time_used(game, used or 0)
        self._seconds, self._hint_delay = game.seconds, hint_delay(game)
        self._judge = Judge(game, shown_at)

    @property
    def sounds(self) -> tuple[Heard, ...]:
        return self._judge.sounds

    def seconds_left(self, now: float) -> float | None:
        return None if self._seconds is None else max(0, self.shown_at + self._seconds - now)

    def used(self, now: float) -> float:
        return (self._used or 0) + now - self.shown_at

    def hint_due(self, now: float) -> bool:
        return self._hint_delay is not None and now >= self.shown_at + self._hint_delay

    def hear(self, heard: Heard) -> None:
        self._judge.hear(heard)

    def has_call_in(self, heard: Heard) -> bool:
        """Whether an earlier report has taken a part of this sound for a call."""
        return any(sound.heard != NoCall.OTHER and sound.overlaps(heard) for sound in self.sounds)

    def forget(self, heard: Heard) -> None:
        """This sound has turned out to be a word to the referee, so no earlier report of it counts."""
        others = [sound for sound in self.sounds if not sound.overlaps(heard)]
        self._judge = Judge(self._judge.game, self.shown_at)
        for sound in others:
            self._judge.hear(sound)

    def verdict(self, heard_until: float, referee_spoke_at: float | None) -> Verdict | None:
        """`referee_spoke_at` is when the referee was last heard, if that was while this card was up."""
        verdict = self._judge.verdict(heard_until)
        if verdict and verdict.right and self._used is not None:
            return replace(verdict, right=replace(verdict.right, again=True))
        if verdict is None or verdict.ruling != Ruling.FAULT or referee_spoke_at is None:
            return verdict
        cut_off = any(sound.start < referee_spoke_at + CUT_OFF_SECONDS for sound in self.sounds)
        if cut_off or verdict.reason == Reason.HESITATION:
            return Verdict(Ruling.UNSURE, verdict.heard, doubt=Doubt.REFEREE_SPOKE)
        return verdict

    def settled(self, heard_until: float) -> bool:
        return self._judge.settled(heard_until)


@dataclass(frozen=True)
class Skill:
    """This is how often the cockroach makes a fault, and how long it thinks on a clock of the usual length."""

    fault_share: float
    least_seconds: float
    most_seconds: float


# The middle level makes about as many faults as a grown-up, and the easy one as many as a young child. Guessed.
SKILLS = {
    Level.EASY: Skill(0.25, 1.4, 2.5),
    Level.MEDIUM: Skill(0.12, 0.9, 1.9),
    Level.HARD: Skill(0.03, 0.5, 1.0),
}


class CockroachShowing(Showing):
    """The cockroach's call follows from the game's seed, and no sound at the table changes it."""

    def __init__(self, game: Game, shown_at: float, number: int) -> None:
        super().__init__(game, shown_at)
        skill, rng = SKILLS[game.player.level], random.Random(f"{game.seed}/{number}")
        self._thinks = rng.uniform(skill.least_seconds, skill.most_seconds) * (game.seconds or SECONDS) / SECONDS
        wrong = [call for call in VEGETABLES if call not in game.accepted]
        slips = bool(wrong) and rng.random() < skill.fault_share
        self.call: Call = rng.choice(wrong if slips else game.expected.calls)
        if slips:
            self._verdict = Verdict(Ruling.FAULT, self.call, Reason.WRONG)
        else:
            right = Right(self.call, name=None, seconds=round(self._thinks, 2))
            self._verdict = Verdict(Ruling.RIGHT, self.call, right=right)

    def verdict_at(self, now: float) -> Verdict | None:
        return self._verdict if now >= self.shown_at + self._thinks else None
