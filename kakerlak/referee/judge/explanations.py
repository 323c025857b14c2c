"""Every way in which the sounds of a turn may have come about, and how likely each is.

An explanation says what the player did. Its weight is how often players do that, times how well the sounds that it
gives to her fit, times how well every other sound fits as talk, noise or another player's call.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.game.game import Game
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import BAD_START_ODDS, COMMONNESS, SURE, Heard, Other
from kakerlak.referee.judge import priors

# A right call that comes within this time of a slip or a filler belongs with it, and this share of all heckles falls
# there. One that comes later is so many times less likely to belong with it. Guessed.
CORRECTION_SECONDS = 0.8
HECKLES_JUST_BEFORE = 0.3
LATE_CORRECTION = 9
# There is time left, and her call is still to come. Guessed.
NOT_YET = 0.08
# The others at the table say each word this often, against how common hearing takes it to be, and make any other
# attempt that often. Guessed.
HECKLES, OTHER_HECKLES = 0.05, 0.015
# A right call is made twice, or in two parts, this often. Guessed.
TWICE = 0.2
# A right call is missed this often in a quiet turn. Guessed.
MISSED = 0.0004
# Hearing's probability that a call lies under a sound counts so many times, for talk or a noise and for another's
# call. Measured.
DROWNED = 1.2
DROWNED_BY_HECKLER = 32.0
# A call counts as heard if it lies this probably under another attempt, and that probably under talk or a noise, since
# a mere sentence often has something like a call in it. Measured.
HEARD_UNDER_ATTEMPT, HEARD_UNDER_OTHER = 0.25, 0.6
# This share of right words passes for something else, until any take of that word is known. Guessed.
MISHEARD_AT_FIRST = 0.2
# Hearing is never taken to be surer than this that a sound was not something. Guessed.
LEAST_PROBABILITY = 1e-5


class Deed(Enum):
    """What the player did."""

    RIGHT = auto()
    NEAR_WORD = auto()
    MISTAKE = auto()
    CORRECTED = auto()
    SILENT = auto()
    UNHEARD = auto()  # a right call that hearing missed or misheard
    NOT_YET = auto()


@dataclass(frozen=True)
class Explanation:
    """The player did this, by making this sound as this kind of attempt."""

    deed: Deed
    weight: float
    sound: Heard | None = None
    kind: Call | NoCall | None = None


def _voice_shares(sound: Heard) -> tuple[float, float]:
    """How well the voice fits the player, and the others. Both are 1 where voices cannot be told apart."""
    others = 3 / (sound.own_voice + 2)  # A third of all voices are taken to be hers.
    return (0 if sound.by_another else sound.own_voice * others), others


def _as_heckle(sound: Heard) -> float:
    word = sum(sound.probabilities[each] for each in VEGETABLES)
    return (HECKLES * word + OTHER_HECKLES * (sound.attempt - word)) * _voice_shares(sound)[1]


def _as_anothers(sound: Heard) -> float:
    """How well the sound fits as talk, noise or another player's attempt."""
    return 1 - sound.attempt + _as_heckle(sound) + LEAST_PROBABILITY


def _as_hers(sound: Heard, probability: float, commonness: float) -> float:
    """How many times better the sound fits as hers, and of a kind that has this probability, than as none of hers."""
    return max(probability, LEAST_PROBABILITY) / commonness * _voice_shares(sound)[0] / _as_anothers(sound)


def is_heard_under(sound: Heard, call: Call) -> bool:
    """A word in another's talk does not count, since that may be someone who prompts her."""
    least = HEARD_UNDER_OTHER if sound.heard == NoCall.OTHER else HEARD_UNDER_ATTEMPT
    return sound.hides(call) >= least and not (sound.by_another and sound.heard in (call, NoCall.OTHER))


def _drowned(game: Game, sound: Heard) -> Iterator[Explanation]:
    """The sound is not the player's own, and her right call lies under it."""
    a_heckler = _as_heckle(sound) / _as_anothers(sound)
    prior = priors.RIGHT_CALL / len(game.accepted) * (DROWNED + (DROWNED_BY_HECKLER - DROWNED) * a_heckler)
    for call in (each for each in Call if each in game.accepted):
        deed = Deed.RIGHT if is_heard_under(sound, call) else Deed.UNHEARD
        yield Explanation(deed, prior * sound.hides(call), sound, call)


def _misheard(game: Game, sound: Heard) -> float:
    """How well the sound fits as a right word that hearing did not recognise. It is unsure, or whispered."""
    words = [call for call in game.accepted if call in VEGETABLES]
    share = MISHEARD_AT_FIRST * sum(word not in sound.familiar for word in words) / len(game.accepted)
    surest = max(sound.probabilities[kind] for kind in (*Call, NoCall.FILLER))
    doubt = sound.attempt * max(0, 1 - surest - sound.probabilities[NoCall.STAMMER])  # It may be that word, stammered.
    return share * (doubt * (doubt > 1 - SURE) + sound.whispering) * _voice_shares(sound)[0] / _as_anothers(sound)


