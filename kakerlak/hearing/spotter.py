"""Proposes the stretches of the stream that may be a call, by their level alone.

Two trackers follow the level. One follows a whole sound, down to the background, and finds a call in a quiet room with
all its soft consonants. The other follows only the loudest part of a sound, and finds a call that is made over talk.
Their proposals may overlap, and the pipeline keeps the one that is most like a call.
"""

import collections
import itertools
from dataclasses import dataclass, replace

import numpy as np

from kakerlak.audio.sound import BLOCK, Sound
from kakerlak.hearing.background import BLOCK_SECONDS, Background

# A sound lasts while it is this far above what goes on in the background.
SUSTAIN_DB = 1.5
# A sound is proposed only if its peak is this far above that, which few of a television's own peaks are.
STANDS_OUT_DB = 6
# A whole sound reaches this far below its peak. What is softer is its echo.
WHOLE_DEPTH_DB = 22
# The loudest part of a sound reaches this far below its peak. Talk at the table is mostly softer.
LOUDEST_DEPTH_DB = 8
# A new sound starts with a rise of this much over the last few blocks, which a fading echo never has.
RISE_DB = 4
RISE_BLOCKS = 8
# A whole sound is proposed after this much quiet. The closure of a stop consonant is seldom as long.
PAUSE_BLOCKS = 4
# A gap of this length parts two sounds.
GAP_BLOCKS = 8
# Sounds with less than this between them are also proposed together, since they may be a stammer.
JOINING_BLOCKS = 17
# Only a first sound of at most this length can be a false start or a filler before a call.
FALSE_START_BLOCKS = 50
# A sound that has been held this long without a dip is proposed while it lasts, since it may be a hum.
HELD_BLOCKS = 50
# A sound that is longer than this is no call, unless it was held.
LONGEST_BLOCKS = 100
# A call is at least this long. A card or a click is shorter.
SHORTEST_BLOCKS = 4
# This much is kept from before a sound, because a soft "s" or "h" comes before the sound is noticed.
LEAD_BLOCKS = 9
# This much is kept from after a sound, where so much has come in.
TAIL_BLOCKS = 7
# The level before a sound is measured over this long.
CONTEXT_BLOCKS = 25
# The loudest part is not proposed after the whole sound, unless that started earlier by more than this.
DIFFERENT_BLOCKS = 7

# Two sounds that touch are each at least this long, and have a dip this deep between them.
HALF_BLOCKS = 10
DIP_DB = 4
# Each is decoded with this much of the other.
HALF_MARGIN_BLOCKS = 4

_KEPT_BLOCKS = 2 * LONGEST_BLOCKS + CONTEXT_BLOCKS


@dataclass(frozen=True, eq=False)
class Proposal:
    """A stretch of the stream, with the levels around it. Positions are in blocks, and levels in dBFS."""

    start: int
    end: int
    sound: Sound  # with a lead and a tail
    lead: int
    peak_db: float
    before_db: float  # the peak of the half second before the lead
    after_db: float  # the mean level since the end
    ongoing_db: float
    noise_db: float
    ended: bool = True

    @property
    def seconds(self) -> float:
        return (self.end - self.start) * BLOCK_SECONDS

    @property
    def without_tail(self) -> Sound:
        return self.sound[: (self.lead + self.end - self.start + 1) * BLOCK]


@dataclass
class _Span:
    """A sound that a tracker is following."""

    start: int
    end: int
    peak_db: float


