"""The third stage of hearing: from the evidence to the probability of each thing that the sound may have been."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kakerlak.game.cards import VEGETABLES, Answer, Call, Name, NoCall
from kakerlak.hearing import terms
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.embedder import Embedding
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import ATTEMPTS, KINDS, ONLY_TALK, Heard, Kind
from kakerlak.hearing.likeness import Likeness
from kakerlak.hearing.model.network import sigmoid, softmax
from kakerlak.hearing.take import Take
from kakerlak.hearing.takes import Known
from kakerlak.hearing.terms import Candidate
from kakerlak.hearing.weights import Weights
from kakerlak.language.languages import Word
from kakerlak.language.vocabulary import Vocabulary

# With this probability the known takes mislead, so that they alone never make a fault of a clear right call. Guessed.
MISLEADING_TAKES = 0.015
# An answer can overturn a verdict or stop the game, so it has to be this probable. Guessed.
SURE_ANSWER = 0.7
# The voices of slurps, hums, fillers and whispers are fitted on few people, so their odds get this power. Measured.
NOISE_VOICE_POWER = 0.6
# A sound is at most this much likelier, in log-odds, from a player who cannot yet be told from her. Guessed.
MOST_UNTOLD_NATS = 2.0


@dataclass(frozen=True)
class TurnContext:
    """All that hearing may know of a turn. It has no card."""

    player: str | None = None
    known: Sequence[Known] = ()
    answers: frozenset[Answer] = frozenset()  # those that mean something now


@dataclass(frozen=True)
class Classifier:
    """Weighs the evidence of one sound."""

    vocabulary: Vocabulary
    weights: Weights
    embed: Callable[[Take], Embedding]

    def classify(self, evidence: Evidence, context: TurnContext) -> Heard:
        likeness, span = Likeness(evidence.take, context.known, self.embed), evidence.proposal.span
        candidates = self.candidates(evidence, context.answers)
        scores, more = (
            np.array([self.weights.score(each) for each in found.values()])
            for found in (candidates, terms.of_takes(candidates, likeness, context.player))
        )
        mixed = (1 - MISLEADING_TAKES) * softmax(scores + more) + MISLEADING_TAKES * softmax(scores)
        shares = dict(zip(candidates, mixed.tolist(), strict=True))
        probabilities = {kind: sum(share for each, share in shares.items() if each.kind == kind) for kind in KINDS}
        best, kind = max(shares, key=shares.__getitem__), max(ATTEMPTS, key=probabilities.__getitem__)
        of_kind = max((each for each in shares if each.kind == kind), key=shares.__getitem__)
        word, answer = of_kind.word, best.answer if shares[best] >= SURE_ANSWER else None
        return Heard(
            span.start * BLOCK_SECONDS,
            span.end * BLOCK_SECONDS,
            ONLY_TALK if answer else probabilities,
            name=word.name if word else Name.PLAIN,
            finished=word.call if word and isinstance(kind, NoCall) else None,
            own_voice=self.own_voice(likeness, context, word.call if word else kind),
            masking=float(sigmoid(np.array(self.weights.score(terms.of_masking(evidence))))),
            voiced_share=evidence.spectrum["voiced share"],
            familiar=frozenset(each.call for each in context.known if each.call),
            answer=answer,
            take=evidence.take,
            sound=evidence.proposal.sound,
            evidence=evidence,
        )

    def again(self, heard: Heard, context: TurnContext) -> Heard:
        """A sound that has been reported, as it would be heard in another context."""
        assert heard.evidence
        return self.classify(heard.evidence, context)

    def following(self, before: Heard, heard: Heard, context: TurnContext) -> Heard:
        """The sound, with the odds that the one just before it was a fumbled start of the same call.

        A whole call is no false start, and may be repeated.
        """
        if not (before.evidence and heard.evidence) or (before.sure and isinstance(before.heard, Call)):
            return heard
        own_voice = self.own_voice(Likeness(before.evidence.take, context.known, self.embed), context, NoCall.FILLER)
        found = terms.of_fumbles(before.evidence, heard.evidence, self.words, own_voice)
        return replace(heard, fumbled={kind: math.exp(self.weights.score(each)) for kind, each in found.items()})

    @property
    def words(self) -> list[Word]:
        return [word for word in self.vocabulary.words if word.pronunciations]

    def candidates(self, evidence: Evidence, answers: frozenset[Answer]) -> dict[Candidate, terms.Terms]:
        listed = self.vocabulary.language.answers
        found = terms.candidates(evidence, self.words, {each: listed[each] for each in Answer if each in answers})
        is_danish = self.vocabulary.language.code == "da"
        return {each: terms.in_danish(own) for each, own in found.items()} if is_danish else found

    def own_voice(self, likeness: Likeness, context: TurnContext, kind: Kind) -> float:
        """A player of whom nothing is known scores zero. Until two others are known, there may be such a one."""
        others = sorted({each.player for each in context.known if each.player} - {context.player})
        if not context.player:
            return 1
        own, *theirs = (
            self.weights.score(terms.of_voice(likeness.of_voice(each, kind), kind))
            for each in (context.player, *others)
        )
        theirs = [
            score if likeness.tells_apart(context.player, other) else min(score, own + MOST_UNTOLD_NATS)
            for other, score in zip(others, theirs, strict=True)
        ]
        unknown = 0 if likeness.knows(context.player) else min(0, own + MOST_UNTOLD_NATS)
        odds = softmax(np.array([own, *theirs, *[unknown] * (len(theirs) < 2)])) + 1e-4
        return float(odds[0] / odds[1:].mean()) ** (
            1 if kind in VEGETABLES and likeness.is_voiced else NOISE_VOICE_POWER
        )
