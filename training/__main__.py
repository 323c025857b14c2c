"""Rebuild the built-in model. Run it again after a stop, and it goes on where it was. See docs/training.md."""

import argparse
from pathlib import Path

from kakerlak import paths
from kakerlak.hearing.model.recogniser import write_graph
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.system import download
from training import datasets, packages, stages
from training.clips import ClipStore
from training.export import export
from training.priors import priors
from training.real import manifests
from training.train import train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of sources, each with a manifest.csv")
    parser.add_argument("--work", type=Path, required=True, help="for clips and checkpoints, outside the checkout")
    parser.add_argument("--model", type=Path, default=paths.built_in_model(), help="where the model goes")
    parser.add_argument("--tiny", action="store_true", help="a few clips and steps, to see that every step runs")
    arguments = parser.parse_args()
    if arguments.tiny and arguments.model == paths.built_in_model():
        parser.error("a tiny run gives a model that hears nothing: name a folder for it with --model")
    if not manifests.sources(arguments.data):
        parser.error(f"{arguments.data} has no folder with a manifest.csv: docs/training.md lists the sources")
    store, model = ClipStore(arguments.work / "clips"), arguments.model
    unpacked = packages.unpacked(arguments.work / "packages")
    for name, make in datasets.builders(store, arguments.data, unpacked).items():
        store.build(name, datasets.tiny(name, make) if arguments.tiny else make)
    network = train(store, arguments.work / "network.pt", stages.TINY if arguments.tiny else stages.STAGES)
    export(network, priors(network, store), model)
    write_graph(Vocabulary.of(language("da")), model)
    (model / "CREDITS.txt").write_bytes(manifests.credits(arguments.data).encode())
    (model / download.CHECKSUMS).write_bytes(download.checksums(model).encode())


if __name__ == "__main__":
    main()
