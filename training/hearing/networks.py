"""The steps from the data folder to the spotter and the heads. Each is cached in the work folder."""

from functools import partial
from pathlib import Path

import numpy as np

from kakerlak.hearing import embedder, fitted
from kakerlak.hearing.model.network import Network
from training import packages
from training.clips import ClipStore
from training.hearing import components, examples, sounds, spotter, tasks, words
from training.hearing.scenes import FUMBLES, MANY_WORDS, USUAL, Scene, Scenes
from training.hearing.steps import cached

Stored = list[tuple[int, int, examples.Label]]
Fitted = dict[str, fitted.Arrays]

# The scenes last 12 s, and are made in parts that take a minute each. The spotter and the heads get these parts.
MIXES = (*[USUAL] * 7, FUMBLES, *[MANY_WORDS] * 3)
SPOTTER_PARTS = slice(0, 8)
HEADS_PARTS = range(4, len(MIXES))
SCENES_A_PART = 1900


def _scenes(store: ClipStore, part: int, scale: float) -> list[Scene]:
    source = Scenes(store, np.random.default_rng(part), MIXES[part])
    return [source.draw() for _ in range(max(10, round(SCENES_A_PART * scale)))]


def scenes(data: Path, work: Path, model: Path, scale: float) -> list[list[Scene]]:
    store, debian = ClipStore(work / "sounds"), packages.from_debian(work / "packages", packages.WORD_PACKAGES)
    for name, make in sounds.builders(store, data, debian, model, scale).items():
        store.build(name, make)
    return cached(work, {f"scenes-{part}": partial(_scenes, store, part, scale) for part in range(len(MIXES))})


def _examples(work: Path, model: Path, parts: list[list[Scene]], standard: np.ndarray) -> dict[Path, Stored]:
    paths = {part: work / f"examples-{part}.npy" for part in HEADS_PARTS}
    steps = {path.stem: partial(examples.store, parts[part], model, standard, path) for part, path in paths.items()}
    return dict(zip(paths.values(), cached(work, steps), strict=True))


def _fit_head(name: str, stored: dict[Path, Stored], standard: np.ndarray, data: Path, scale: float) -> Fitted:
    found = [example for path, rows in stored.items() for example in examples.load(path, rows)]
    if name == "components":
        return {"texture": components.texture(found, standard), "thirds": components.thirds(found, standard)}
    phones = words.phones({text for each in found for text in each.label.texts}, data) if name == "word" else {}
    return tasks.fit(name, found, phones, standard, next(iter(stored)).with_name(f"{name}.pt"), scale)


def fit(data: Path, work: Path, model: Path, scale: float) -> None:
    parts = scenes(data, work, model, scale)
    spotter.fit([scene for part in parts[SPOTTER_PARTS] for scene in part], model, work / "spotter.pt", scale)
    [standard] = cached(work, {"standard": partial(examples.standard_of, parts[0][:100], model)})
    stored, features = _examples(work, model, parts, standard), embedder.features_name(Network(model, 0))
    steps = {name: partial(_fit_head, name, stored, standard, data, scale) for name in (*tasks.STEPS, "components")}
    for found in cached(work, steps):
        for name, arrays in found.items():
            fitted.save(model, name, features, arrays)
