"""The first stage of hearing: from the stream to the stretches of it that may be a call."""

import collections
import itertools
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


@dataclass(frozen=True, eq=False)
class Proposal:
    """A stretch of the stream, and the levels around it in dBFS."""

    span: Span
    sound: Sound  # with a lead and a tail
    take: Take
    ongoing_dbfs: float
    usual_dbfs: float | None  # of the table's calls

    @property
    def seconds(self) -> float:
        return (self.span.end - self.span.start) * BLOCK_SECONDS


class Proposer:
    """Takes one block after another. Its proposals may overlap, where the spotter changes its mind."""

    def __init__(self, weights: SpotterWeights, background: Background) -> None:
        self.position = 0
        self.background = background
        self._filter, self._spotter = HighPassFilter(), Spotter(weights)
        self._overlap = np.zeros(mel.WINDOW - mel.HOP, np.float32)
        kept = LONGEST_BLOCKS + KEY_DELAY_BLOCKS + DECODING_LEAD_BLOCKS + 1
        self._blocks: collections.deque[tuple[Sound, np.ndarray]] = collections.deque(maxlen=kept)
        self._sounding: range | None = None  # the blocks of the sound that goes on, or has only just ended

    @property
    def sounding_since(self) -> int | None:
        """The start of the sound that may still be proposed, if there is one."""
        if self._sounding is None:
            return None
        return max(self._sounding.start - KEY_DELAY_BLOCKS, self.position - LONGEST_BLOCKS)

    def push(self, block: Sound) -> list[Proposal]:
        block = self._filter.filter(block)
        joined = np.concatenate([self._overlap, block])
        pair, self._overlap = mel.log_mel(joined).clip(mel.FLOOR), joined[BLOCK:]
        self._blocks.append((block, pair))
        self.position += 1
        self.background.follow(pair)
        spans = self._spotter.push(pair, self.position)
        if self._spotter.sounding:
            self._sounding = range(self._sounding.start if self._sounding else self.position - 1, self.position)
            if len(self._sounding) == LONGEST_BLOCKS:  # A hum may go on for as long as the breath lasts.
                spans = [*spans, self._so_far()]
        elif self._sounding and self.position - self._sounding.stop >= LATEST_BLOCKS:
            return self._proposals(spans) + self.flush()
        return self._proposals(spans)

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
        oldest, proposals = self.position - len(self._blocks), []
        for span in (replace(each, start=max(each.start, oldest)) for each in spans):
            if span.end - span.start > TAIL_BLOCKS:
                first = max(oldest, span.start - DECODING_LEAD_BLOCKS)
                blocks, pairs = zip(*itertools.islice(self._blocks, first - oldest, None), strict=True)
                frames = np.vstack(pairs[max(0, span.start - LEAD_BLOCKS - first) : span.end + TAIL_BLOCKS - first])
                take, background = Take(frames, self.background.noise), self.background
                proposals.append(
                    Proposal(span, np.concatenate(blocks), take, background.ongoing_dbfs, background.usual_dbfs)
                )
        return proposals
