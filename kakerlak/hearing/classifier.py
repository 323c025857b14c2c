"""From a stretch of sound to the probability of each thing that it may have been."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from kakerlak.audio.sound import BLOCK
from kakerlak.game.cards import Answer, Call, NoCall
from kakerlak.hearing.answers import AnswerRecogniser
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import KINDS, ONLY_TALK, Heard, Other
from kakerlak.hearing.memory import LIKENESS_FEATURES, Comparison, Known, voice_terms
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.margins import Margins
from kakerlak.hearing.model.published import PublishedModel
from kakerlak.hearing.model.recogniser import Recogniser
from kakerlak.hearing.pitch import Pitch
from kakerlak.hearing.spectrum import SpectralDetector
from kakerlak.hearing.spotter import Proposal
from kakerlak.hearing.take import Take
from kakerlak.hearing.weights import Candidate, Weights, kind_of, softmax
from kakerlak.language.languages import Word
from kakerlak.language.vocabulary import Vocabulary

# A sound drowns no call if it is this far under the table's calls, and may drown any from this far under.
MASKS_NOTHING_DB = 14
MASKS_ALL_DB = 5
# Until the table's calls have been heard, they are taken to be this far above the ongoing sound.
USUAL_OVER_ONGOING_DB = 20
# A sound of this length can cover a whole call.
MASKING_SECONDS = 0.35
# No voice is taken to be more than this many times likelier from one player than from another.
MOST_VOICE_RATIO = 1000
# A sound that is shorter than this says less of whose voice it is.
VOICE_SECONDS = 0.25
# The word that a published model hears gains this much in log-odds, and each other word loses as much.
AGREEMENT_NATS = 3.0
# This share of the log-odds from takes that are beyond doubt counts in the choice between calls.
RULED_SHARE = 0.3


class Classifier:
    """Gives each kind of sound a probability, from Vosk's scores, the spectrum and the players' own takes."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        recogniser: Recogniser,
        detector: SpectralDetector,
        weights: Weights,
        answers: AnswerRecogniser | None = None,
        published: PublishedModel | None = None,
    ) -> None:
        self.player: str | None = None  # whose turn it is
        self.known: Sequence[Known] = ()
        self.expects_answers: frozenset[Answer] = frozenset()
        self.observer: Callable[[Heard], None] | None = None  # sees every proposal, for fitting
        self._words = tuple(word for word in vocabulary.words if word.pronunciations)
        self._recogniser, self._detector, self._weights = recogniser, detector, weights
        self._answers, self._published = answers, published

    def classify(self, proposal: Proposal, usual_db: float | None) -> Heard:
        lead = proposal.lead * BLOCK
        pitch = Pitch.of(proposal.without_tail[lead:])
        take = Take.of(proposal.without_tail, lead, pitch.hertz)
        margins = Margins(self._recogniser.scores(proposal.sound))
        spectrum = self._detector.z_scores(take, pitch)
        evidence = Evidence(proposal, take, margins, self._words, spectrum, self._detector.odds(spectrum), usual_db)
        heard = self.weigh(evidence, self.known)
        answer = self._answers.answer(evidence, heard) if self._answers and self.expects_answers else None
        if answer in self.expects_answers:
            heard = replace(heard, probabilities=ONLY_TALK, answer=answer)
        if self.observer:
            self.observer(heard)
        return heard

    def weigh(self, evidence: Evidence, known: Sequence[Known]) -> Heard:
        """What the sound was, in the light of these known takes."""
        proposal, comparison = evidence.proposal, Comparison(evidence.take, known)
        scores = self._weights.scores(with_likeness(evidence, comparison, self.player))
        scores |= _by_ruled_takes(scores, comparison.ruled_odds(self.player))
        for candidate in scores:
            if not proposal.ended and candidate not in (Call.MMM, NoCall.FILLER, *Other):
                scores[candidate] = -math.inf  # Only a hum or a filler is whole before it ends.
        if self._published:
            second_opinion = self._published.hear(proposal.sound)
            for each in evidence.best_words.values():
                scores[each] += AGREEMENT_NATS if each.call == second_opinion else -AGREEMENT_NATS
        probabilities = dict.fromkeys(KINDS, 0.0)
        for candidate, probability in zip(scores, softmax(np.array(list(scores.values()))), strict=True):
            probabilities[kind_of(candidate)] += float(probability)
        call = max(Call, key=probabilities.__getitem__)
        heard = Heard(
            proposal.start * BLOCK_SECONDS,
            proposal.end * BLOCK_SECONDS,
            probabilities,
            finished=_finished(evidence, scores),
            own_voice=self._own_voice(comparison, known, call) ** min(1, proposal.seconds / VOICE_SECONDS),
            masking=_masking(proposal, evidence.usual_db),
            familiar=frozenset(each.call for each in known if each.call and each.player == self.player),
            evidence=evidence,
        )
        word = evidence.best_words.get(heard.finished or call)
        said_as_a_word = word and scores[word] > scores.get(word.call, -math.inf)
        return replace(heard, name=word.name) if word and said_as_a_word else heard

    def _own_voice(self, comparison: Comparison, known: Sequence[Known], call: Call) -> float:
        others = sorted({each.player for each in known if each.player} - {self.player})
        if not (self.player and others):
            return 1
        weights = np.array([self._weights.voices.get(name, 0) for name in voice_terms(call)])
        own, *theirs = softmax(comparison.voices([self.player, *others], call) @ weights)
        return float(np.clip(own / np.mean(theirs), 1 / MOST_VOICE_RATIO, MOST_VOICE_RATIO))


