"""The steps from the data folder to the spotter and the heads. Each is cached in the work folder."""

import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from kakerlak.hearing import embedder, fitted
from kakerlak.hearing import spotter as game_spotter
from kakerlak.hearing.model.network import Network
from training.clips import ClipStore
from training.hearing import components, examples, heads, sounds, spotter
from training.hearing.scenes import Scene, Scenes

T = TypeVar("T")

# There are this many scenes of 12 s, in parts that take a minute each. The heads get every second part.
PARTS = 5
SCENES_A_PART = 2000
# The heads also get this many hard scenes.
HARD_SCENES = 1100


def cached(path: Path, make: Callable[[], T]) -> T:
    if not path.exists():
        print(f"Making {path.name}", flush=True)
        with path.with_suffix(".part").open("wb") as file:
            pickle.dump(make(), file)
        path.with_suffix(".part").replace(path)
    with path.open("rb") as file:
        return pickle.load(file)


def scenes(data: Path, work: Path, model: Path, scale: float) -> list[list[Scene]]:
    store = ClipStore(work / "sounds")
    for name, make in sounds.builders(store, data, model, scale).items():
        store.build(name, make)

    def part(seed: int) -> list[Scene]:
        hard = seed == PARTS
        source = Scenes(store, np.random.default_rng(seed), hard)
        return [source.draw() for _ in range(max(10, round((HARD_SCENES if hard else SCENES_A_PART) * scale)))]

    return [cached(work / f"scenes-{seed}.pickle", partial(part, seed)) for seed in range(PARTS + 1)]


def fit(data: Path, work: Path, model: Path, scale: float) -> None:
    parts = scenes(data, work, model, scale)
    spotter.fit([scene for part in parts[:PARTS] for scene in part], model, work / "spotter.pt", scale)
    finder, network = spotter.Network().eval(), Network(model, embedder.DEPTH)
    weights = fitted.load(model, game_spotter.NAME, game_spotter.FEATURES)
    finder.load_state_dict({name: torch.from_numpy(each) for name, each in weights.items()})
    standard = cached(work / "standard.pickle", lambda: examples.standard_of(parts[0][:100], finder, network))
    found = [
        example
        for number in (*range(0, PARTS, 2), PARTS)
        for example in cached(
            work / f"examples-{number}.pickle", partial(examples.examples, parts[number], finder, network, standard)
        )
    ]
    features = embedder.features_name(network)
    fitted.save(
        model, "texture", features, cached(work / "texture.pickle", lambda: components.texture(found, standard))
    )
    fitted.save(model, "thirds", features, cached(work / "thirds.pickle", lambda: components.thirds(found, standard)))
    for name in embedder.READS:
        fitted.save(model, name, features, heads.fit(name, found, standard, work / f"{name}.pt", scale))
