"""Fixed games with the spotter's proposals and Vosk's scores, which are the slowest part of hearing them."""

from collections.abc import Iterator
from pathlib import Path

from kakerlak.hearing.background import BLOCK_SECONDS, Background
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.recogniser import Recogniser, Scores, own_model
from kakerlak.hearing.proposals import Proposal, Proposer
from kakerlak.hearing.spotter import SpotterWeights
from simulation.fixed_games import FixedGame

# A block's proposals with their scores, and the proposer's `sounding_since` and `background_dbfs` after it.
DecodedBlock = tuple[list[tuple[Proposal, Scores]], int | None, float]


def decoded(games: list[FixedGame], model: Path) -> Iterator[tuple[FixedGame, list[DecodedBlock]]]:
    spotter, vocabulary = SpotterWeights.load(model), None
    for game in games:
        if vocabulary != (vocabulary := game.vocabulary):
            recogniser = Recogniser(own_model(model, vocabulary), grammar.phrases(vocabulary))
        proposer, blocks = Proposer(spotter, Background()), []
        turns = {round(turn.shown_at / BLOCK_SECONDS) for turn in game.turns}
        for block in game.blocks:
            if proposer.position in turns:
                proposer.new_turn()
            scored = [(each, recogniser.scores(each.sound)) for each in proposer.push(block)]
            blocks.append((scored, proposer.sounding_since, proposer.background_dbfs))
        yield game, blocks
