"""Refit all that hearing needs besides the acoustic network. Run it again after a stop, and it goes on where it was."""

import argparse
import shutil
from functools import partial
from pathlib import Path

import torch

from benchmarks import folds
from benchmarks.recordings import Recordings
from kakerlak import paths
from kakerlak.hearing.embedder import Embedder
from kakerlak.hearing.model.recogniser import write_graph
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.system import download
from training.hearing import networks, weighing
from training.hearing.games import PARTS, part_of_games
from training.hearing.steps import cached
from training.real import manifests


def weigh(recordings: Recordings, work: Path, model: Path, scale: float) -> None:
    """The model gets weights from all the games. A copy of it gets them from each half, for cross-validation."""
    make = partial(part_of_games, recordings, model, scale=scale)
    parts = cached(work, {f"games-{part}": partial(make, part) for part in range(len(PARTS))})
    found, features = [game for part in parts for game in part], Embedder(model).features
    weighing.fit(found, features).save(model)
    for half in folds.HALVES:
        copy = shutil.copytree(model, folds.folder_of(work, half), dirs_exist_ok=True)
        weighing.fit([game for game in found if game.half != half], features).save(copy)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.hearing", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of sources, each with a manifest.csv")
    parser.add_argument("--measuring", type=Path, required=True, help="a folder from `python -m benchmarks.fetch`")
    parser.add_argument("--work", type=Path, required=True, help="for each step's result, outside the checkout")
    parser.add_argument("--model", type=Path, default=paths.built_in_model(), help="the model to fit the weights of")
    parser.add_argument("--scale", type=float, default=1, help="less than 1 for fewer sounds, scenes, steps and games")
    arguments = parser.parse_args()
    data, work, model = arguments.data, arguments.work, arguments.model
    if not manifests.sources(data):
        parser.error(f"{data} has no folder with a manifest.csv: docs/training.md lists the sources")
    if not (arguments.measuring / "manifest.csv").is_file():
        parser.error(f"{arguments.measuring} has no manifest.csv: fill it with `python -m benchmarks.fetch`")
    torch.set_num_threads(1)
    networks.fit(data, work, model, arguments.scale)
    write_graph(Vocabulary.of(language("da")), model)
    weigh(Recordings(arguments.measuring), work, model, arguments.scale)
    (model / "CREDITS.txt").write_bytes(manifests.credits(data).encode())
    (model / download.CHECKSUMS).write_bytes(download.checksums(model).encode())


if __name__ == "__main__":
    main()
