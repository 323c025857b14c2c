"""The steps from the data folder to the spotter and the heads."""

from dataclasses import replace
from pathlib import Path

from kakerlak.hearing import fitted, layers, spotter
from kakerlak.hearing.model.network import Network
from simulation.cache import Cache, Files, Scratch, Step
from simulation.corpus.datasets import datasets
from training.hearing import components, examples, fitting, scenes, tasks
from training.hearing import spotter as spotter_fit
from training.hearing.fitting import Schedule

# The scenes are made in parts, which take a few minutes each.
PARTS = 10
SCENES_A_PART = 600
VALIDATION_SCENES = 160
# These suit networks that go on from a fitted model. From nothing they need ten times the steps, and a higher rate.
SCHEDULES = {
    "spotter": Schedule(700, 2e-3, 0.03),
    "kind": Schedule(1700, 2e-3, 0.1),
    "spectrogram": Schedule(4000, 4e-3, 0.05),
    "repetition": Schedule(2000, 1e-2, 0.02),
    "word": Schedule(1400, 1e-3, 0.03, kept=0.5),
    "voice": Schedule(1400, 1e-3, 0.03, kept=0.5),
}


def recipe(data: Files, measuring: Files, start: Path, scale: float, effort: float) -> dict[str, Step]:
    """The step that gives each file of weights. That of a head gives its file by name, and the word's gives two."""
    acoustic, weights = Files(start, "am/*"), Files(start, "am/*", "hearing/*")
    features = layers.features_name(Network(start, 0))
    schedules = {
        name: replace(
            each,
            steps=max(2, round(each.steps * scale * effort)),
            kept=each.kept * bool(fitting.starting_weights(start, name, features)),
        )
        for name, each in SCHEDULES.items()
    }

    def of_features(name: str, step: Step) -> Step:
        """This only describes the acoustic network's layers, so that of the start is kept if it has one."""
        return (
            Step(fitting.starting_weights, weights, name, features)
            if fitting.starting_weights(start, name, features)
            else step
        )

    names = {name for shares in scenes.MIX.values() for name in shares}
    sounds = {name: step for name, step in datasets(data, acoustic, min(1, scale)).items() if name in names}
    parts = [Step(scenes.training_scenes, sounds, part, max(10, round(SCENES_A_PART * scale))) for part in range(PARTS)]
    new_voices = Step(scenes.validation_scenes, measuring, VALIDATION_SCENES)
    found = Step(spotter_fit.fit, parts, new_voices, weights, schedules["spotter"], Scratch())
    standard = of_features("standard", Step(examples.standard, parts[0], found, acoustic))
    *training, validation = (Step(examples.examples, each, found, standard, acoustic) for each in (*parts, new_voices))
    return (
        {
            name: Step(tasks.fit, name, training, validation, standard, weights, schedules[name], Scratch())
            for name in tasks.TASKS
        }
        | {
            each.__name__: of_features(each.__name__, Step(each, training, standard))
            for each in (components.texture, components.thirds)
        }
        | {spotter.NAME: found, "standard": standard}
    )


def save(steps: dict[str, Step], cache: Cache, model: Path) -> None:
    features = layers.features_name(Network(model, 0))
    for name, result in zip(steps, cache.results(list(steps.values())), strict=True):
        for file, arrays in (result if name in tasks.TASKS else {name: result}).items():
            fitted.save(model, file, spotter.FEATURES if name == spotter.NAME else features, arrays)
