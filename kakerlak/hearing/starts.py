"""The terms for the odds that a call began badly: with a filler, or with a false start."""

import math
import re
from collections.abc import Sequence

import numpy as np

from kakerlak.game.cards import NoCall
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

# For each bad start: its marker in Vosk's grammar, and what the kind head calls it when it is heard on its own.
_STARTS = {NoCall.FILLER: (grammar.AFTER_FILLER, "filler"), NoCall.STAMMER: (grammar.AFTER_FALSE_START, "part")}
# The silence of a stop consonant inside a word sounds much like the break after a false start.
_INNER_STOP = re.compile(f"[{VOWELS}].*[ptkbdg].*[{VOWELS}]")
# A word such as "kokos" or "banan" repeats itself when it is said well.
_OWN_REPETITION = re.compile(rf"^.{{0,2}}([^{VOWELS}])[{VOWELS}]\1")


def _may_have_begun(first: Evidence, second: Evidence) -> bool:
    """Whether the first ends just before the second, or well before the second's end."""
    one, other = first.proposal.span, second.proposal.span
    is_the_same = abs(one.start - other.start) <= SAME_BLOCKS and 4 * (one.end - one.start) >= 3 * (
        other.end - other.start
    )
    return other.start - BEFORE_BLOCKS < one.end < other.end - SAME_BLOCKS and not is_the_same


def _of_pair(first: Evidence, second: Evidence) -> Features:
    return {name: first.kind[name] for name in ("word", "filler", "part")} | {
        "bias": 1,
        "comes again": second.embedding.segments.match(first.embedding.segments)[0],
        "same voice": float(first.embedding.voice @ second.embedding.voice),
        "level": min(10, abs(first.take.level_dbfs - second.take.level_dbfs)),
        "length": math.log(first.proposal.seconds),
        "gap": max(0, second.proposal.span.start - first.proposal.span.end) * BLOCK_SECONDS,
    }


def of_starts(
    evidence: Evidence, word: Word | None, earlier: Sequence[Evidence], is_danish: bool
) -> dict[NoCall, Terms]:
    """`word` is the call's likeliest. An `earlier` sound that may be its start gives a second opinion."""
    kind, margins, found = evidence.kind, evidence.margins, dict[NoCall, Terms]()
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
        others: Features = {
            "sound before": len(evidence.proposal.before) > 0,
            "no word": word is None,
            "talk": kind["talk"],
        }
        found[start] = {f"{start} start": signs | others | {"length": math.log(evidence.proposal.seconds)}}
        if word and is_danish:  # Vosk knows Danish best, and so may tell a bad start from other words before the call.
            amid = max(0, margins.of_word(word, grammar.AMID_TALK) - margins.of_word(word, marker))
            found[start]["Danish start"] = {"bias": 1, "gain": signs["gain"], "amid": amid}
        if start == NoCall.STAMMER and word:
            frames = np.vstack([evidence.proposal.before, evidence.take.frames])
            agreed = min(signs["odds"], signs["repetition"])
            again = 0 if may_repeat else spectral_repetition(frames, evidence.take.background)
            found[start]["repetition"] = {"alike": again, "very alike": max(0, again - 0.6), "agreed": agreed}
            if _INNER_STOP.search(phones):
                found[start]["inner stop"] = signs
        if near:
            found[start][f"{start} before"] = _of_pair(max(near, key=lambda each: each.kind[on_its_own]), evidence)
    return found
