"""A guide's samples, from files instead of the microphone."""

import collections
import itertools
from collections.abc import Iterable
from pathlib import Path

from kakerlak.audio.blocks import file_blocks
from kakerlak.ears import Ears
from kakerlak.errors import KakerlakError
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.guides import words
from kakerlak.guides.outcomes import Gathered
from kakerlak.guides.samples import Ask, Flaw, Sample, Sampler, files
from kakerlak.phrases import Phrases
from kakerlak.sound import Sound
from kakerlak.stored.files import Notify

QUIET_BLOCKS = 500


def gather(folder: Path, steps: Iterable[Ask | Call], ears: Ears, notify: Notify) -> Gathered:
    paths = {ask: list(files(folder, ask)) for ask in steps}
    if not any(paths.values()):
        raise KakerlakError(
            f"{folder} has no recordings to use: name them {', '.join(f'{ask}1.wav' for ask in paths)}."
        )
    sampler, phrases = Sampler(ears.listener()), Phrases(ears.vocabulary)
    samples: dict[Ask | Call, list[Sample]] = collections.defaultdict(list)
    flaws: list[tuple[Ask | Call, Flaw]] = []
    quiet: list[Sound] = []
    for ask, path in ((ask, path) for ask, own in paths.items() for path in own):
        try:
            if ask == Ask.QUIET:
                quiet += itertools.islice(file_blocks(path), QUIET_BLOCKS)
                continue
            found = sampler.from_file(path)
        except KakerlakError as error:
            notify(f"Left out: {error}")
            continue
        good = [sample for sample in found if not sample.flaw(ask)]
        samples[ask] += good[:1] if ask in VEGETABLES else good
        if not good:
            flaws.append((ask, flaw := (found[0].flaw(ask) if found else None) or Flaw.NOTHING))
            notify(f"Left out: {path}. {words.flaw(phrases, flaw)}")
    return Gathered(samples, flaws, quiet)
