"""Rebuild the built-in model. Run it again after a stop, and it goes on where it was. See docs/training.md."""

import argparse
from pathlib import Path

from kakerlak import paths
from kakerlak.hearing.model import download
from kakerlak.hearing.model.recogniser import write_graph
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from training import datasets, packages, spectrum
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
    arguments = parser.parse_args()
    if not manifests.sources(arguments.data):
        parser.error(f"{arguments.data} has no folder with a manifest.csv: docs/training.md lists the sources")
    store, model = ClipStore(arguments.work / "clips"), arguments.model
    unpacked = packages.unpacked(arguments.work / "packages")
    for name, make in datasets.builders(store, arguments.data, unpacked).items():
        store.build(name, make)
    network = train(store, arguments.work / "network.pt")
    export(network, priors(network, store), model)
    spectrum.fit(store, model)
    write_graph(Vocabulary.of(language("da")), model)
    (model / "CREDITS.txt").write_bytes(manifests.credits(arguments.data).encode())
    (model / download.CHECKSUMS).write_bytes(download.checksums(model).encode())


if __name__ == "__main__":
    main()
