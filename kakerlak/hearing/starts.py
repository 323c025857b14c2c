"""The terms for the odds that a call began badly: with a filler, or with a false start."""

import math
import re
from collections.abc import Sequence

import numpy as np

from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.likeness import Features
from kakerlak.hearing.model import grammar
from kakerlak.hearing.proposals import BEFORE_BLOCKS
from kakerlak.hearing.self_similarity import spectral_repetition
from kakerlak.hearing.spotter import SAME_BLOCKS
from kakerlak.hearing.terms import Terms
from kakerlak.language.languages import Word
from kakerlak.language.phones import VOWELS

# A hum cannot begin badly: the first part of "mm-mmm" sounds just like a filler.
MAY_BEGIN_WITH = {NoCall.FILLER: (*VEGETABLES, Call.SLURP), NoCall.STAMMER: VEGETABLES}
# For each bad start: its marker in Vosk's grammar, and what the kind head calls it when it is heard on its own.
_STARTS = {NoCall.FILLER: (grammar.AFTER_FILLER, "filler"), NoCall.STAMMER: (grammar.AFTER_FALSE_START, "part")}
# The silence of a stop consonant inside a word sounds much like the break after a false start.
_INNER_STOP = re.compile(f"[{VOWELS}].*[ptkbdg].*[{VOWELS}]")
# A word such as "kokos" or "banan" repeats itself when it is said well.
_OWN_REPETITION = re.compile(rf"^.{{0,2}}([^{VOWELS}])[{VOWELS}]\1")


def _may_have_begun(first: Evidence, second: Evidence) -> bool:
    """Whether the first ends just before the second, or well before the second's end."""
    one, other = first.proposal.span, second.proposal.span
    is_as_long = first.proposal.seconds >= 0.75 * second.proposal.seconds
    is_the_same = is_as_long and abs(one.start - other.start) <= SAME_BLOCKS
    return other.start - BEFORE_BLOCKS < one.end < other.end - SAME_BLOCKS and not is_the_same


def _of_pair(first: Evidence, second: Evidence, word: Word | None) -> Features:
    return {name: first.kind[name] for name in ("word", "filler", "part")} | {
        "bias": 1,
        "comes again": second.embedding.segments.match(first.embedding.segments)[0],
        "best match": max(map(sum, first.matches.values())),
        "explained": max(first.matches[each][1] for each in word.pronunciations) if word else 0,
        "same voice": float(first.embedding.voice @ second.embedding.voice),
        "level": min(10, abs(first.take.level_dbfs - second.take.level_dbfs)),
        "gap": max(0, second.proposal.span.start - first.proposal.span.end) * BLOCK_SECONDS,
    }


def of_starts(evidence: Evidence, word: Word | None, earlier: Sequence[Evidence]) -> dict[NoCall, Terms]:
    """`word` is the call's likeliest. An `earlier` sound that may be its start gives a second opinion."""
    kind, margins, proposal, found = evidence.kind, evidence.margins, evidence.proposal, dict[NoCall, Terms]()
    near = [each for each in earlier if _may_have_begun(each, evidence)]
    phones = grammar.usual_phones(word.pronunciations[0]) if word else ""
    may_repeat = bool(_OWN_REPETITION.search(phones))
    for start, (marker, on_its_own) in _STARTS.items():
        signs = {
            "bias": 1,
            "odds": kind[f"{start} start"] - kind["clean start"],
            "gain": max(0, margins.of_word(word, marker) - margins.of_word(word)) if word else 0,
            "repetition": 0 if may_repeat else kind["repetition"],
        }
        others: Features = {"sound before": len(proposal.before) > 0, "no word": word is None}
        others |= {name: kind[name] for name in ("word", "part", "talk")}
        others |= {"agreed gain": signs["gain"] * (signs["odds"] > 0), "clear repetition": max(0, signs["repetition"])}
        found[start] = {f"{start} start": signs | others | {"length": math.log(proposal.seconds)}}
        if start == NoCall.STAMMER and word:
            frames = np.vstack([proposal.before, evidence.take.frames])
            again = 0 if may_repeat else spectral_repetition(frames, evidence.take.background)
            found[start]["repetition"] = {"alike": again}
            if _INNER_STOP.search(phones):
                found[start]["inner stop"] = signs
        if near:
            first = max(near, key=lambda each: each.kind[on_its_own])
            found[start][f"{start} before"] = _of_pair(first, evidence, word)
    return found
