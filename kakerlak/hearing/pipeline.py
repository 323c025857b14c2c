"""The streaming pipeline: blocks of 20 ms in, `Heard` out."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kakerlak.audio.sound import BLOCK, Sound, is_dead
from kakerlak.game.cards import VEGETABLES, Answer, Call, NoCall
from kakerlak.hearing.background import BLOCK_SECONDS, SMOOTHING_BLOCKS, Background, CallLevel, steady_noise
from kakerlak.hearing.bandwidth import Bandwidth
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.heard import Heard, Other
from kakerlak.hearing.highpass import HighPassFilter
from kakerlak.hearing.spotter import GAP_BLOCKS, JOINING_BLOCKS, LONGEST_BLOCKS, Proposal, Spotter

# A call that is this probable is beyond doubt, so it gets no second look and is not taken for a false start.
CLEAR = 0.95
# More of a sound that is this probably a noise is noise too, unless it gets louder by this much.
CLEAR_NOISE = 0.9
SAME_PEAK_DB = 2
# A sound that is this probably a word or a stammer, but no sure word, is also heard in halves.
WORDLIKE = 0.3
# A sound that is this probably an attempt at a call is reported though it may be part of something longer.
LIKELY = 0.5
# A word is no longer than this, and its vowel no longer than that.
WORD_SECONDS = 1.0
VOWEL_SECONDS = 0.3
# What follows a call may belong to it, as after a false start, if it is no further below it than this.
BELONGING_DB = 7
# The background is too loud to referee in when it comes this near to the table's calls, and is quiet again further off.
TOO_NOISY_DB = 5
QUIET_AGAIN_DB = 8
# Until the table's calls have been heard, they are taken to peak at this level.
DEFAULT_CALL_DB = -18
# A recording is searched this far for the sound of its room.
OPENING_BLOCKS = 100
QUIETEST_SHARE = 0.1


@dataclass(eq=False)
class _Pending:
    """A sound that a later proposal may still replace."""

    proposal: Proposal
    heard: Heard
    reported: bool = False


class Pipeline:
    """Reports each sound soon after it ends, again if more of it changes the answer, and a last time as final."""

    def __init__(self, classifier: Classifier, noise: np.ndarray | None = None, whole: bool = False) -> None:
        """With `whole`, as for a sample that is made on request, no part of a sound is kept for being like a call."""
        self.classifier, self._whole = classifier, whole
        self.too_noisy = False
        self._filter, self._background = HighPassFilter(), Background(noise)
        self._spotter, self._calls, self._bandwidth = Spotter(self._background), CallLevel(), Bandwidth()
        self._pending: list[_Pending] = []
        self._last_word: _Pending | None = None

    @property
    def now(self) -> float:
        return self._spotter.position * BLOCK_SECONDS

    @property
    def heard_until(self) -> float:
        """Every sound that started before this has had its final report."""
        return min([self._spotter.open_since, *(each.proposal.start for each in self._pending)]) * BLOCK_SECONDS

    @property
    def busy(self) -> bool:
        """Whether a sound stands out from the background now, or has yet to get its final report."""
        return bool(self._pending) or self._spotter.open_since < self._spotter.position - 1

    @property
    def narrow_band(self) -> bool:
        return self._bandwidth.narrow

    def feed(self, block: Sound) -> list[Heard]:
        for proposal in self._spotter.push(self._filter.filter(block)):
            self._consider(proposal)
        self._watch_the_background()
        reports = [report for each in list(self._pending) if (report := self._report(each))]
        return sorted(reports, key=lambda heard: heard.start)

    def skip(self) -> list[Heard]:
        """Lets a block go by unheard, because the referee itself is making a sound."""
        reports = self.close()
        self._filter.reset()
        self._spotter.skip()
        return reports

    def new_turn(self, player: str) -> None:
        """What comes now is no continuation of a sound that has ended."""
        self.classifier.player = player
        for each in list(self._pending):
            self._finalise(each)
            self._spotter.cut(each.proposal.end)

    def expect_answers(self, answers: frozenset[Answer]) -> None:
        self.classifier.expects_answers = answers

    def close(self) -> list[Heard]:
        """Ends the sound here, if there is one."""
        for proposal in self._spotter.flush():
            self._consider(proposal)
        return [self._finalise(each) for each in sorted(self._pending, key=lambda each: each.proposal.start)]

    def _consider(self, proposal: Proposal) -> None:
        if self._whole:
            self._keep_the_longest(proposal)
        else:
            self._keep_the_likeliest(proposal)

    def _keep_the_longest(self, proposal: Proposal) -> None:
        rivals = self._rivals(proposal)
        if all(proposal.seconds > each.proposal.seconds for each in rivals):
            self._put(self._classified(proposal), rivals)

    def _keep_the_likeliest(self, proposal: Proposal) -> None:
        """Non-maximum suppression: of the proposals that overlap, the one that is most like a call is kept."""
        if any(_needs_no_second_look(each, proposal) for each in self._rivals(proposal)):
            return
        whole = self._classified(proposal)
        if self._last_word and _is_rest_of(whole, self._last_word):
            return
        for new in self._split(whole) or [whole]:
            rivals = self._rivals(new.proposal)
            if len(rivals) == 1 and _is_more_of_a_word(new, rivals[0]):
                surer = max(new.heard, rivals[0].heard, key=lambda heard: heard.probability)
                new.heard = replace(new.heard, probabilities=surer.probabilities, name=surer.name)
            elif not _replaces(new, rivals):
                continue
            for old in rivals:
                if old.reported and (old.heard.heard, old.heard.sure) == (new.heard.heard, new.heard.sure):
                    new.heard = replace(new.heard, decided_at=old.heard.decided_at)
            self._put(new, rivals)

    def _rivals(self, proposal: Proposal) -> list[_Pending]:
        return [each for each in self._pending if _overlap(each.proposal, proposal)]

    def _put(self, new: _Pending, rivals: Sequence[_Pending]) -> None:
        self._pending = [each for each in self._pending if each not in rivals] + [new]

    def _classified(self, proposal: Proposal) -> _Pending:
        return _Pending(proposal, replace(self.classifier.classify(proposal, self._calls.usual_db), final=False))

    def _split(self, whole: _Pending) -> list[_Pending]:
        """A sound with something of a word in it may be a call that touches another sound, and is clearer in halves."""
        heard = whole.heard
        wordlike = sum(heard.probabilities[kind] for kind in (*VEGETABLES, NoCall.STAMMER))
        if wordlike < WORDLIKE or (heard.sure and heard.heard in VEGETABLES):
            return []
        halves = [self._classified(half) for half in self._spotter.halves(whole.proposal)]
        if len({half.heard.heard for half in halves}) < 2:
            return []  # Each syllable of a word can pass for the whole of it.
        is_call = [half.heard.sure and isinstance(half.heard.heard, Call) for half in halves]
        if is_call[0] or (is_call[1] and not _ends_in_a_word(heard)):
            return halves
        return []

    def _report(self, pending: _Pending) -> Heard | None:
        quiet = self._spotter.position - pending.proposal.end
        if quiet >= JOINING_BLOCKS and not self._may_go_on(pending):
            return self._finalise(pending)
        # A word is reported at its first pause. Any other sound may be half of one, and waits for a gap.
        if pending.reported or not (quiet >= GAP_BLOCKS or _is_likely_word(pending.heard)):
            return None
        pending.reported = True
        pending.heard = replace(pending.heard, decided_at=pending.heard.decided_at or self.now)
        return pending.heard

    def _may_go_on(self, pending: _Pending) -> bool:
        """Whether the sound that is being followed now may yet be proposed together with this one."""
        spotter, proposal = self._spotter, pending.proposal
        follows = spotter.open_since < min(proposal.end + JOINING_BLOCKS, spotter.position - 1)
        if not follows or spotter.position - proposal.start > LONGEST_BLOCKS + GAP_BLOCKS:
            return False
        as_loud = spotter.sounding_db is not None and spotter.sounding_db > proposal.peak_db - BELONGING_DB
        return as_loud or pending.heard.attempt < LIKELY

    def _finalise(self, pending: _Pending) -> Heard:
        proposal, heard = pending.proposal, pending.heard
        self._pending.remove(pending)
        if heard.attempt >= LIKELY:
            self._background.leave_out(self._spotter.position - proposal.start)
            if proposal.ended:  # A hum that goes on is heard only once.
                self._spotter.cut(proposal.end)
        if heard.heard in VEGETABLES:
            self._last_word = pending
        if heard.sure and isinstance(heard.heard, Call):
            self._calls.add(proposal.peak_db)
        if heard.evidence:
            self._bandwidth.add(heard.evidence.take)
        return replace(heard, final=True, decided_at=heard.decided_at or self.now)

    def _watch_the_background(self) -> None:
        usual_db = self._calls.usual_db
        under_calls_db = (DEFAULT_CALL_DB if usual_db is None else usual_db) - self._background.ongoing_db
        self.too_noisy = self._background.well_known and under_calls_db < (
            QUIET_AGAIN_DB if self.too_noisy else TOO_NOISY_DB
        )


def _overlap(one: Proposal, other: Proposal) -> bool:
    return one.start < other.end and other.start < one.end


def _needs_no_second_look(pending: _Pending, proposal: Proposal) -> bool:
    """Decoding is most of what listening costs, so a proposal that can hardly change the answer is passed over."""
    old = pending.proposal
    moved = max(abs(old.start - proposal.start), abs(old.end - proposal.end))
    if pending.heard.probabilities[Other.NOISE] >= CLEAR_NOISE:
        return proposal.start <= old.start and proposal.peak_db <= old.peak_db + SAME_PEAK_DB
    return moved == 0 or (moved < GAP_BLOCKS and pending.heard.attempt >= CLEAR and pending.heard.sure)


def _is_likely_word(heard: Heard) -> bool:
    return heard.heard in VEGETABLES and heard.probability >= LIKELY


def _is_clear_word(heard: Heard) -> bool:
    return heard.heard in VEGETABLES and heard.probability >= CLEAR


def _ends_in_a_word(heard: Heard) -> bool:
    """Whether it is a word after a false start or a filler."""
    return heard.heard in (NoCall.STAMMER, NoCall.FILLER) and heard.finished is not None


def _is_a_vowel(pending: _Pending) -> bool:
    """The loudest part of any word can pass for a short filler."""
    return pending.heard.heard == NoCall.FILLER and pending.proposal.seconds < VOWEL_SECONDS


def _is_more_of_a_word(new: _Pending, old: _Pending) -> bool:
    """The rest of a word whose loudest part was kept would otherwise be heard as a second call."""
    same_word = new.heard.heard == old.heard.heard and new.heard.heard in VEGETABLES
    return same_word and old.proposal.seconds < new.proposal.seconds <= WORD_SECONDS


def _is_rest_of(new: _Pending, word: _Pending) -> bool:
    """A word may be final at its first syllable, if the next is much softer."""
    return new.proposal.start == word.proposal.end and new.heard.heard == word.heard.heard


def _replaces(new: _Pending, rivals: Sequence[_Pending]) -> bool:
    """A stammer is more like a call in its last part than as a whole, and still wins unless it began with a call."""
    if not rivals:
        return True
    first = min(rivals, key=lambda each: each.proposal.start)
    began_with_a_call = _is_clear_word(first.heard) and first.proposal.start < new.proposal.start + GAP_BLOCKS
    if _ends_in_a_word(new.heard):
        return not began_with_a_call
    if new.proposal.seconds <= WORD_SECONDS and all(_is_a_vowel(each) for each in rivals):
        return True
    return new.heard.attempt >= max(each.heard.attempt for each in rivals)


def hear_recording(classifier: Classifier, blocks: Iterable[Sound], whole: bool = False) -> Iterator[Heard]:
    """The final reports for a recording, from a fresh start."""
    blocks = iter(blocks)
    opening = list(itertools.islice(blocks, OPENING_BLOCKS))
    pipeline = Pipeline(classifier, _noise_of(opening), whole)
    for block in itertools.chain(opening, blocks):
        yield from (heard for heard in pipeline.feed(block) if heard.final)
    for _ in range(GAP_BLOCKS if pipeline.busy else 0):
        yield from (heard for heard in pipeline.feed(np.zeros(BLOCK, np.float32)) if heard.final)
    yield from pipeline.close()


def _noise_of(opening: Sequence[Sound]) -> np.ndarray:
    """A recording may start in mid-call or with an encoder's zeros, so its room is taken from its quietest blocks."""
    live = list(itertools.dropwhile(is_dead, opening))[1:]
    quietest = sorted(live, key=np.var)[: max(1, int(len(live) * QUIETEST_SHARE))]
    return steady_noise(quietest * SMOOTHING_BLOCKS)