def with_likeness(evidence: Evidence, comparison: Comparison, player: str | None) -> Evidence:
    likeness = comparison.likeness(player)
    return replace(
        evidence, likeness={call: dict(zip(LIKENESS_FEATURES, likeness[call], strict=True)) for call in Call}
    )


def _by_ruled_takes(scores: Mapping[Candidate, float], odds: Mapping[Call, float]) -> dict[Candidate, float]:
    """A sound that is like one that she enrolled, or that the table accepted, is not doubted again.

    The likeliest call then leads all that is no call by those odds, however it is pronounced. Takes of two short
    words can be much alike, so the odds only add to the other evidence of which call it was.
    """
    if not odds:
        return {}
    calls = {each: score for each, score in scores.items() if isinstance(each, Word | Call)}
    no_calls = {each: score for each, score in scores.items() if each not in calls}
    by_call = {kind_of(each): score for each, score in calls.items()}
    raised: dict[Candidate, float] = {call: by_call[call] + RULED_SHARE * odds[call] for call in odds}
    lead = max(*calls.values(), *raised.values()) - max(no_calls.values())
    shortfall = max(0, max(odds.values()) - lead)
    return raised | {each: score - shortfall for each, score in no_calls.items()}


def _finished(evidence: Evidence, scores: Mapping[Candidate, float]) -> Call | None:
    """The word that came after the false start or the filler, where the sound is likeliest to be one of those."""
    markers: dict[Candidate, str] = {NoCall.STAMMER: grammar.AFTER_FALSE_START, NoCall.FILLER: grammar.AFTER_FILLER}
    marker = markers.get(max(scores, key=scores.__getitem__))
    if marker is None:
        return None
    word, margin = evidence.marked_word(marker)
    return word.call if margin > 0 or marker == grammar.AFTER_FALSE_START else None


def _masking(proposal: Proposal, usual_db: float | None) -> float:
    if usual_db is None:
        usual_db = proposal.ongoing_db + USUAL_OVER_ONGOING_DB
    loud = np.interp(usual_db - proposal.peak_db, (MASKS_ALL_DB, MASKS_NOTHING_DB), (1, 0))
    return float(loud * min(1, proposal.seconds / MASKING_SECONDS) ** 2)
