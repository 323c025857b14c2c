"""What a sound is, short of which word."""

from enum import StrEnum


class Shape(StrEnum):
    """The networks tell these apart without knowing the game's words."""

    WORD = "word"
    SLURP = "slurp"
    MMM = "mmm"
    FILLER = "filler"
    STAMMER = "stammer"
    TALK = "talk"
    NOISE = "noise"
