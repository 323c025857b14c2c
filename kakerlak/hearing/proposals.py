"""The first stage of hearing: from the stream to the stretches of it that may be a call."""

import collections
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kakerlak.audio.sound import BLOCK, Sound
from kakerlak.hearing import mel
from kakerlak.hearing.background import BLOCK_SECONDS, Background
from kakerlak.hearing.highpass import HighPassFilter
from kakerlak.hearing.spotter import KEY_DELAY_BLOCKS, LATEST_BLOCKS, LONGEST_BLOCKS, Span, Spotter, SpotterWeights
from kakerlak.hearing.take import LEAD_BLOCKS, TAIL_BLOCKS, Take

# Vosk gets this much from before a sound, since its network was trained on words with a silence before them. Measured.
DECODING_LEAD_BLOCKS = 9
# A filler or a false start is looked for in this many blocks before a take. The kind head is fitted so.
BEFORE_BLOCKS = 42


@dataclass(frozen=True, eq=False)
class Proposal:
    """A stretch of the stream."""

    span: Span
    sound: Sound  # with a lead and a tail
    take: Take
    before: np.ndarray  # the log-mel frames that lead up to the take, if another sound is among them
    ongoing_dbfs: float

    @property
    def seconds(self) -> float:
        return (self.span.end - self.span.start) * BLOCK_SECONDS


def blocks_before(sounding: Sequence[bool]) -> int:
    """How far back the sounds before a take reach, given whether each block of the turn up to it had one."""
    recent = list(sounding[-BEFORE_BLOCKS:])
    return min(len(recent), len(recent) - recent.index(True) + LEAD_BLOCKS) if sum(recent) > 1 else 0


class Proposer:
    """Takes one block after another. Its proposals may overlap, where the spotter changes its mind."""

    def __init__(self, weights: SpotterWeights, background: Background) -> None:
        self.position = 0
        self._background, self._filter, self._spotter = background, HighPassFilter(), Spotter(weights)
        self._overlap = np.zeros(mel.WINDOW - mel.HOP, np.float32)
        kept = LONGEST_BLOCKS + KEY_DELAY_BLOCKS + LEAD_BLOCKS + BEFORE_BLOCKS + 1
        self._blocks: collections.deque[tuple[Sound, np.ndarray, bool]] = collections.deque(maxlen=kept)
        self._sounding: range | None = None  # the blocks of the sound that goes on, or has only just ended
        self._turn_began = 0

    @property
    def sounding_since(self) -> int | None:
        """The start of the sound that may still be proposed, if there is one."""
        if self._sounding is None:
            return None
        return max(self._sounding.start - KEY_DELAY_BLOCKS, self.position - LONGEST_BLOCKS)

    @property
    def background_dbfs(self) -> float:
        return self._background.lasting_dbfs

    def push(self, block: Sound) -> list[Proposal]:
        block = self._filter.filter(block)
        joined = np.concatenate([self._overlap, block])
        pair, self._overlap = mel.log_mel(joined).clip(mel.FLOOR), joined[BLOCK:]
        self.position += 1
        spans = self._spotter.push(pair, self.position)
        self._blocks.append((block, pair, self._spotter.sounding))
        self._background.follow(pair, self._spotter.sounding and not self._spotter.hears_talk)
        if self._spotter.sounding:
            self._sounding = range(self._sounding.start if self._sounding else self.position - 1, self.position)
            if len(self._sounding) == LONGEST_BLOCKS:  # A hum may go on for as long as the breath lasts.
                spans = [*spans, self._so_far()]
        elif self._sounding and self.position - self._sounding.stop >= LATEST_BLOCKS:
            return self._proposals(spans) + self.flush()
        return self._proposals(spans)

    def new_turn(self) -> None:
        """What has sounded so far is not the start of any later call."""
        self._turn_began = self.position

    def skip(self) -> None:
        """Lets a block go by unheard. Nothing from before it is proposed afterwards."""
        self.position += 1
        self._blocks.clear()
        self._filter.reset()

    def flush(self) -> list[Proposal]:
        """No more of the sound that is going on will be heard. It is proposed as it is, unless it has been."""
        sounding = self._sounding
        is_new = sounding and all(each.end < sounding.stop - LATEST_BLOCKS for each in self._spotter.found)
        proposals = self._proposals([self._so_far()]) if is_new else []
        self._sounding = None
        return proposals

    def _so_far(self) -> Span:
        assert self._sounding
        self._spotter.found.append(span := Span(self.sounding_since or 0, self._sounding.stop))
        return span

    def _proposals(self, spans: list[Span]) -> list[Proposal]:
        oldest = self.position - len(self._blocks)
        spans = [replace(each, start=max(each.start, oldest)) for each in spans]
        found = (self._proposal(span, oldest) for span in spans if span.end - span.start > TAIL_BLOCKS)
        return [each for each in found if not self._background.hides(each.take.level_dbfs)]

    def _proposal(self, span: Span, oldest: int) -> Proposal:
        blocks, pairs, sounding = zip(*self._blocks, strict=True)
        first = max(0, span.start - LEAD_BLOCKS - oldest)
        take = Take(np.vstack(pairs[first : span.end + TAIL_BLOCKS - oldest]), self._background.noise)
        count = blocks_before(sounding[max(0, self._turn_began - oldest) : first])
        before = np.array(pairs[first - count : first], np.float32).reshape(-1, mel.BANDS)
        sound = np.concatenate(blocks[max(0, span.start - DECODING_LEAD_BLOCKS - oldest) :])
        return Proposal(span, sound, take, before, self._background.ongoing_dbfs)
