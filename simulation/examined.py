"""Fixed games with the work of hearing's first two stages done, which no weighing or verdict changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.embedder import Embedder
from kakerlak.hearing.evidence import Evidence, Examiner
from simulation.decoded import DecodedGame
from simulation.fixed_games import FixedGame


@dataclass(frozen=True)
class ExaminedGame:
    """The lists have an item for each block of the game."""

    fixed: FixedGame
    evidence: list[list[Evidence]]
    sounding_since: Sequence[int | None]
    background_dbfs: Sequence[float]

    def block_of(self, turn: int) -> int:
        turns = self.fixed.turns
        return round(turns[turn].shown_at / BLOCK_SECONDS) if turn < len(turns) else len(self.evidence)

    def of_turn(self, turn: int) -> list[Evidence]:
        return [each for block in self.evidence[self.block_of(turn) : self.block_of(turn + 1)] for each in block]


def examined(games: list[DecodedGame], model: Path) -> Iterator[ExaminedGame]:
    embedder = Embedder(model)
    for game in games:
        proposals, sounding_since, background_dbfs = zip(*game.blocks, strict=True)
        scores = {id(proposal.sound): found for block in proposals for proposal, found in block}
        recogniser = SimpleNamespace(scores=lambda sound, scores=scores: scores[id(sound)])
        examiner = Examiner(game.fixed.vocabulary, recogniser, embedder)
        evidence = [[_without_sound(examiner.examine(proposal)) for proposal, _ in block] for block in proposals]
        yield ExaminedGame(game.fixed, evidence, sounding_since, background_dbfs)


def _without_sound(evidence: Evidence) -> Evidence:
    return replace(evidence, proposal=replace(evidence.proposal, sound=np.zeros(0, np.float32), take=evidence.take))
