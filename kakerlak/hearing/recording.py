"""Hears a whole recording, outside a game."""

from collections.abc import Iterable, Iterator

import numpy as np

from kakerlak.audio.sound import BLOCK, Sound
from kakerlak.errors import KakerlakError
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.spotter import LATEST_BLOCKS


def _final_reports(pipeline: Pipeline, blocks: Iterable[Sound]) -> Iterator[Heard]:
    """Silence follows the recording, so that its last sound ends."""
    for block in blocks:
        yield from (heard for heard in pipeline.feed(block) if heard.final)
    for _ in range(LATEST_BLOCKS if pipeline.busy else 0):
        yield from (heard for heard in pipeline.feed(np.zeros(BLOCK, np.float32)) if heard.final)
    yield from pipeline.close()


def hear_recording(pipeline: Pipeline, blocks: Iterable[Sound]) -> Iterator[Heard]:
    """The sounds of a recording, from a fresh pipeline. A call and its fumbled start are one."""
    held = None
    try:
        for heard in _final_reports(pipeline, blocks):
            if held and not (heard.finished and heard.overlaps(held)):
                yield held
            held = heard
    except KakerlakError:  # A file that is cut short still gives what there is.
        yield from filter(None, [held])
        raise
    yield from filter(None, [held])
