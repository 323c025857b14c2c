"""Every way in which the sounds of a turn may have come about, and how likely each is.

An explanation says what the player did. Its weight is how often players do that, times how well the sounds that it
gives to her fit, times how well every other sound fits as talk, noise or another player's call.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.game.game import Game
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import ATTEMPTS, Heard

# The weights of what a player does in a turn. The first two are guessed shares of all turns. The others began as
# such, and were then measured in simulated games, where they also make up for how common hearing finds each sound.
RIGHT_CALL = 0.87
# She makes any one of the wrong calls, or a filler.
EACH_MISTAKE = 0.02
# She stammers, or runs a filler and a word into one sound.
BAD_START = 0.12
# She makes no call in time, though she may make a noise.
SILENCE = 0.07
# She makes a mistake and, within this time, the right call.
CORRECTION = 0.014
CORRECTION_SECONDS = 0.8
# A right call that follows later is this many times less likely to belong with the mistake. Guessed.
LATE_CORRECTION = 9
# There is time left, and her call is still to come.
NOT_YET = 0.15
# For each attempt of the player's, the others at the table make this many. Measured.
HECKLES = 0.08
# A right call is missed this often in a quiet turn. Guessed.
MISSED = 0.0004
# Hearing's probability that a call lies under a sound counts so many times, for talk or a noise and for another's
# call. Measured.
DROWNED = 0.15
DROWNED_BY_HECKLER = 5.0
# A voice may say a word so that it passes for something else. This is the share of right words that do, before any
# take of that word is known, and after. Measured.
MISHEARD_AT_FIRST = 0.2
MISHEARD = 0.03
# Hearing leaves a little too much probability to what it rules out, so each is raised to this power. Measured.
SHARPNESS = 1.1
# It is never taken to be surer than this that a sound was not something. Guessed.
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


def _as_anothers(sound: Heard) -> float:
    """How well the sound fits as talk, noise or another player's attempt."""
    return 1 - sound.attempt + sound.attempt * HECKLES * _voice_shares(sound)[1] + LEAST_PROBABILITY


def _as_hers(sound: Heard, kind: Call | NoCall) -> float:
    """How many times better the sound fits as her attempt of this kind than as none of hers.

    Hearing takes all kinds of attempt to be equally common, which is undone here.
    """
    fit = max(sound.probabilities[kind], LEAST_PROBABILITY) ** SHARPNESS * len(ATTEMPTS) * _voice_shares(sound)[0]
    return fit / _as_anothers(sound)


def _drowns(sound: Heard) -> float:
    """How often a right call is lost under such a sound, if it is not the player's own."""
    a_heckler = sound.attempt * HECKLES * _voice_shares(sound)[1] / _as_anothers(sound)
    return sound.masking * (DROWNED + (DROWNED_BY_HECKLER - DROWNED) * a_heckler)


def _misheard(game: Game, sound: Heard) -> float:
    """How well the sound fits as a right word that hearing did not recognise. It is unsure, or whispered."""
    words = [call for call in game.accepted if call in VEGETABLES]
    share = sum(MISHEARD if word in sound.familiar else MISHEARD_AT_FIRST for word in words) / len(game.accepted)
    surest = max(sound.probabilities[kind] for kind in (*Call, NoCall.FILLER))
    doubt = sound.attempt * max(0, 1 - surest - sound.probabilities[NoCall.STAMMER])  # It may be that word, stammered.
    return share * (doubt + sound.whispering) * _voice_shares(sound)[0] / _as_anothers(sound)


def _attempts(game: Game, sound: Heard) -> Iterator[Explanation]:
    likeliest = max(Call, key=sound.probabilities.__getitem__)
    for kind in ATTEMPTS:
        ruling = Ruling.FAULT
        if isinstance(kind, Call):
            ruling = game.ruling(kind, sound.name) if kind == likeliest else game.ruling(kind)
        if ruling == Ruling.RIGHT:
            yield Explanation(Deed.RIGHT, RIGHT_CALL / len(game.accepted) * _as_hers(sound, kind), sound, kind)
        else:
            began_badly = kind == NoCall.STAMMER or (kind == NoCall.FILLER and sound.finished)
            deed = Deed.NEAR_WORD if ruling == Ruling.UNSURE else Deed.MISTAKE
            yield Explanation(
                deed,
                (BAD_START if began_badly else EACH_MISTAKE) * _as_hers(sound, kind),
                sound,
                kind,
            )


def _corrections(attempts: Sequence[Explanation]) -> Iterator[Explanation]:
    mistakes = [each for each in attempts if each.deed == Deed.MISTAKE]
    rights = [each for each in attempts if each.deed == Deed.RIGHT]
    for mistake, right in itertools.product(mistakes, rights):
        if mistake.sound and right.sound and mistake.sound.end <= right.sound.start:
            share = CORRECTION / (1 if right.sound.start - mistake.sound.end < CORRECTION_SECONDS else LATE_CORRECTION)
            weight = share * mistake.weight / EACH_MISTAKE * right.weight / RIGHT_CALL
            yield Explanation(Deed.CORRECTED, weight, mistake.sound, mistake.kind)


def _fumbles(attempts: Sequence[Explanation]) -> Iterator[Explanation]:
    """A call that began with a filler or a false start is a fault, whichever call it was."""
    for attempt in attempts:
        if attempt.sound and isinstance(attempt.kind, Call):
            for kind, odds in attempt.sound.fumbled.items():
                yield Explanation(Deed.CORRECTED, attempt.weight * odds, attempt.sound, NoCall(kind))


def explain(game: Game, sounds: Sequence[Heard], out_of_time: bool) -> list[Explanation]:
    """All explanations of these sounds. Their weights are probabilities, which add up to 1."""
    attempts = [attempt for sound in sounds for attempt in _attempts(game, sound)]
    drowned = max((_drowns(sound) for sound in sounds), default=0)
    misheard = sum(_misheard(game, sound) for sound in sounds)
    found = [
        *attempts,
        *_corrections(attempts),
        *_fumbles(attempts),
        Explanation(Deed.UNHEARD, RIGHT_CALL * (MISSED + drowned + misheard)),
        Explanation(Deed.SILENT, SILENCE) if out_of_time else Explanation(Deed.NOT_YET, NOT_YET),
    ]
    total = math.fsum(each.weight for each in found)
    return [Explanation(each.deed, each.weight / total, each.sound, each.kind) for each in found]
