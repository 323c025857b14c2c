"""Fixed games with the work of hearing's first two stages done, which no weighing or verdict changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.embedder import Embedder
from kakerlak.hearing.evidence import Evidence, Examiner
from kakerlak.hearing.model.recogniser import Scores
from kakerlak.hearing.proposals import Proposal
from simulation.decoded import DecodedBlock
from simulation.fixed_games import FixedGame


@dataclass(frozen=True)
class ExaminedGame:
    """For each block: the evidence of its proposals, and the proposer's `sounding_since` and `background_dbfs`."""

    fixed: FixedGame
    blocks: list[tuple[list[Evidence], int | None, float]]

    @property
    def evidence(self) -> list[Evidence]:
        return [each for found, _, _ in self.blocks for each in found]

    def block_of(self, turn: int) -> int:
        turns = self.fixed.turns
        return round(turns[turn].shown_at / BLOCK_SECONDS) if turn < len(turns) else len(self.blocks)

    def of_turn(self, turn: int) -> list[Evidence]:
        return [each for found, _, _ in self.blocks[self.block_of(turn) : self.block_of(turn + 1)] for each in found]


def examined(games: list[tuple[FixedGame, list[DecodedBlock]]], model: Path) -> Iterator[ExaminedGame]:
    embedder, recogniser = Embedder(model), SimpleNamespace()

    def examine(proposal: Proposal, scores: Scores) -> Evidence:
        """The sound is left out, since it would fill the cache."""
        recogniser.scores = lambda _: scores
        evidence = examiner.examine(proposal)
        return replace(evidence, proposal=replace(proposal, sound=proposal.sound[:0].copy(), take=evidence.take))

    for game, blocks in games:
        examiner = Examiner(game.vocabulary, recogniser, embedder)
        yield ExaminedGame(game, [([examine(*each) for each in scored], *rest) for scored, *rest in blocks])
