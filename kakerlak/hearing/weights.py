"""The fitted model that weighs the evidence: a multinomial logistic regression.

Each candidate for what a sound was has a list of named terms. Its score is the sum of each term times the weight of
that name, and the softmax of the scores gives the probabilities. `python -m training.weigh` fits the weights.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.hearing.evidence import Evidence, Features
from kakerlak.hearing.heard import Kind, Other
from kakerlak.hearing.model import grammar
from kakerlak.language.languages import Word

FILE = "weights.json"

Candidate = Kind | Word


def kind_of(candidate: Candidate) -> Kind:
    return candidate.call if isinstance(candidate, Word) else candidate


def _named(group: str, *features: Features) -> Features:
    return {f"{group}: {name}": value for each in features for name, value in each.items()}


def terms(evidence: Evidence) -> dict[Candidate, Features]:
    """The terms of each candidate. Talk has none, and so is what the others are measured against.

    Only the sounds that are no speech get terms from the spectrum. A word that did would be weighed by who says it.
    """
    general = {"bias": 1.0} | evidence.of_levels
    found: dict[Candidate, Features] = {Other.TALK: {}, NoCall.STAMMER: _named("stammer", general, evidence.of_stammer)}
    for call, word in evidence.best_words.items():
        found[word] = _named("word", general, evidence.of_gains, evidence.of_word(word))
        if call in VEGETABLES:
            likeness = evidence.likeness.get(call, {})
            margin = {"margin with own takes": likeness.get("has own", 0) * evidence.fit(word)}
            found[word] |= _named("known word", likeness, margin)
    for kind in (Call.SLURP, Call.MMM, NoCall.FILLER, Other.NOISE):
        readings = evidence.of_readings | {"best word": max(evidence.best_margin, -6)}
        found[kind] = _named(kind, general, readings, evidence.detected, evidence.spectrum)
    for call in (Call.SLURP, Call.MMM):
        found[call] |= _named("known noise", evidence.likeness.get(call, {}))
    found[NoCall.FILLER] |= _named("filler", {"word after it": evidence.gain(grammar.AFTER_FILLER)})
    return found


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


@dataclass(frozen=True)
class Weights:
    """The weight of each term of a sound, and of each feature of a voice."""

    sounds: Mapping[str, float]
    voices: Mapping[str, float]

    @classmethod
    def load(cls, model: Path) -> "Weights":
        return TypeAdapter(cls).validate_json((model / FILE).read_bytes())

    def save(self, model: Path) -> None:
        (model / FILE).write_bytes(TypeAdapter(Weights).dump_json(self, indent=1) + b"\n")

    def scores(self, evidence: Evidence) -> dict[Candidate, float]:
        return {
            candidate: sum(self.sounds.get(name, 0) * value for name, value in its_terms.items())
            for candidate, its_terms in terms(evidence).items()
        }
