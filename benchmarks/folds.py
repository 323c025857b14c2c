"""Splits the recordings by speaker, so that weights can be measured on voices that they were not fitted on.

The words come from one Dane and from three speakers of English who play together, so those are left out by turns.
Everyone else is in one of two halves. A fold leaves out one group of word speakers and one half.
"""

import copy
import zlib
from pathlib import Path

from benchmarks.recordings import Recording, Recordings

# There is a fold for each of the two groups of word speakers with each of the two halves.
FOLDS = 4
_WORD_KINDS = ("word", "repeat")


def fold_for(regulars: bool, game: int) -> int:
    """The fold that leaves out this kind of family's words. The games take the two halves by turns."""
    return 2 * (game % 2) + int(regulars)


def folder_of(work: Path, fold: int) -> Path:
    """Where the weights are that were fitted without this fold."""
    return work / f"fold-{fold}"


def left_out(recordings: Recordings, fold: int) -> Recordings:
    """The recordings whose speakers this fold leaves out of the fit, and all the rooms."""
    word_kinds = {each.speaker: each.kind for each in recordings.of(*_WORD_KINDS)}

    def is_left_out(recording: Recording) -> bool:
        if recording.speaker in word_kinds:
            return word_kinds[recording.speaker] == _WORD_KINDS[fold % 2]
        return recording.kind == "room" or zlib.crc32(recording.speaker.encode()) % 2 == fold // 2

    part = copy.copy(recordings)
    part.all = list(filter(is_left_out, recordings.all))
    return part
