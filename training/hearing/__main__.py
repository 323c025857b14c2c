"""Refit all that hearing needs besides the acoustic network. Run it again after a stop, and it goes on where it was."""

import shutil
from pathlib import Path

from kakerlak.hearing import layers
from kakerlak.hearing.model.network import Network
from simulation import game_sets
from simulation.cache import Cache, Files, Step
from simulation.recordings import HALVES
from training import commands
from training.hearing import networks, weighing


def weigh(measuring: Files, cache: Cache, model: Path, scale: float, left_out: tuple[str, ...]) -> None:
    """The model gets weights from all the games. Copies of it in the work folder get them from each half."""
    examined = game_sets.examined_steps(measuring, game_sets.MEASURED | game_sets.VARIED, model, scale)
    choices, features = [Step(weighing.choices, games) for games in examined], layers.features_name(Network(model, 0))
    whole, *halves = cache.results([Step(weighing.fit, choices, features, half, left_out) for half in (None, *HALVES)])
    whole.save(model)
    folds = shutil.copytree(model, cache.folder / f"{model.name}-folds", dirs_exist_ok=True)
    for half, weights in zip(HALVES, halves, strict=True):
        weights.save(shutil.copytree(model, folds / game_sets.FOLD.format(half), dirs_exist_ok=True))


if __name__ == "__main__":
    parser = commands.parser("training.hearing", __doc__)
    parser.add_argument("--scale", type=float, default=1, help="less than 1 for fewer sounds, scenes, steps and games")
    parser.add_argument("--effort", type=float, default=1, help="a factor on the networks' steps; 0 keeps the start's")
    parser.add_argument("--without", nargs="+", default=(), help="groups or terms that get no weight")
    arguments = parser.parse_args()
    cache, measuring = Cache(arguments.work), Files(arguments.measuring.folder)
    model = shutil.copytree(arguments.start, arguments.model or arguments.work / "model", dirs_exist_ok=True)
    if arguments.effort:
        recipe = networks.recipe(Files(arguments.data), measuring, arguments.start, arguments.scale, arguments.effort)
        networks.save(recipe, cache, model)
    weigh(measuring, cache, model, arguments.scale, tuple(arguments.without))
    commands.finish(model, arguments.data)
