"""The terms for which call, if any, lies under a sound: under another call, or under talk, a filler or a noise."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from kakerlak.game.cards import Call
from kakerlak.hearing import mel
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import Kind, Other
from kakerlak.hearing.take import Take
from kakerlak.hearing.terms import Candidate, Terms

# A word that lies under another can be made out in about this many segments. Guessed.
AUDIBLE_SEGMENTS = 3
# A sound may cover a call altogether where it is this far above the table's calls. Guessed.
LOUD_DB = 3


class Hidden(NamedTuple):
    """A call under a sound. One that is not audible has left no trace, so any call is as likely as another."""

    call: Call
    audible: bool


def _loud_seconds(take: Take, usual_dbfs: float | None) -> float:
    levels = mel.dbfs(1) + 10 * np.log10(take.power.sum(axis=1))
    return take.seconds * float(np.mean(levels > (usual_dbfs or take.level_dbfs) + LOUD_DB))


def of_masking(
    evidence: Evidence, candidates: Mapping[Candidate, Terms], over: Call | None, usual_dbfs: float | None
) -> dict[Hidden, Terms]:
    """The terms of each call that may lie under the call `over`, or else under a sound that is no call."""
    under = "under a call" if over else "under no call"
    found = {call: {f"{call} {under}": {"bias": 1, "kind": evidence.kind[call]}} for call in (Call.SLURP, Call.MMM)}
    nearest: dict[Kind | None, np.ndarray] = {}
    for each, terms in candidates.items():
        if each.word and "known word" in terms:
            found[each.word.call] = {f"word {under}": terms["word"] | terms["known word"]}
            nearest[each.kind] = np.max([evidence.nearest[phones] for phones in each.word.pronunciations], axis=0)
    general = candidates[Candidate(Other.NOISE)][Other.NOISE] | {"clean start": evidence.kind["clean start"]}
    for call, terms in found.items():
        terms[under] = general
        if call in nearest and over in nearest:
            lead = np.sort(nearest[call] - nearest[over])[-AUDIBLE_SEGMENTS:].mean()
            terms["word under a word"] = {"bias": 1, "lead": float(lead)}
    loud = _loud_seconds(evidence.take, usual_dbfs)
    cover = general | {"loud seconds": loud, "loud length": math.log(loud + 0.1), "flux": evidence.spectrum["flux"]}
    audible = {Hidden(call, True): terms for call, terms in found.items() if call != over}
    return audible | {Hidden(call, False): {f"inaudible {under}": cover} for call in Call if call != over}
