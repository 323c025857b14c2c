"""The candidates for what a sound was, each with the named numbers that the weights apply to.

Terms come in groups, and candidates that share a group share its weights. All words do, so house words need no fitting.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kakerlak.game.cards import VEGETABLES, Answer, Call, NoCall
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import Kind, Other
from kakerlak.hearing.kinds import CLASSES
from kakerlak.hearing.likeness import Features, Likeness
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.margins import BEAM
from kakerlak.language.languages import Word

Terms = dict[str, Features]

# These say how well one word fits. They count for more in a clear sound, and otherwise in Danish, which the acoustic
# network was trained for.
_FIT = ("bias", "margin", "lead", "match")
# The more takes of a word are known, the more they count, and the less its pronunciation does.
_FAMILIAR = ("bias", "margin", "match", "takes found", "centre")


@dataclass(frozen=True)
class Candidate:
    """One thing that a sound may have been. An answer is no attempt at a call, and so its kind is talk."""

    kind: Kind
    word: Word | None = None
    amid_talk: bool = False
    answer: Answer | None = None


def _of_any_sound(evidence: Evidence, usual_dbfs: float | None) -> Features:
    """What the kind head makes of it, and how it stands out."""
    level = evidence.take.level_dbfs
    return {name: evidence.kind[name] for name in CLASSES} | {
        "bias": 1,
        "hidden call": math.asinh(evidence.kind["hidden call"]),
        "over ongoing": math.log(min(max(level - evidence.proposal.ongoing_dbfs + 3, 1), 20)),
        "under usual": 0 if usual_dbfs is None else min(20, max(usual_dbfs - level - 3, 0)),
        "over usual": 0 if usual_dbfs is None else min(10, max(level - usual_dbfs - 4, 0)),
        "length": math.log(min(evidence.proposal.seconds, 1.6)),
    }


def _texture(evidence: Evidence) -> Features:
    return {str(number): value for number, value in enumerate(evidence.embedding.texture.tolist())}


def _clarity(evidence: Evidence) -> float:
    """About the probability that the sound is one whole word and nothing else."""
    kind = evidence.kind
    return math.exp(kind["word"] + kind["clean start"]) / (1 + 4 * math.exp(kind["hidden call"]))


def _of_word(evidence: Evidence, pronunciations: Sequence[str], margin: float, rival_margin: float) -> Features:
    found, explained = max((evidence.matches[each] for each in pronunciations), key=sum)
    length = math.log(evidence.proposal.seconds / (len(grammar.usual_phones(pronunciations[0])) + 4))
    return {
        "bias": 1,
        "margin": margin,
        "lead": max(-BEAM, min(BEAM, margin - rival_margin)),
        "found": found - explained,
        "match": found + explained,
        "too short": max(0, -2.8 - length),
        "too long": max(0, length + 2.3),
    }


def candidates(
    evidence: Evidence,
    words: Sequence[Word],
    answers: Mapping[Answer, Sequence[str]],
    usual_dbfs: float | None,
    is_danish: bool,
) -> dict[Candidate, Terms]:
    """Talk has no terms, and so is what the others are measured against. `answers` has their pronunciations."""
    margins, general, clarity = evidence.margins, _of_any_sound(evidence, usual_dbfs), _clarity(evidence)
    marked = {word: max(margins.of_word(word, *each) for each in grammar.MARKERS) for word in words}
    # Vosk may find a word after a false start or amid talk, which counts the less the more the sound is one clear word.
    fits = {word: clarity * margins.of_word(word) + (1 - clarity) * margin for word, margin in marked.items()}
    # A call's usual name comes first, and so wins a tie.
    best = {word.call: max((each for each in words if each.call == word.call), key=fits.__getitem__) for word in words}
    of_answers = {answer: margins.of_token(grammar.answer_token(answer)) for answer in answers}

    def in_danish(own: Features) -> Terms:
        return {"Danish word": {name: own[name] for name in _FIT if is_danish}}

    def as_a_word(own: Features) -> Terms:
        clear = {name: clarity * own[name] for name in _FIT}
        return {"word": own, "any word": general, "clear word": clear} | in_danish(own)

    found: dict[Candidate, Terms] = {Candidate(Other.TALK): {}}
    for call, word in best.items():
        rival = max(*(fits[other] for other in best.values() if other != word), *of_answers.values())
        own = _of_word(evidence, word.pronunciations, fits[word], rival)
        agrees = sum(1 if each == call else -1 for each in evidence.second_opinion)
        published: Terms = {"published model": {"agrees": agrees}} if agrees else {}
        found[Candidate(call, word)] = as_a_word(own) | published
        if call in VEGETABLES:
            amid = {name: general[name] for name in ("word", "talk", "noise", "hidden call", "length")}
            found[Candidate(call, word, amid_talk=True)] = {"word amid talk": own | amid} | in_danish(own) | published
    for answer, pronunciations in answers.items():
        own = _of_word(evidence, pronunciations, of_answers[answer], max(map(fits.__getitem__, best.values())))
        found[Candidate(Other.TALK, answer=answer)] = as_a_word(own) | {"answer": {answer: 1}}
    texture = _texture(evidence)
    for sound in (Call.SLURP, Call.MMM, NoCall.FILLER, Other.NOISE):
        found[Candidate(sound)] = {sound: general, f"{sound}'s texture": texture}
    found[Candidate(Call.SLURP)]["slurp's spectrum"] = evidence.spectrum
    for sound in (Call.MMM, NoCall.FILLER):  # They share this, so that a steady hum is no likelier a filler.
        found[Candidate(sound)]["held voice"] = {"flux": evidence.spectrum["flux"]}
    return found


def with_takes(candidates: Mapping[Candidate, Terms], likeness: Likeness, player: str | None) -> dict[Candidate, Terms]:
    """Each candidate's terms, with what the known takes add. A sound in her own voice is seldom talk or a noise."""
    by_call, found = {call: likeness.of_call(call, player) for call in Call}, dict[Candidate, Terms]()
    voice = likeness.of_voice(player, NoCall.FILLER) if player else {}
    for each, unaided in candidates.items():
        found[each] = own = dict(unaided)
        if each.word or each.answer or each.kind == NoCall.FILLER:
            own["her voice"] = voice
        if each.amid_talk:
            own["known word amid talk"] = by_call[Call(each.kind)]
        elif each.kind in VEGETABLES:
            own["known word"] = by_call[Call(each.kind)]
            own["her own word"] = {"very near": max(0, likeness.to_her_own(each.kind, player) - 0.75)}
        elif not each.word and isinstance(each.kind, Call):
            own["known noise"] = by_call[each.kind]
        if each.word and (familiarity := likeness.familiarity(each.kind)):
            fit = own["word amid talk" if each.amid_talk else "word"] | by_call[Call(each.kind)]
            own["familiar word"] = {name: familiarity * fit[name] for name in _FAMILIAR}
    return found


def of_voice(likeness: Likeness, player: str, kind: Kind) -> Terms:
    """A word tells more of who made it than a slurp, a hum or a filler does."""
    return {"voice of a word" if kind in VEGETABLES else f"voice of a {kind}": likeness.of_voice(player, kind)}


def of_no_call(evidence: Evidence, likeness: Likeness, player: str | None, usual_dbfs: float | None) -> Terms:
    """The terms for the odds that talk or a noise is the player's own, in place of her call.

    They leave out the signs that it may cover a call, so that a loud noise is not held against her. Of her voice they
    have only its level, since the fit has nobody's words and coughs both.
    """
    general = _of_any_sound(evidence, usual_dbfs)
    own = {name: each for name, each in general.items() if name not in ("over ongoing", "hidden call")}
    own |= {name: evidence.spectrum[name] for name in ("flux", "voiced share")}
    voice = likeness.of_voice(player, NoCall.FILLER) if player else {}
    own |= {name: voice[name] for name in ("words, known", "words, level") if name in voice}
    return {"no call": own, "no call's texture": _texture(evidence)}
