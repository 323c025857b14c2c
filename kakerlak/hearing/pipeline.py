"""The streaming pipeline: blocks of 20 ms in, `Heard` out."""

import collections
import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Answer, Call, NoCall
from kakerlak.game.players import PlayerId
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.bandwidth import Bandwidth
from kakerlak.hearing.classifier import DEFAULT_CALL_DBFS, Classifier, TurnContext
from kakerlak.hearing.evidence import Evidence, Examiner
from kakerlak.hearing.heard import SURE, Heard
from kakerlak.hearing.proposals import Proposal, Proposer
from kakerlak.hearing.spotter import KEY_DELAY_BLOCKS, LATEST_BLOCKS, LONGEST_BLOCKS, SAME_BLOCKS
from kakerlak.hearing.takes import Known

# A sound that starts within this time of another's end may be more of it, as after a false start. Guessed.
JOINING_SECONDS = 0.3
# The background is too loud to referee in when it comes this near to the table's calls, and is quiet again from that
# much further off. Measured with a television.
TOO_NOISY_DB = 3
# The median of this many calls follows a laptop that is moved, and is not thrown by a shout. Guessed.
CALLS = 15
# A fumbled start is among so many proposals before the call. Guessed.
EARLIER_SOUNDS = 6
# A sound that is this probably one whole attempt may take the place of two. Guessed.
NEARLY_WHOLE = 0.85


class Pipeline:
    """Reports each sound soon after it ends, again if more of it changes the answer, and a last time as final."""

    def __init__(self, proposer: Proposer, examiner: Examiner, classifier: Classifier, context: TurnContext) -> None:
        self.too_noisy = False
        self._context = context
        self._proposer, self._examiner, self._classifier = proposer, examiner, classifier
        self._bandwidth = Bandwidth()
        self._to_embed = [each.take for each in context.known]
        self._earlier: list[Evidence] = []  # of this turn
        self._pending: list[Heard] = []
        self._call_levels: collections.deque[float] = collections.deque(maxlen=CALLS)
        self._done_until = 0.0  # the end of the last attempt that is final
        self._is_held = False  # That attempt was reported before its end, and still goes on.

    @property
    def now(self) -> float:
        return self._proposer.position * BLOCK_SECONDS

    @property
    def heard_until(self) -> float:
        """Every sound that started before this has had its final report."""
        return min([self._open_since, *(each.start for each in self._pending)])

    @property
    def busy(self) -> bool:
        """Whether a sound is going on now, or has yet to get its final report."""
        return bool(self._pending) or self._proposer.sounding_since is not None

    @property
    def narrow_band(self) -> bool:
        return self._bandwidth.narrow

    def feed(self, block: Sound) -> list[Heard]:
        if self._to_embed:  # One stored take a block, so that neither the start nor the first verdict waits for all.
            self._classifier.embed(self._to_embed.pop())
        if self._is_held:
            self._done_until, self._is_held = self.now, self._proposer.sounding_since is not None
        reports = [heard for proposal in self._proposer.push(block) if (heard := self._consider(proposal))]
        headroom_db = (self._context.usual_dbfs or DEFAULT_CALL_DBFS) - self._proposer.background_dbfs
        self.too_noisy = headroom_db < TOO_NOISY_DB * (1 + self.too_noisy)
        return reports + [self._finalise(each) for each in list(self._pending) if self._is_over(each)]

    def skip(self) -> list[Heard]:
        """Lets a block go by unheard, because the referee itself is making a sound."""
        reports = self.close()
        self._proposer.skip()
        return reports

    def know(self, known: Sequence[Known]) -> None:
        self._context = replace(self._context, known=known)

    def expect_answers(self, answers: frozenset[Answer]) -> None:
        self._context = replace(self._context, answers=answers)

    def new_turn(self, player: PlayerId) -> None:
        """What comes now is no continuation of a sound that has ended."""
        self._context = replace(self._context, player=player)
        for each in list(self._pending):
            self._finalise(each)
        self._proposer.new_turn()
        self._earlier = []

    def close(self) -> list[Heard]:
        """Ends the sound here, if there is one."""
        for proposal in self._proposer.flush():
            self._consider(proposal)
        return [self._finalise(each) for each in list(self._pending)]

    @property
    def _open_since(self) -> float:
        since = self._proposer.sounding_since
        return (self._proposer.position - KEY_DELAY_BLOCKS if since is None else since) * BLOCK_SECONDS

    def _consider(self, proposal: Proposal) -> Heard | None:
        if (proposal.span.start + SAME_BLOCKS) * BLOCK_SECONDS < self._done_until:
            return None
        evidence = self._examiner.examine(proposal)
        heard = self._classifier.classify(evidence, self._context, self._earlier)
        self._earlier = [*self._earlier[1 - EARLIER_SOUNDS :], evidence]
        if heard.finished and isinstance(heard.heard, NoCall):  # It takes in the filler or the false start before it.
            heard = replace(heard, start=heard.start - len(proposal.before) / 2 * BLOCK_SECONDS)
        rivals = [each for each in self._pending if each.overlaps(heard)]
        if not _replaces(heard, rivals):
            self._pending = [_merged(each, heard, rivals) if each in rivals else each for each in self._pending]
            return None
        for each in rivals:
            heard = _merged(heard, each, [heard])
        heard = replace(heard, final=False, decided_at=self.now)
        for each in rivals:  # Where a little more of the sound changes nothing, it was decided then, and had ended.
            is_whole = each.end > heard.end - SAME_BLOCKS * BLOCK_SECONDS
            if is_whole and (each.heard, each.sure) == (heard.heard, heard.sure):
                end = heard.end if heard.end < each.decided_at else each.end
                heard = replace(heard, end=end, decided_at=each.decided_at)
        others = (each for each in self._pending if each not in rivals)
        self._pending = sorted([*others, heard], key=lambda each: each.start)
        return heard

    def _is_over(self, heard: Heard) -> bool:
        """Whether no proposal that is still to come can hold this sound."""
        out_of_reach = self.now > heard.start + (LONGEST_BLOCKS + LATEST_BLOCKS) * BLOCK_SECONDS
        joined = heard.end + JOINING_SECONDS
        return out_of_reach or (self.now >= joined and self._open_since > joined - 2 * KEY_DELAY_BLOCKS * BLOCK_SECONDS)

    def _finalise(self, heard: Heard) -> Heard:
        self._pending.remove(heard)
        if heard.attempt >= 1 / 2:
            self._done_until = max(self._done_until, heard.end)
            self._is_held = heard.end - heard.start >= (LONGEST_BLOCKS - 1) * BLOCK_SECONDS and heard.heard == Call.MMM
        if heard.evidence:
            self._bandwidth.add(heard.evidence.take)
            if heard.probability >= SURE and isinstance(heard.heard, Call):
                self._call_levels.append(heard.evidence.take.level_dbfs)
            if len(self._call_levels) > 1:
                self._context = replace(self._context, usual_dbfs=statistics.median(self._call_levels))
        return replace(heard, final=True)


