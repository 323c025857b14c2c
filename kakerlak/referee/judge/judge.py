"""The verdict on one showing of one card: the one that is expected to cost the family least."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from kakerlak.game.cards import VEGETABLES, Call, Name, NoCall
from kakerlak.game.game import Game, Reason, Right
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import ANY_CALL, ONLY_TALK, Heard, Other
from kakerlak.referee.judge.explanations import Deed, Explanation, explain, is_heard_under

# What each kind of wrong verdict costs the family, counted in re-asks. Chosen on the paired benchmark.
WRONGFUL_FAULT_COST = 5.0
LET_OFF_COST = 4.0
RE_ASK_COST = 1.0

# Sound takes this long to get from a mouth to the sample clock. Measured.
GRACE_SECONDS = 0.06
# No answer to a card is over this soon. What is, is the card's own sound or the end of the turn before. Guessed.
EARLIEST_END_SECONDS = 0.35
# A verdict that the player's real call may still overturn stays open this long after the sound that it rests on.
# Guessed.
HECKLER_WINDOW_SECONDS = 0.9
# A verdict stays open for longer if the player's call is this probably still to come. Guessed.
STILL_TO_COME = 0.2
PATIENCE_SECONDS = 1.6
# A right call that hearing finds less probable than this stays open for the heckler window too. Guessed.
SETTLED_PROBABILITY = 0.5
# A call that hearing finds less probable than this is not accepted, since any word gets nearly as much. Measured.
FAINTEST_CALL = 0.08
# A lie may also have been any other right word that is at least this probable. Guessed.
ALSO_PROBABILITY = 0.03


class Doubt(StrEnum):
    """Why the referee is unsure."""

    UNCLEAR = "unclear"
    TWO_VOICES = "two-voices"
    NEAR_WORD = "near-word"
    REFEREE_SPOKE = "own-voice"  # given by the referee, not the judge: it was speaking when the call may have come


@dataclass(frozen=True)
class Verdict:
    """A ruling, with what it rests on."""

    ruling: Ruling
    heard: Call | NoCall | None = None
    reason: Reason | None = None  # for a fault
    doubt: Doubt | None = None  # for unsure
    right: Right | None = None  # the event for the log


def _probability(explanations: Sequence[Explanation], *deeds: Deed) -> float:
    return sum(each.weight for each in explanations if each.deed in deeds)


def _likeliest(explanations: Sequence[Explanation], *deeds: Deed) -> Explanation:
    return max((each for each in explanations if each.deed in deeds), key=lambda each: each.weight)


def _was_heard(right: Explanation) -> bool:
    sound, call = right.sound, right.kind
    assert sound
    assert isinstance(call, Call)
    return sound.probabilities[call] >= FAINTEST_CALL or is_heard_under(sound, call)


def expected_costs(explanations: Sequence[Explanation]) -> dict[Ruling, float]:
    """A call that nobody heard is no ground for either verdict, and neither is a near word."""
    total = 1 - _probability(explanations, Deed.NOT_YET)
    right = _probability(explanations, Deed.RIGHT) / total
    fault = _probability(explanations, Deed.MISTAKE, Deed.CORRECTED, Deed.SILENT) / total
    return {
        Ruling.RIGHT: LET_OFF_COST * (1 - right),
        Ruling.FAULT: WRONGFUL_FAULT_COST * (1 - fault),
        Ruling.UNSURE: RE_ASK_COST,
    }


class Judge:
    """Collects the sounds of one showing, and weighs them anew whenever one is added or the time runs out."""

    def __init__(self, game: Game, shown_at: float) -> None:
        self.game = game
        self.shown_at = shown_at
        self.deadline = shown_at + game.seconds + GRACE_SECONDS if game.seconds else math.inf
        self.sounds: tuple[Heard, ...] = ()  # the latest report on each sound
        self._decisions: dict[bool, tuple[Verdict | None, float]] = {}

    def hear(self, heard: Heard) -> None:
        """A call belongs to the turn that it started in. An earlier sound that runs on can only have drowned it."""
        if heard.start > self.deadline or heard.end < self.shown_at + EARLIEST_END_SECONDS:
            return
        if heard.start < self.shown_at:
            masking = max(heard.masking, heard.attempt)
            heard = replace(
                heard, probabilities=ONLY_TALK, filler_first=0, no_call=0, masking=masking, hidden_shares=ANY_CALL
            )
        elif self.game.player.help.gentle:
            heard = _gently(heard)
        self.sounds = (
            *(sound for sound in self.sounds if (sound.final and not heard.finished) or not sound.overlaps(heard)),
            heard,
        )
        self._decisions = {}

    def verdict(self, heard_until: float) -> Verdict | None:
        """As things stand. Every sound that started before `heard_until` has had its final report."""
        return self._decision(heard_until)[0]

    def settled(self, heard_until: float) -> bool:
        """Whether there is a verdict that no longer needs to stay open."""
        verdict, open_until = self._decision(heard_until)
        return verdict is not None and heard_until >= open_until

    def _decision(self, heard_until: float) -> tuple[Verdict | None, float]:
        out_of_time = heard_until > self.deadline
        if out_of_time not in self._decisions:
            self._decisions[out_of_time] = self._decide(out_of_time)
        return self._decisions[out_of_time]

    def _decide(self, out_of_time: bool) -> tuple[Verdict | None, float]:
        """The verdict, if it is time for one, and until when it stays open."""
        explanations = explain(self.game, self.sounds, out_of_time)
        if not out_of_time and _probability(explanations, Deed.NOT_YET, Deed.UNHEARD) > 1 / 2:
            return None, math.inf
        costs = expected_costs(explanations)
        ruling = min(costs, key=costs.__getitem__)
        if ruling == Ruling.RIGHT and _was_heard(_likeliest(explanations, Deed.RIGHT)):
            return self._right(explanations)
        attempts = [sound.end for sound in self.sounds if sound.heard != NoCall.OTHER]
        last_end = max(attempts or [sound.end for sound in self.sounds], default=self.shown_at)
        open_until = min(last_end + HECKLER_WINDOW_SECONDS, self.deadline)
        if _probability(explanations, Deed.NOT_YET) > STILL_TO_COME:
            open_until = min(last_end + PATIENCE_SECONDS, self.deadline)
        if ruling == Ruling.FAULT:
            return _fault(_likeliest(explanations, Deed.MISTAKE, Deed.CORRECTED, Deed.SILENT)), open_until
        if not out_of_time and not (attempts and all(sound.final for sound in self.sounds)):
            return None, math.inf  # Half a word is often unsure, and a sound that is no call may be followed by one.
        return self._unsure(explanations), open_until

    def _right(self, explanations: Sequence[Explanation]) -> tuple[Verdict, float]:
        best = _likeliest(explanations, Deed.RIGHT)
        sound, call = best.sound, best.kind
        assert sound
        assert isinstance(call, Call)
        others = (each.kind for each in explanations if each.deed == Deed.RIGHT and each.weight >= ALSO_PROBABILITY)
        also = tuple(word for word in dict.fromkeys(others) if isinstance(word, Call) and word in VEGETABLES)
        name = sound.name if sound.sure and sound.heard == call and sound.name != Name.NEAR else None
        event = Right(call, tuple(word for word in also if word != call), name, round(sound.start - self.shown_at, 2))
        doubtful = sound.probabilities[call] < SETTLED_PROBABILITY
        return Verdict(Ruling.RIGHT, call, right=event), sound.end + (HECKLER_WINDOW_SECONDS if doubtful else 0)

    def _unsure(self, explanations: Sequence[Explanation]) -> Verdict:
        if _probability(explanations, Deed.NEAR_WORD) > 1 / 2:
            return Verdict(Ruling.UNSURE, _likeliest(explanations, Deed.NEAR_WORD).kind, doubt=Doubt.NEAR_WORD)
        kinds = [sound.heard for sound in self.sounds if sound.heard != NoCall.OTHER]
        doubt = Doubt.TWO_VOICES if len(set(kinds)) > 1 else Doubt.UNCLEAR
        return Verdict(Ruling.UNSURE, kinds[0] if kinds else NoCall.OTHER, doubt=doubt)


def _fault(explanation: Explanation) -> Verdict:
    kind = explanation.kind
    if kind is None:
        return Verdict(Ruling.FAULT, reason=Reason.HESITATION)
    return Verdict(Ruling.FAULT, kind, Reason.WRONG if isinstance(kind, Call) else Reason(kind))


def _gently(heard: Heard) -> Heard:
    """Only the finished word counts. A filler or stammer with no word after it is talk that may have hidden one."""
    probabilities = dict(heard.probabilities)
    unfinished = probabilities[NoCall.FILLER] + probabilities[NoCall.STAMMER]
    probabilities[heard.finished or Other.TALK] += unfinished
    probabilities[NoCall.FILLER] = probabilities[NoCall.STAMMER] = 0
    hidden = {call: unfinished * share for call, share in ANY_CALL.items()}
    return replace(heard, probabilities=probabilities, filler_first=0, no_call=min(heard.no_call, 1)).hiding(hidden)
