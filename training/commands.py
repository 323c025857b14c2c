"""What the commands of the two recipes share."""

import argparse
from pathlib import Path

from kakerlak import paths
from kakerlak.hearing.model.recogniser import write_graph
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.system import download
from simulation.corpus import manifests
from simulation.recordings import data_folder


def _sources(name: str) -> Path:
    if not manifests.sources(Path(name)):
        raise argparse.ArgumentTypeError(f"{name} has no folder with a manifest.csv: see docs/training.md for those")
    return Path(name)


def parser(program: str, description: str | None) -> argparse.ArgumentParser:
    found = argparse.ArgumentParser(prog=f"python -m {program}", description=description)
    found.add_argument("--data", type=_sources, required=True, help="a folder of sources, each with a manifest.csv")
    found.add_argument("--measuring", type=data_folder, required=True, help="from `python -m benchmarks.fetch`")
    found.add_argument("--work", type=Path, required=True, help="for the cache, outside the checkout")
    found.add_argument("--start", type=Path, default=paths.built_in_model(), help="the model to go on from")
    found.add_argument("--model", type=Path, help="where the new model goes; by default, `model` in the work folder")
    return found


def finish(model: Path, data: Path) -> None:
    write_graph(Vocabulary.of(language("da")), model)
    (model / "CREDITS.txt").write_bytes(manifests.credits(data).encode())
    (model / download.CHECKSUMS).write_bytes(download.checksums(model).encode())
