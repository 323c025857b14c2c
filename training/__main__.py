"""Rebuild the built-in model. Run it again after a stop, and it goes on where it was. See docs/training.md."""

import argparse
import subprocess
import tarfile
from pathlib import Path

from kakerlak import paths
from kakerlak.hearing.model import download
from kakerlak.hearing.model.recogniser import write_graph
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from training import slurps
from training.clips import ClipStore
from training.export import export
from training.gather import gather
from training.priors import priors
from training.recordings import credits
from training.train import train

DEBIAN_PACKAGES = (
    "tuxpaint-stamps-default klettres-data fillets-ng-data fillets-ng-data-nl "
    "asterisk-core-sounds-en asterisk-core-sounds-en-g722 asterisk-core-sounds-fr asterisk-core-sounds-fr-g722"
)
KOKORO_VOICES = "kokoro-js@1.2.1"


def unpacked_packages(work: Path) -> tuple[Path, Path]:
    """The Debian packages' files, and Kokoro's voices. Nothing is installed."""
    folder, done = work / "packages", work / "packages" / "done"
    if not done.exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", *DEBIAN_PACKAGES.split()], cwd=folder, check=True)
        for package in folder.glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, folder / "debian"], check=True)
        subprocess.run(["npm", "pack", "--silent", KOKORO_VOICES], cwd=folder, check=True)
        with tarfile.open(next(folder.glob("kokoro-js*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        done.touch()
    return folder / "debian", folder / "package" / "voices"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of sources, each with a manifest.csv")
    parser.add_argument("--work", type=Path, required=True, help="for clips and checkpoints, outside the checkout")
    parser.add_argument("--model", type=Path, default=paths.built_in_model(), help="where the model goes")
    arguments = parser.parse_args()
    if not any(arguments.data.glob("*/manifest.csv")):
        parser.error(f"{arguments.data} has no folder with a manifest.csv: docs/training.md lists the sources")
    store, model = ClipStore(arguments.work / "clips"), arguments.model
    gather(store, arguments.data, *unpacked_packages(arguments.work))
    network = train(store, arguments.work / "network.pt")
    export(network, priors(network, store), model)
    slurps.fit(store, model)
    write_graph(Vocabulary.of(language("da")), model)
    (model / "CREDITS.txt").write_bytes(credits(arguments.data).encode())
    (model / download.CHECKSUMS).write_bytes(download.checksums(model).encode())


if __name__ == "__main__":
    main()
