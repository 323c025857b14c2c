"""Splits the recordings in two by speaker, so that weights can be measured on voices that they were not fitted on."""

import copy
from collections import Counter
from pathlib import Path

from benchmarks.recordings import Recording, Recordings
from benchmarks.table import Voices

HALVES = (0, 1)
# The one Dane is in the first half, and the three speakers of English, who play together, are in the second.
HALF_OF_VOICES = {Voices.STRANGERS: 0, Voices.REGULARS: 1}
_HALF_OF_KIND = {"word": 0, "repeat": 1}


def folder_of(work: Path, number: int) -> Path:
    """Where the model is whose weights were fitted without this half."""
    return work / f"without-half-{number}"


def half(recordings: Recordings, number: int) -> Recordings:
    """The speakers of each kind of sound are dealt to the halves in turn, those with most recordings first.

    The rooms are in both halves. A recording that names no speaker counts as one of its own.
    """

    def speaker(recording: Recording) -> str:
        return recording.speaker or recording.path.name

    halves = {speaker(each): _HALF_OF_KIND[each.kind] for each in recordings.of(*_HALF_OF_KIND)}
    for kind in sorted({each.kind for each in recordings.all}):
        ranked = Counter(speaker(each) for each in recordings.of(kind)).most_common()
        for place, name in enumerate(name for name, _ in ranked if name not in halves):
            halves[name] = (place + 1) % len(HALVES)
    part = copy.copy(recordings)
    part.all = [each for each in recordings.all if each.kind == "room" or halves[speaker(each)] == number]
    return part
