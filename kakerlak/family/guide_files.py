"""A guide's samples, from files instead of the microphone."""

import collections
import itertools
from collections.abc import Iterable
from pathlib import Path

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import Sound
from kakerlak.errors import KakerlakError, Message
from kakerlak.family.guide_outcomes import Gathered
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning import words
from kakerlak.family.learning.samples import Ask, Flaw, Sample, files, from_file
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.narration.phrases import Phrases
from kakerlak.storage.files import Notify

# Ten seconds of a quiet room are enough.
QUIET_BLOCKS = 500


def gather(folder: Path, steps: Iterable[Ask | Call], hearing: Hearing, notify: Notify) -> Gathered:
    paths = {ask: list(files(folder, ask)) for ask in steps}
    if not any(paths.values()):
        examples = ", ".join(f"{ask}1.wav" for ask in paths)
        raise KakerlakError("{folder} has no recordings to use: name them {names}.", folder=folder, names=examples)
    phrases = Phrases(hearing.vocabulary)
    samples: dict[Ask | Call, list[Sample]] = collections.defaultdict(list)
    flaws: list[tuple[Ask | Call, Flaw]] = []
    quiet: list[Sound] = []
    for ask, path in ((ask, path) for ask, own in paths.items() for path in own):
        try:
            if ask == Ask.QUIET:
                quiet += itertools.islice(file_blocks(path), QUIET_BLOCKS)
                continue
            found = from_file(hearing.pipeline(), path)
        except KakerlakError as error:
            notify(Message("Left out: {cause}", cause=error.message))
            continue
        good = [sample for sample in found if not sample.flaw(ask)]
        samples[ask] += good[:1] if ask in VEGETABLES else good
        if not good:
            flaw = (found[0].flaw(ask) if found else None) or Flaw.NOTHING
            flaws.append((ask, flaw))
            notify(Message("Left out: {cause}", cause=f"{path}. {words.flaw(phrases, flaw)}"))
    return Gathered(samples, flaws, quiet)
