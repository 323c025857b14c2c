"""Hear each labelled clip of a folder as it was recorded, and give both error rates for each call.

The folder may be the measuring recordings, or one that `kakerlak export` has made of a family's own game.
"""

from collections import Counter

import numpy as np

from kakerlak.audio.sound import BLOCK
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import Call, NoCall
from kakerlak.hearing.recording import hear_recording
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from simulation.recordings import Recording, parser


def truth_of(recording: Recording, vocabulary: Vocabulary) -> Call | NoCall | None:
    """What the clip holds, or None for one that cannot be scored, such as a room's echo."""
    if recording.kind == "call":
        return next((word.call for word in vocabulary.words if word.text.lower() == recording.text), None)
    if recording.kind in ("talk", "noise", "word", "repeat", "take"):
        return NoCall.OTHER
    return next((kind for kind in (Call.SLURP, Call.MMM, NoCall.FILLER) if kind == recording.kind), None)


if __name__ == "__main__":
    command_line = parser(__doc__)
    command_line.add_argument("--lang", default="da")
    command_line.add_argument("--words", help="the four house words that the game was played with")
    arguments = command_line.parse_args()
    house_words = arguments.words.split(",") if arguments.words else ()
    vocabulary = Vocabulary.of(language(arguments.lang), insatiable=True, house_words=house_words)
    hearing = Hearing(vocabulary)
    clips, found, mistaken, speakers = Counter[str](), Counter[str](), Counter[str](), set()
    for recording in arguments.data.all:
        if not (truth := truth_of(recording, vocabulary)):
            continue
        blocks = np.pad(recording.whole, (0, BLOCK)).reshape(-1, BLOCK)
        heard = {each.heard for each in hear_recording(hearing.pipeline(), blocks)} - {NoCall.OTHER} or {NoCall.OTHER}
        clips[truth] += 1
        found[truth] += truth in heard
        mistaken.update(heard - {truth})
        speakers.add((truth, recording.speaker))
    print(f"{'':10}{'clips':>7}{'speakers':>10}{'missed %':>10}{'other clips taken for it %':>28}")
    for kind, count in sorted(clips.items()):
        missed, taken = 100 - 100 * found[kind] / count, 100 * mistaken[kind] / max(1, clips.total() - count)
        print(f"{kind:10}{count:7}{sum(each == kind for each, _ in speakers):10}{missed:10.1f}{taken:28.1f}")
