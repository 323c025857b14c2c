"""The third stage of hearing: from the evidence to the probability of each thing that the sound may have been."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from kakerlak.game.cards import Answer, Call, Name, NoCall
from kakerlak.hearing import terms
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.embedder import Embedding
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import ATTEMPTS, KINDS, ONLY_TALK, Heard, Kind, Other
from kakerlak.hearing.likeness import Likeness
from kakerlak.hearing.masking import of_masking
from kakerlak.hearing.model.network import softmax
from kakerlak.hearing.starts import MAY_BEGIN_WITH, of_starts
from kakerlak.hearing.take import Take
from kakerlak.hearing.takes import Known
from kakerlak.hearing.terms import Candidate
from kakerlak.hearing.weights import Weights
from kakerlak.language.vocabulary import Vocabulary

Key = TypeVar("Key")

# With this probability the known takes mislead, so that they alone never make a fault of a clear right call. Guessed.
MISLEADING_TAKES = 0.005
# Hearing was fitted on few people's slurps. This share of what it takes for a noise is a slurp of another sort.
# Measured on slurps that it was not fitted on.
UNUSUAL_SLURPS = 0.005
# An answer can overturn a verdict or stop the game, so it has to be this probable. Guessed.
SURE_ANSWER = 0.7
# A sound is at most this much likelier, in log-odds, from a player who cannot yet be told from her. Guessed.
MOST_UNTOLD_NATS = 2.0
# In the weighing's fit, so many noises and stretches of talk are the player's own for each that is not. Measured.
NO_CALL_ODDS = 0.27
# A sound is at most so many times likelier as her own, since the fit has few people's coughs. Guessed.
SUREST_NO_CALL = 20
# A sound this far below the table's calls is faint. Until those are heard, they are taken to be at this level. Guessed.
FAINT_DB, DEFAULT_CALL_DBFS = 33, -22


@dataclass(frozen=True)
class TurnContext:
    """All that hearing may know of a turn. It has no card."""

    player: str | None = None
    known: Sequence[Known] = ()
    answers: frozenset[Answer] = frozenset()  # those that mean something now
    usual_dbfs: float | None = None  # the level of the table's calls


@dataclass(frozen=True)
class Classifier:
    """Weighs the evidence of one sound."""

    vocabulary: Vocabulary
    weights: Weights
    embed: Callable[[Take], Embedding]

    def classify(self, evidence: Evidence, context: TurnContext, earlier: Sequence[Evidence] = ()) -> Heard:
        """`earlier` has the last sounds of the turn before this one."""
        likeness, span = Likeness(evidence.take, context.known, self.embed), evidence.proposal.span
        candidates = self.candidates(evidence, context)
        aided = terms.with_takes(candidates, likeness, context.player)
        mixed = (1 - MISLEADING_TAKES) * self.weights.shares(aided.values())
        mixed += MISLEADING_TAKES * self.weights.shares(candidates.values())
        shares = dict(zip(candidates, mixed.tolist(), strict=True))
        probabilities = {kind: sum(share for each, share in shares.items() if each.kind == kind) for kind in KINDS}
        probabilities[Call.SLURP] += UNUSUAL_SLURPS * probabilities[Other.NOISE]
        probabilities[Other.NOISE] *= 1 - UNUSUAL_SLURPS
        best, call = max(shares, key=shares.__getitem__), max(Call, key=probabilities.__getitem__)
        likeliest = max((each for each in shares if each.kind == call), key=shares.__getitem__)
        answer, alone = best.answer if shares[best] >= SURE_ANSWER else None, probabilities[NoCall.FILLER]
        is_filler, word = alone > probabilities[call], likeliest.word
        hidden = self._hidden(evidence, aided, call, sum(probabilities[each] for each in Call), context)
        no_call = self.weights.score(terms.of_no_call(evidence, likeness, context.player, context.usual_dbfs))
        probabilities = self._with_starts(probabilities, of_starts(evidence, word, earlier))
        began_badly = not is_filler and isinstance(max(ATTEMPTS, key=probabilities.__getitem__), NoCall)
        return Heard(
            span.start * BLOCK_SECONDS,
            span.end * BLOCK_SECONDS,
            ONLY_TALK if answer else probabilities,
            name=word.name if word else Name.PLAIN,
            finished=call if began_badly else None,
            filler_first=0 if answer else probabilities[NoCall.FILLER] - alone,
            amid_talk=likeliest.amid_talk or evidence.kind["talk"] > math.log(1 / 2),
            own_voice=self.own_voice(likeness, context, NoCall.FILLER if is_filler else call),
            no_call=min(math.exp(no_call) / NO_CALL_ODDS, SUREST_NO_CALL),
            voiced_share=evidence.spectrum["voiced share"],
            familiar=frozenset(each.call for each in context.known if each.call),
            answer=answer,
            faint=evidence.take.level_dbfs < (context.usual_dbfs or DEFAULT_CALL_DBFS) - FAINT_DB,
            take=evidence.take,
            sound=evidence.proposal.sound,
            evidence=evidence,
        ).hiding(hidden)

    def _hidden(
        self,
        evidence: Evidence,
        candidates: Mapping[Candidate, terms.Terms],
        call: Call,
        is_a_call: float,
        context: TurnContext,
    ) -> dict[Call, float]:
        """The probability that each call lies under the sound, which is this call or else none."""
        found = dict.fromkeys(Call, 0.0)
        for over, share in ((call, is_a_call), (None, 1 - is_a_call)):
            for hidden, each in self._against_none(of_masking(evidence, candidates, over, context.usual_dbfs)).items():
                found[hidden.call] += share * each
        return found

    def _against_none(self, choices: Mapping[Key, terms.Terms]) -> dict[Key, float]:
        """The probability of each choice, where it may also be none of them."""
        return dict(zip(choices, self.weights.shares([{}, *choices.values()])[1:].tolist(), strict=True))

    def _with_starts(self, probabilities: dict[Kind, float], starts: dict[NoCall, terms.Terms]) -> dict[Kind, float]:
        """A call that began with a filler counts as a filler, and a word with a false start as a stammer."""
        found = dict(probabilities)
        for start, share in self._against_none(starts).items():
            for call in MAY_BEGIN_WITH[start]:
                found[start] += share * probabilities[call]
                found[call] -= share * probabilities[call]
        return found

    def again(self, heard: Heard, context: TurnContext) -> Heard:
        """A sound that has been reported, as it would be heard in another context."""
        assert heard.evidence
        return self.classify(heard.evidence, context)

    @property
    def is_danish(self) -> bool:
        return self.vocabulary.language.code == "da"

    def candidates(self, evidence: Evidence, context: TurnContext) -> dict[Candidate, terms.Terms]:
        listed = self.vocabulary.language.answers
        answers = {each: listed[each] for each in Answer if each in context.answers}
        words = [word for word in self.vocabulary.words if word.pronunciations]
        return terms.candidates(evidence, words, answers, context.usual_dbfs, self.is_danish)

    def own_voice(self, likeness: Likeness, context: TurnContext, kind: Kind) -> float:
        """A player of whom nothing is known scores zero. Until two others are known, there may be such a one."""
        others = sorted({each.player for each in context.known if each.player} - {context.player})
        if not context.player:
            return 1
        voices = (terms.of_voice(likeness, each, kind) for each in (context.player, *others))
        own, *theirs = map(self.weights.score, voices)
        theirs = [
            score if likeness.tells_apart(context.player, other) else min(score, own + MOST_UNTOLD_NATS)
            for other, score in zip(others, theirs, strict=True)
        ]
        unknown = 0 if likeness.knows(context.player) else min(0, own + MOST_UNTOLD_NATS)
        odds = softmax(np.array([own, *theirs, *[unknown] * (len(theirs) < 2)])) + 1e-4
        return float(odds[0] / odds[1:].mean())