def _merged(kept: Heard, dropped: Heard, reports: Sequence[Heard]) -> Heard:
    """A call that a dropped proposal holds, and that none of the reports tells of, may lie under the kept one.

    It counts for less if that proposal's start is unlikely.
    """
    told = {each.finished or each.heard for each in reports}
    share = math.sqrt(dropped.evidence.proposal.span.probability) if dropped.evidence else 1
    untold = (call for call in Call if call not in told)
    return kept.hiding({call: share * (dropped.probabilities[call] + dropped.hides(call)) for call in untold})


def _wholeness(heard: Heard) -> float:
    """The probability that the sound is an attempt or an answer, and holds no other. A false start is no other."""
    return 1 if heard.answer else heard.attempt * (1 - heard.masking * (1 - heard.probabilities[NoCall.STAMMER]))


def _likelihood(heard: Heard) -> float:
    """The probability that the sound is whole, and that it starts where the report says."""
    return _wholeness(heard) * (heard.evidence.proposal.span.probability if heard.evidence else 1)


def _replaces(heard: Heard, earlier: Sequence[Heard]) -> bool:
    """A report that has heard more of a sound is kept if it is probably whole, or as whole as the earlier one.

    To make one call of two sounds, it has to be nearly as whole as each of them. One that leaves out the earlier
    report's start has to be the likelier of the two.
    """
    enough = NEARLY_WHOLE if len(earlier) > 1 and not heard.finished else 1 / 2
    return all(
        _wholeness(heard) >= min(_wholeness(each), enough)
        if heard.start <= each.start + SAME_BLOCKS * BLOCK_SECONDS
        else _likelihood(heard) >= _likelihood(each)
        for each in earlier
    )