class Spotter:
    """Takes one block after another, and proposes each sound as soon as it has ended."""

    def __init__(self, background: Background) -> None:
        self.background = background
        self.position = 0
        self._blocks: collections.deque[Sound] = collections.deque(maxlen=_KEPT_BLOCKS)
        self._levels: collections.deque[float] = collections.deque(maxlen=_KEPT_BLOCKS)
        self._whole: _Span | None = None
        self._loudest: _Span | None = None
        self._previous: _Span | None = None  # the whole sound before this one
        self._barrier = 0  # Nothing that is proposed starts before this.

    @property
    def open_since(self) -> int:
        """No proposal that is still to come starts before this, unless it joins one that has been made."""
        spans = [span for span in (self._whole, self._loudest) if span and self._may_be_proposed(span)]
        return min((span.start for span in spans), default=self.position - 1)

    @property
    def sounding_db(self) -> float | None:
        """The peak of the loud part that is being followed now, if there is one."""
        span = self._loudest
        return span.peak_db if span and self._may_be_proposed(span) else None

    def is_held(self, start: int) -> bool:
        """Whether the sound that began here has kept its level until now."""
        levels = self._levels_of(start + GAP_BLOCKS, self.position)
        return len(levels) > 0 and bool(levels.min() > levels.max() - WHOLE_DEPTH_DB / 2)

    def skip(self) -> None:
        """Lets a block go by unheard."""
        self.position += 1
        self._blocks.clear()
        self._levels.clear()
        self.cut(self.position)

    def cut(self, position: int) -> None:
        """All before this position is dealt with. A sound that runs on past it is followed from there."""
        self._barrier, self._previous = max(self._barrier, position), None
        self._whole, self._loudest = self._rest(self._whole), self._rest(self._loudest)

    def flush(self) -> list[Proposal]:
        """Proposes the sound that is going on, because no more of it will be heard."""
        whole = self._whole
        proposals = self._of_whole(whole) if whole and self.position - whole.end < PAUSE_BLOCKS else []
        self.cut(self.position)
        return proposals

    def push(self, block: Sound) -> list[Proposal]:
        level = self.background.measure(block)
        rising = level > min(itertools.islice(reversed(self._levels), RISE_BLOCKS), default=-200) + RISE_DB
        self._blocks.append(block)
        self._levels.append(level)
        self.position += 1
        self._whole = self._follow(self._whole, level, rising, WHOLE_DEPTH_DB)
        self._loudest = self._follow(self._loudest, level, rising, LOUDEST_DEPTH_DB)
        proposals = []
        if whole := self._whole:
            quiet = self.position - whole.end
            if quiet == PAUSE_BLOCKS:
                proposals += self._of_whole(whole)
            if self.position - whole.start == HELD_BLOCKS and self.is_held(whole.start):
                proposals += [replace(each, ended=False) for each in self._proposals([whole])]
            if quiet == GAP_BLOCKS:
                self._previous, self._whole = whole, None
        if self._loudest and self.position - self._loudest.end == GAP_BLOCKS:
            proposals += self._of_loudest_part(self._loudest, whole)
            self._loudest = None
        return proposals

    def halves(self, proposal: Proposal) -> list[Proposal]:
        """The parts on either side of the proposal's deepest dip, if it has one that could part two sounds."""
        levels = self._levels_of(proposal.start, proposal.end)
        if len(levels) <= 2 * HALF_BLOCKS:
            return []
        walls = np.minimum(np.maximum.accumulate(levels), np.maximum.accumulate(levels[::-1])[::-1])
        depths = (walls - levels)[HALF_BLOCKS:-HALF_BLOCKS]
        if depths.max() < DIP_DB:
            return []
        dip = HALF_BLOCKS + int(depths.argmax())
        first = _Span(proposal.start, proposal.start + dip, float(levels[:dip].max()))
        second = _Span(first.end, proposal.end, float(levels[dip:].max()))
        return [self._proposal(first, tail=HALF_MARGIN_BLOCKS), self._proposal(second, lead=HALF_MARGIN_BLOCKS)]

    def _follow(self, span: _Span | None, level: float, rising: bool, depth_db: float) -> _Span | None:
        floor_db = self.background.ongoing_db + SUSTAIN_DB
        if level <= floor_db or (span is None and not rising):
            return span
        if span is None or level > span.peak_db:
            return _Span(self._start_of(max(floor_db, level - depth_db)), self.position, level)
        if level > span.peak_db - depth_db:
            span.end = self.position
        return span

    def _start_of(self, threshold_db: float) -> int:
        """Where the level last rose above the threshold after a gap."""
        start = self.position - 1
        for position, level in zip(range(start, self._barrier - 1, -1), reversed(self._levels), strict=False):
            if start - position > GAP_BLOCKS:
                break
            if level > threshold_db:
                start = position
        return start

    def _rest(self, span: _Span | None) -> _Span | None:
        if span is None or span.start >= self._barrier:
            return span
        if span.end <= self._barrier + PAUSE_BLOCKS:
            return None
        return _Span(self._barrier, span.end, float(self._levels_of(self._barrier, span.end).max()))

    def _may_be_proposed(self, span: _Span) -> bool:
        stands_out = span.peak_db > self.background.ongoing_db + STANDS_OUT_DB
        return stands_out and span.end - span.start <= LONGEST_BLOCKS

    def _of_whole(self, whole: _Span) -> list[Proposal]:
        spans, first = [whole], self._previous
        if first and 0 < whole.start - first.end < JOINING_BLOCKS and first.end - first.start <= FALSE_START_BLOCKS:
            as_loud = abs(first.peak_db - whole.peak_db) < WHOLE_DEPTH_DB / 2
            if as_loud and self._may_be_proposed(first):
                spans.append(_Span(first.start, whole.end, max(first.peak_db, whole.peak_db)))
        return self._proposals(spans)

    def _of_loudest_part(self, part: _Span, whole: _Span | None) -> list[Proposal]:
        if whole and self._may_be_proposed(whole):
            whole_was_proposed = self.position - whole.end >= PAUSE_BLOCKS
            if whole_was_proposed and part.start - whole.start <= DIFFERENT_BLOCKS:
                return []
        return self._proposals([part])

    def _levels_of(self, start: int, end: int) -> np.ndarray:
        first = self.position - len(self._levels)
        return np.array(self._levels)[max(0, start - first) : max(0, end - first)]

    def _proposals(self, spans: list[_Span]) -> list[Proposal]:
        spans = [span for span in spans if self._may_be_proposed(span) and span.end - span.start >= SHORTEST_BLOCKS]
        return [self._proposal(span) for span in spans]

    def _proposal(self, span: _Span, lead: int = LEAD_BLOCKS, tail: int = TAIL_BLOCKS) -> Proposal:
        background, oldest = self.background, self.position - len(self._blocks)
        first = max(oldest, span.start - lead)
        blocks = list(itertools.islice(self._blocks, first - oldest, span.end + tail - oldest))
        before = self._levels_of(max(self._barrier, first - CONTEXT_BLOCKS), first + lead // 2)
        after = self._levels_of(span.end + 1, span.end + GAP_BLOCKS + 1)
        return Proposal(
            span.start,
            span.end,
            np.concatenate(blocks),
            span.start - first,
            span.peak_db,
            before_db=float(before.max(initial=background.ongoing_db)),
            after_db=float(after.mean()) if len(after) else span.peak_db - WHOLE_DEPTH_DB / 2,
            ongoing_db=background.ongoing_db,
            noise_db=background.noise_db,
        )