def _attempts(game: Game, sound: Heard) -> Iterator[Explanation]:
    probabilities, wrong, calls = sound.probabilities, priors.wrong_calls(game), []
    likeliest = max(Call, key=probabilities.__getitem__)
    for call in Call:
        ruling = game.ruling(call, sound.name) if call == likeliest else game.ruling(call)
        deed = {Ruling.RIGHT: Deed.RIGHT, Ruling.UNSURE: Deed.NEAR_WORD, Ruling.FAULT: Deed.MISTAKE}[ruling]
        prior = priors.RIGHT_CALL / len(game.accepted) if deed == Deed.RIGHT else priors.WRONG_CALL * wrong[call]
        calls.append(Explanation(deed, prior * _as_hers(sound, probabilities[call], COMMONNESS[call]), sound, call))
    yield from calls
    # A filler on its own may yet be followed by the call, so both of its faults count.
    alone = _as_hers(sound, probabilities[NoCall.FILLER] - sound.filler_first, COMMONNESS[NoCall.FILLER])
    yield Explanation(Deed.MISTAKE, (priors.FILLER + priors.FILLER_FIRST) * alone, sound, NoCall.FILLER)
    # A call that began badly is as likely to be each call as one that began well.
    any_call = sum(each.weight for each in calls) / sum(max(probabilities[call], LEAST_PROBABILITY) for call in Call)
    for kind, prior, probability in (
        (NoCall.FILLER, priors.FILLER_FIRST, sound.filler_first),
        (NoCall.STAMMER, priors.STAMMER, probabilities[NoCall.STAMMER]),
    ):
        yield Explanation(
            Deed.CORRECTED, any_call * probability * prior / priors.RIGHT_CALL / BAD_START_ODDS, sound, kind
        )


def _silence(sounds: Sequence[Heard]) -> float:
    """She has made no call, though one of the sounds may be her cough, her laugh or her sentence."""
    other = sum(COMMONNESS[each] for each in Other)
    hers = ((1 - sound.attempt) * sound.no_call / other / _as_anothers(sound) for sound in sounds)
    return priors.SILENCE + priors.NO_CALL * sum(hers)


def _corrections(attempts: Sequence[Explanation]) -> Iterator[Explanation]:
    mistakes = [each for each in attempts if each.deed == Deed.MISTAKE]
    rights = [each for each in attempts if each.deed == Deed.RIGHT]
    for mistake, right in itertools.product(mistakes, rights):
        if mistake.sound and right.sound and mistake.sound.end <= right.sound.start:
            is_late = right.sound.start - mistake.sound.end >= CORRECTION_SECONDS
            share = (
                priors.CORRECTION / priors.WRONG_CALL
                if isinstance(mistake.kind, Call)
                else priors.FILLER_FIRST / (priors.FILLER + priors.FILLER_FIRST)
            )
            share /= HECKLES_JUST_BEFORE * (LATE_CORRECTION if is_late else 1)
            yield Explanation(
                Deed.CORRECTED, share * mistake.weight * right.weight / priors.RIGHT_CALL, mistake.sound, mistake.kind
            )


def _repetitions(attempts: Sequence[Explanation]) -> Iterator[Explanation]:
    rights = [each for each in attempts if each.deed == Deed.RIGHT]
    for first, second in itertools.product(rights, rights):
        if first.kind == second.kind and first.sound and second.sound and first.sound.end <= second.sound.start:
            yield replace(first, weight=TWICE * first.weight * second.weight / priors.RIGHT_CALL)


def explain(game: Game, sounds: Sequence[Heard], out_of_time: bool) -> list[Explanation]:
    """All explanations of these sounds. Their weights are probabilities, which add up to 1."""
    attempts = [attempt for sound in sounds for attempt in _attempts(game, sound)]
    misheard = sum(_misheard(game, sound) for sound in sounds)
    found = [
        *attempts,
        *_corrections(attempts),
        *_repetitions(attempts),
        *(each for sound in sounds for each in _drowned(game, sound)),
        Explanation(Deed.UNHEARD, priors.RIGHT_CALL * (MISSED + misheard)),
        Explanation(Deed.SILENT, _silence(sounds)) if out_of_time else Explanation(Deed.NOT_YET, NOT_YET),
    ]
    total = math.fsum(each.weight for each in found)
    return [Explanation(each.deed, each.weight / total, each.sound, each.kind) for each in found]
