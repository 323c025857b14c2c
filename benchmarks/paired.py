"""Judge the same turns, with the same sound, whatever the verdicts are, so that two models can be told apart."""

import json
import sys
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

from benchmarks import outcomes
from benchmarks.outcomes import Outcome
from benchmarks.playback import HeardGame, Playback, heard_games
from kakerlak import paths
from kakerlak.game.rules import Ruling
from kakerlak.referee.messages import Command, Disputed, Judged, Paused, Phase, Settled
from kakerlak.referee.referee import Referee
from simulation import game_sets
from simulation.cache import Cache, Files, Step
from simulation.recordings import parser


def verdict(game: HeardGame, turn: int, blocks: list) -> tuple[Ruling | None, float]:
    """A referee of its own judges each turn in time, early verdicts included, until it settles one or pauses."""
    pipeline = Playback(game, turn)
    end = pipeline.first + len(game.turns[turn])
    referee, ruling, at = Referee(game.fixed.turns[turn].game, pipeline, auto=True), None, 0.0
    referee.obey(Command.GO_ON)
    while referee.scene.phase != Phase.TURNING:
        referee.feed(blocks[pipeline.position])
    referee.obey(Command.SHOWN)
    while True:  # After the turn's own sound, the last blocks of its quiet room come round again.
        for news in referee.feed(blocks[min(pipeline.position, end - 1 - pipeline.position % 10)]):
            if isinstance(news, Judged) and news.verdict.ruling != ruling:
                ruling, at = news.verdict.ruling, pipeline.now
            elif isinstance(news, Settled | Paused | Disputed):
                return ruling if isinstance(news, Settled) else None, at


def judged(games: list[HeardGame]) -> Iterator[Outcome]:
    for game in games:
        fixed, blocks = game.fixed, list(game.fixed.blocks)
        for number, turn in enumerate(fixed.turns):
            yield Outcome.of(fixed.family, str(turn.game.seed), number, turn, *verdict(game, number, blocks))


def evaluate(data: Path, model: Path, cache: Cache) -> list[Outcome]:
    examined = game_sets.examined_steps(Files(data), game_sets.MEASURED, model)
    weights = Files(model, "**/weights.json")
    steps = [Step(judged, Step(heard_games, games, weights)) for games in examined]
    return [each for part in cache.results(steps) for each in part]


def main() -> None:
    command_line = parser(__doc__)
    command_line.add_argument("--work", type=Path, required=True, help="for the cache, outside the checkout")
    command_line.add_argument("--model", type=Path, default=paths.built_in_model())
    command_line.add_argument("--against", type=Path, help="another model, or a file from --save")
    command_line.add_argument("--save", type=Path, help="a file for the outcomes, to compare other code with")
    arguments = command_line.parse_args()
    data, cache, other = arguments.data.folder, Cache(arguments.work), arguments.against
    found, before = evaluate(data, arguments.model, cache), []
    if arguments.save:
        arguments.save.write_text(json.dumps([astuple(each) for each in found]))
    if other and other.is_dir():
        before = evaluate(data, other, cache)
    elif other:
        before = [Outcome(game, tuple(rows), result) for game, rows, result in json.loads(other.read_bytes())]
    if other and [(each.game, each.rows) for each in before] != [(each.game, each.rows) for each in found]:
        sys.exit(f"{other} has other turns: save it again with this simulator and these recordings.")
    print(outcomes.table(found, before))


if __name__ == "__main__":
    import benchmarks.paired  # The cache finds a step's code by the name of its module.

    benchmarks.paired.main()
