"""The question that only a grown-up answers, before anything is stored of a voice or is deleted."""

import random
from dataclasses import dataclass, field

from kakerlak.narration.phrases import Phrases

# A young child cannot multiply these, and a grown-up need not think. Each product has two digits that differ.
FACTORS = range(6, 10)


@dataclass(frozen=True)
class Sum:
    """A multiplication, which is answered by hand. No sound and no click can answer it."""

    factors: list[int] = field(default_factory=lambda: random.choices(FACTORS, k=2))

    def question(self, _: Phrases) -> str:
        return _("A grown-up has to confirm this. What is {one} × {other}?", one=self.factors[0], other=self.factors[1])

    def is_answered_by(self, typed: str) -> bool:
        return typed.strip() == str(self.factors[0] * self.factors[1])
