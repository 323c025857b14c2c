"""The sound of one utterance, as it comes in."""

from dataclasses import dataclass, field

import numpy as np

from kakerlak.hearing.take import Take
from kakerlak.sound import BLOCK, RATE, Sound

LEAD_BLOCKS = 10  # kept from before the start: a soft "s" or "h" comes before the sound is noticed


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

    def rest(self, start: int, since: int) -> "Utterance":
        """What came from `start` on, with a lead of the quiet that began at `since`."""
        first = max(start - LEAD_BLOCKS, since + 1)
        return Utterance(first, start, self.end, self.blocks[first - self.first :])
