"""A written sentence as the referee says it aloud."""

import re
from collections.abc import Iterable

from kakerlak.audio import chimes
from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Call

# A voice would spell "mmm" out, so a hum is played in its place.
HUM_IN_TEXT = re.compile(rf"\b{Call.MMM}\b")


def spoken_parts(sentence: str) -> list[str | Sound]:
    """The sentence as text to be spoken, with a hum for each "mmm"."""
    parts: list[str | Sound] = []
    for number, text in enumerate(HUM_IN_TEXT.split(sentence)):
        if number > 0:
            parts.append(chimes.HUM)
        if any(sign.isalnum() for sign in text):
            parts.append(text.strip(" ,"))
    return parts


def texts_to_render(sentences: Iterable[str]) -> list[str]:
    """The parts of these sentences that a voice has to speak."""
    return [part for sentence in sentences for part in spoken_parts(sentence) if isinstance(part, str)]
