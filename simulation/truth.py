"""The truth about a stretch of a simulated stream, from the sounds that were made in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.game.cards import Call
from kakerlak.hearing.shapes import Shape
from simulation.turns import Made

# A stretch is of a sound if it holds this share of it, or this many seconds, and the sound fills that share of it.
HELD_SHARE, HELD_SECONDS, FILLED_SHARE = 0.7, 1.5, 0.5
# Of two calls at once, the softer counts if it is within this many decibels of the louder.
AUDIBLE_DB = 7

_OTHER = (Shape.TALK, Shape.NOISE)


@dataclass(frozen=True)
class Truth:
    """What one stretch holds."""

    classes: tuple[str, ...]  # of the kind head; any of them is right
    held: tuple[Made, ...] = ()  # the attempts that it holds, or else the one that it is a part of
    start: str | None = "clean"  # how the call began, or None for a filler or a false start on its own
    hides_a_call: bool = False


def calls_in(first_block: int, end_block: int, made: Sequence[Made]) -> set[Call]:
    """The calls that have more than half of their length in the stretch."""
    start, end = first_block * BLOCK / RATE, end_block * BLOCK / RATE
    inside = (each for each in made if 2 * (min(end, each.end) - max(start, each.start)) > each.end - each.start)
    return {each.call for each in inside if each.call}


def makers_of(first_block: int, end_block: int, made: Sequence[Made]) -> set[str | None]:
    """The players whose talk or noise lasts for more than a moment in the stretch. `None` stands for the company."""
    start, end = first_block * BLOCK / RATE, end_block * BLOCK / RATE
    return {each.player for each in made if each.shape in _OTHER and min(end, each.end) - max(start, each.start) > 0.1}


def truth_of(first_block: int, end_block: int, made: Sequence[Made]) -> Truth:
    start, end = first_block * BLOCK / RATE, end_block * BLOCK / RATE

    def common(each: Made, with_fumble: bool = False) -> float:
        return max(0, min(end, each.end) - max(start, each.fumble[1] if with_fumble and each.fumble else each.start))

    inside = sorted((each for each in made if each.start < end and start < each.end), key=common, reverse=True)
    attempts = [each for each in inside if each.shape not in _OTHER]
    whole = [each for each in attempts if common(each) >= min(HELD_SHARE * (each.end - each.start), HELD_SECONDS)]
    held = [each for each in whole if each.shape != Shape.STAMMER]
    held.sort(key=lambda each: (bool(each.fumble), 10 ** (each.db / 20) * common(each)), reverse=True)
    if held:
        best = held[0]
        rivals = [each for each in attempts if each.call and each != best and 2 * common(each) > each.end - each.start]
        began = best.fumble[0] if best.fumble else None if best.shape == Shape.FILLER else "clean"
        audible = (best, *(each for each in held[1:] if each.call and each.db > best.db - AUDIBLE_DB))
        if common(best, with_fumble=True) >= FILLED_SHARE * (end - start) or best.fumble or rivals:
            return Truth((best.shape, Shape.TALK) if best.amid_words else (best.shape,), audible, began, bool(rivals))
        others = tuple(each.shape for each in inside if each.shape in _OTHER)
        return Truth(others[:1] or (best.shape,), audible, began, bool(others and best.call))
    if attempts and common(part := attempts[0], with_fumble=True) >= FILLED_SHARE * (end - start):
        began = (part.fumble[0] if part.fumble else "clean") if part.call else None
        is_speech = part.shape in (Shape.WORD, Shape.STAMMER)
        return Truth(("part", Shape.TALK)[: 1 + part.amid_words] if is_speech else (part.shape,), (part,), began)
    return Truth(tuple(each.shape for each in inside if each.shape in _OTHER)[:1] or _OTHER)
