"""All that hearing's pipeline tells the referee in a fixed game. No verdict changes it, so it is worked out once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Answer
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.classifier import TurnContext
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.proposals import Proposal
from kakerlak.hearing.spotter import KEY_DELAY_BLOCKS
from kakerlak.hearing.weights import Weights
from simulation.examined import ExaminedGame
from simulation.fixed_games import FixedGame
from simulation.game_sets import held_out
from simulation.lessons import classifier_of, known, lessons


@dataclass(frozen=True)
class HeardGame:
    """For each turn and each of its blocks: the reports, and then `heard_until`, `busy` and `too_noisy`."""

    fixed: FixedGame
    turns: list[list[tuple[list[Heard], float, bool, bool]]]


class _Proposer:
    """Gives the proposals of an examined game again."""

    def __init__(self, game: ExaminedGame) -> None:
        self._game, self.position, self.sounding_since = game, game.block_of(0), None

    def push(self, _: Sound | None) -> list[Proposal]:
        evidence, self.sounding_since, self.background_dbfs = self._game.blocks[self.position]
        self.position += 1
        return [each.proposal for each in evidence]

    def new_turn(self) -> None:
        """The examined game has heeded it."""


def heard_game(game: ExaminedGame, weights: Weights) -> HeardGame:
    examiner = SimpleNamespace(examine={each.proposal: each for each in game.evidence}.get)
    context = TurnContext(answers=frozenset({Answer.STOP, Answer.PAUSE}))
    pipeline, turns, learnt = Pipeline(_Proposer(game), examiner, classifier_of(game, weights), context), [], []
    for number, (turn, lesson) in enumerate(zip(game.fixed.turns, lessons(game), strict=True)):
        pipeline.new_turn(turn.game.player.id)
        turns.append([])
        for _ in range(game.block_of(number), game.block_of(number + 1)):
            reports = [replace(each, evidence=None, take=None) for each in pipeline.feed(None)]
            turns[-1].append((reports, pipeline.heard_until, pipeline.busy, pipeline.too_noisy))
        learnt += [lesson[1]] if lesson else []
        pipeline.know(known(learnt))
    return HeardGame(game.fixed, turns)


def heard_games(games: list[ExaminedGame], model: Path) -> Iterator[HeardGame]:
    return (heard_game(game, Weights.load(held_out(model, game.fixed.half))) for game in games)


class Playback:
    """Stands in for the pipeline during one turn. Before and after that, the room is quiet."""

    narrow_band = False

    def __init__(self, game: HeardGame, turn: int) -> None:
        self._blocks, self.first = game.turns[turn], round(game.fixed.turns[turn].shown_at / BLOCK_SECONDS)
        self.position, self.heard_until, self.busy, self.too_noisy = self.first - 50, 0.0, False, False

    @property
    def now(self) -> float:
        return self.position * BLOCK_SECONDS

    def feed(self, _: Sound) -> list[Heard]:
        at, self.position = self.position - self.first, self.position + 1
        quiet = [], self.now - KEY_DELAY_BLOCKS * BLOCK_SECONDS, False, False
        block = self._blocks[at] if 0 <= at < len(self._blocks) else quiet
        reports, self.heard_until, self.busy, self.too_noisy = block
        return reports

    def new_turn(self, _: str) -> None:
        self.position = self.first

    def expect_answers(self, _: frozenset[Answer]) -> None:
        """It has listened for "stop" and "pause" throughout."""
