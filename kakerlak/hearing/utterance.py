"""The sound of one utterance, as it comes in."""

from dataclasses import dataclass, field

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound
from kakerlak.hearing.take import Take

LEAD_BLOCKS = 10  # kept from before the start: a soft "s" or "h" comes before the sound is noticed
STANDS_OUT_DB, BRIDGED_BLOCKS = 9, 7  # the loudest part is within so much of the peak, but for short gaps
LOUDEST_SECONDS, REST_SECONDS = 1.2, 0.3  # it is no longer than a call, and leaves at least so much out
EDGE_BLOCKS = 5  # for its consonants


@dataclass
class Utterance:
    """Positions are in blocks from the start of listening."""

    first: int  # of `blocks`
    start: int
    end: int
    blocks: list[Sound] = field(default_factory=list)
    crowded: bool = False  # it came hard on the heels of other sound

    @property
    def seconds(self) -> float:
        return (self.end - self.start) * BLOCK / RATE

    @property
    def sound(self) -> Sound:
        return np.concatenate(self.blocks)

    @property
    def take(self) -> Take:
        return Take.of(self.sound[: (self.end - self.first + 1) * BLOCK], (self.start - self.first) * BLOCK)

    def loudest_part(self) -> "Utterance | None":
        """Where a call would be, if it was made over softer talk or noise."""
        power = np.convolve(np.square(np.diff(self.blocks)).mean(axis=1), np.ones(5), "same")
        loud = np.flatnonzero(power >= power.max() * 10 ** (-STANDS_OUT_DB / 10))
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > BRIDGED_BLOCKS) + 1)
        start, end = next((int(run[0]), int(run[-1]) + 1) for run in runs if power.argmax() in run)
        first = max(0, start - EDGE_BLOCKS - 2)
        part = Utterance(
            self.first + first, self.first + start, self.first + end, self.blocks[first : end + EDGE_BLOCKS]
        )
        return part if part.seconds <= min(LOUDEST_SECONDS, self.seconds - REST_SECONDS) else None

    def rest(self, start: int, since: int) -> "Utterance":
        """What came from `start` on, with a lead of the quiet that began at `since`."""
        first = max(start - LEAD_BLOCKS, since + 1)
        return Utterance(first, start, self.end, self.blocks[first - self.first :])
