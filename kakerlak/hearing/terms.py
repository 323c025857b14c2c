"""The candidates for what a sound was, each with the named numbers that the weights apply to.

Terms come in groups, and candidates that share a group share its weights. All words do, so house words need no fitting.
A hinge at a knee lets the linear weighing treat the values above it otherwise than those below.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kakerlak.game.cards import VEGETABLES, Answer, Call, NoCall
from kakerlak.hearing import fumbles
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.embedder import CLASSES
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import Kind, Other
from kakerlak.hearing.likeness import Features, Likeness
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.margins import BEAM
from kakerlak.hearing.spotter import Shape
from kakerlak.language.languages import Word

Terms = dict[str, Features]

# A word may come alone, or after a false start or a filler, which Vosk's grammar has these markers for.
_MARKERS = {NoCall.STAMMER: grammar.AFTER_FALSE_START, NoCall.FILLER: grammar.AFTER_FILLER}
_IN_DANISH = ("margin", "margin alone", "lead", "match", "lead of the match")


@dataclass(frozen=True)
class Candidate:
    """One thing that a sound may have been. An answer is no attempt at a call, and so its kind is talk."""

    kind: Kind
    word: Word | None = None
    answer: Answer | None = None


def _hinges(name: str, value: float, *knees: float) -> Features:
    return {name: value} | {f"{name} above {knee}": max(0, value - knee) for knee in knees}


def _of_networks(evidence: Evidence) -> Features:
    """What the networks make of the sound's kind. None is believed beyond a thousand to one."""
    head = {name: math.exp(score) for name, score in zip(CLASSES, evidence.embedding.classes, strict=True)}
    found = {f"head's {name}": share for name, share in head.items()}
    shapes = evidence.proposal.span.shapes or [head[name] for name in Shape]
    found |= {f"spotter's {name}": share for name, share in zip(Shape, shapes, strict=True)}
    return {name: math.log(share + 1e-3) for name, share in found.items()} | evidence.embedding.steadiness


def _of_levels(evidence: Evidence) -> Features:
    proposal, level = evidence.proposal, evidence.take.level_dbfs
    over_usual = 0 if proposal.usual_dbfs is None else max(-20, min(level - proposal.usual_dbfs, 0))
    return {
        "bias": 1,
        "over ongoing": math.log(min(max(level - proposal.ongoing_dbfs + 3, 1), 20)),
        "start": math.log(proposal.span.probability + 0.05),
        "usual unknown": proposal.usual_dbfs is None,
        "hidden call": math.asinh(evidence.embedding.hidden_call),
        **_hinges("over usual", over_usual, -5),
        **_hinges("length", math.log(min(proposal.seconds, 1.6)), -1.2, 0),
    }


def _of_readings(evidence: Evidence, best_word: float) -> Features:
    margins = evidence.margins
    readings = {name: margins.of_sound(name) for name in (grammar.HUMMING, grammar.FILLING, grammar.SLURPING)}
    readings |= {"hum over filler": readings[grammar.HUMMING] - readings[grammar.FILLING], "voice": margins.of_voice}
    return {name: math.asinh(margin / 2) for name, margin in readings.items()} | {"best word": max(best_word, -6)}


def _of_word(fit: float, alone: float, rival: float, phones: int, seconds: float) -> Features:
    return {
        **_hinges("margin", fit, -6, -2, 2),
        **_hinges("margin alone", alone, -4),
        "lead": max(-BEAM, min(BEAM, fit - rival)),
        **_hinges("length", math.log(seconds / (phones + 4)), -3, -2.3),
    }


def _match(evidence: Evidence, pronunciations: Sequence[str]) -> tuple[float, float]:
    return max((evidence.matches[each] for each in pronunciations), key=sum)


def _of_match(match: tuple[float, float], rival: float, phones: int) -> Features:
    """A short word is matched by chance more easily."""
    (found, explained), both, shortness = match, sum(match), 4 / max(phones, 2)
    terms = {"found": found - explained, "shortness": shortness, "match, if short": shortness * both}
    return terms | _hinges("match", both, 0.9) | _hinges("lead of the match", both - rival, 0)


