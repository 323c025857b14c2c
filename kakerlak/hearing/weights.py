"""The fitted weighing of the evidence: multinomial logistic regressions over the terms in `terms.py`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from kakerlak.hearing import fitted
from kakerlak.hearing.model.network import softmax
from kakerlak.hearing.terms import Terms

FILE = Path(fitted.FOLDER, "weights.json")
# No recordings exist to fit these groups on. A published model's word gains or loses so much in log-odds: guessed.
# The answers' log-odds are measured. "Stop" and "pause" are listened for all the time, and so have to be clearest.
# No Danish game has a player with a word of her own, so what a sound gains from being just like her take is guessed.
UNFITTED = {
    "her own word": {"very near": 16.0},
    "published model": {"agrees": 3.0},
    "answer": {"yes": 1.0, "no": 1.7, "go-on": -0.5, "stop": -2.0, "pause": -2.0},
}


@dataclass(frozen=True)
class Weights:
    """The weight of each term of each group, and the features that they were fitted on."""

    features: str
    groups: dict[str, dict[str, float]]

    @classmethod
    def load(cls, model: Path, features: str | None = None) -> "Weights":
        weights = TypeAdapter(cls).validate_json((model / FILE).read_bytes())
        if features not in (None, weights.features):
            raise ValueError(f"the weights were fitted on {weights.features}, and not on {features}")
        return weights

    def save(self, model: Path) -> None:
        (model / FILE).write_bytes(TypeAdapter(Weights).dump_json(self, indent=1) + b"\n")

    def score(self, terms: Terms) -> float:
        """A term that has no weight is an error: the weights were fitted for other code."""
        groups = self.groups | UNFITTED
        return sum(groups[group][name] * value for group, features in terms.items() for name, value in features.items())

    def shares(self, candidates: Iterable[Terms]) -> np.ndarray:
        return softmax(np.array([self.score(each) for each in candidates]))