def candidates(
    evidence: Evidence, words: Sequence[Word], answers: Mapping[Answer, Sequence[str]]
) -> dict[Candidate, Terms]:
    """Talk has no terms, and so is what the others are measured against. `answers` has their pronunciations."""
    margins, seconds = evidence.margins, evidence.proposal.seconds
    fits = {word: max(margins.of_word(word, *each) for each in grammar.MARKERS) for word in words}
    # A call's usual name comes first, and so wins a tie.
    best = {word.call: max((each for each in words if each.call == word.call), key=fits.__getitem__) for word in words}
    matches = {word: _match(evidence, word.pronunciations) for word in best.values()}
    general = _of_networks(evidence) | _of_levels(evidence) | _of_readings(evidence, max(fits.values()))
    general["best match"] = max(map(sum, matches.values()))
    repetition = evidence.embedding.repetition
    found: dict[Candidate, Terms] = {Candidate(Other.TALK): {}}
    for call, word in best.items():
        alone, rivals = margins.of_word(word), [other for other in best.values() if other != word]
        phones = len(grammar.usual_phones(word.pronunciations[0]))
        own = {
            "word": _of_word(fits[word], alone, max(map(fits.__getitem__, rivals)), phones, seconds)
            | _of_match(matches[word], max(sum(matches[other]) for other in rivals), phones)
        }
        if evidence.second_opinion:
            own["published model"] = {"agrees": 1 if evidence.second_opinion == (call,) else -1}
        found[Candidate(call, word)] = own | {"plain word": general}
        for kind, marker in _MARKERS.items() if call in VEGETABLES else ():
            gain = margins.of_word(word, marker) - max(alone, margins.of_word(word, grammar.AMID_TALK))
            gains = _hinges("gain", max(-BEAM, min(gain, BEAM)), -3, 0, 3) | {"marked": margins.of_word(word, marker)}
            found[Candidate(kind, word)] = own | {f"{kind} and word": general | gains | repetition}
    for answer, pronunciations in answers.items():
        fit, phones = margins.of_token(grammar.answer_token(answer)), len(grammar.usual_phones(pronunciations[0]))
        own = {
            "word": _of_word(fit, fit, max(fits.values()), phones, seconds)
            | _of_match(_match(evidence, pronunciations), general["best match"], phones)
        }
        found[Candidate(Other.TALK, answer=answer)] = own | {"plain word": general, "answer": {answer: 1}}
    texture = {str(number): value for number, value in enumerate(evidence.embedding.texture.tolist())}
    for sound in (Call.SLURP, Call.MMM, NoCall.FILLER, Other.NOISE):
        found[Candidate(sound)] = {
            sound: general,
            f"{sound}'s spectrum": evidence.spectrum,
            f"{sound}'s texture": texture,
        }
    return found


def in_danish(own: Terms) -> Terms:
    """The acoustic network was trained for Danish, so there a word's margins may count otherwise than elsewhere."""
    found = {name: own["word"][name] for name in _IN_DANISH} if "word" in own else {}
    return own | {"Danish word": found | {"bias": 1}} if found else own


def of_takes(candidates: Mapping[Candidate, Terms], likeness: Likeness, player: str | None) -> dict[Candidate, Terms]:
    """What the known takes add to each candidate. A sound in the player's own voice is seldom talk or a noise."""
    by_call, found = {call: likeness.of_call(call, player) for call in Call}, dict[Candidate, Terms]()
    voice = likeness.of_voice(player, NoCall.FILLER) if player else {}
    for each, own in candidates.items():
        found[each] = {}
        if each.word and each.word.call in VEGETABLES and (known := by_call[each.word.call]):
            found[each]["known word"] = known | _hinges("margin", own["word"]["margin"], -6)
            found[each]["known word"]["match"] = own["word"]["match"]
        if not each.word and isinstance(each.kind, Call):
            found[each]["known noise"] = by_call[each.kind]
        if each.word or each.answer or each.kind == NoCall.FILLER:
            found[each]["her voice"] = voice
    return found


def of_fumbles(first: Evidence, second: Evidence, words: Sequence[Word], own_voice: float) -> dict[NoCall, Terms]:
    """The terms for the odds that the first sound was a filler, or a false start, of whoever made the second."""
    gap_seconds = (second.proposal.span.start - first.proposal.span.end) * BLOCK_SECONDS
    found = _of_networks(first) | _of_levels(first) | _of_readings(first, first.margins.best_word(words)[1])
    found["best match"] = max(sum(_match(first, each.pronunciations)) for each in words)
    found["same segments"] = second.embedding.segments.match(first.embedding.segments)[0]
    found |= fumbles.of_pair(first.take, second.take, gap_seconds) | {
        "same voice": float(first.embedding.voice @ second.embedding.voice),
        "same word": float(first.embedding.word @ second.embedding.word),
        "own voice": math.asinh(math.log(own_voice)),
    }
    return {kind: {f"{kind} before": found} for kind in _MARKERS}


def of_masking(evidence: Evidence) -> Terms:
    """The terms for the odds that a call lies under the sound, unheard."""
    return {"masking": _of_networks(evidence) | _of_levels(evidence)}


def of_voice(features: Features, kind: Kind) -> Terms:
    """A word tells more of who made it than a slurp, a hum or a filler does."""
    return {"voice of a word" if kind in VEGETABLES else f"voice of a {kind}": features}
