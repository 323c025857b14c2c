"""The steps from the data folder to the spotter and the heads."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kakerlak.hearing import fitted, spotter
from simulation.cache import Cache, Files, Scratch, Step
from simulation.corpus.datasets import datasets
from training.hearing import components, examples, fitting, scenes, tasks
from training.hearing import spotter as spotter_fit
from training.hearing.fitting import Schedule

# The scenes are made in parts, which take a few minutes each.
PARTS, SCENES_A_PART, VALIDATION_SCENES = 10, 600, 160
# These suit networks that go on from a fitted model. From nothing they need ten times the steps, and a higher rate.
SCHEDULES = {
    "spotter": Schedule(500, 1e-3, 0.03, kept=0.3),
    "spectrogram": Schedule(3600, 2.5e-3, 0.05),
    "kind": Schedule(1400, 1e-3, 0.1, kept=0.4),
    "word": Schedule(1400, 1e-3, 0.03, kept=0.4),
    "voice": Schedule(1400, 1e-3, 0.03, kept=0.4),
    "repetition": Schedule(2000, 6e-3, 0.02),
}


def recipe(data: Files, measuring: Files, start: Path, scale: float, effort: float) -> dict[str, Step]:
    """The step that gives each file of weights. That of a head gives its file by name, and the word's gives two."""
    acoustic, weights = Files(start, "am/*"), Files(start, "am/*", "hearing/*.npz")
    goes_on = bool(fitting.starting_weights(start, "standard"))
    schedules = {
        name: replace(each, steps=max(2, round(each.steps * scale * effort)), kept=each.kept * goes_on)
        for name, each in SCHEDULES.items()
    }

    def described(fit: Callable[..., fitted.Arrays], *inputs: object) -> Step:
        """Such a step only describes the acoustic network's layers, so the start's is kept if it has one."""
        return Step(fitting.starting_weights, weights, fit.__name__) if goes_on else Step(fit, *inputs)

    names = {name for shares in scenes.MIX.values() for name in shares}
    sounds = {name: step for name, step in datasets(data, acoustic, min(1, scale)).items() if name in names}
    parts = [Step(scenes.training_scenes, sounds, part, max(10, round(SCENES_A_PART * scale))) for part in range(PARTS)]
    new_voices = Step(scenes.validation_scenes, measuring, VALIDATION_SCENES)
    found = Step(spotter_fit.fit, parts, new_voices, weights, schedules.pop("spotter"), Scratch())
    standard = described(examples.standard, parts[0], found, acoustic)
    *training, validation = (Step(examples.examples, each, found, standard, acoustic) for each in (*parts, new_voices))
    steps = {each.__name__: described(each, training, standard) for each in (components.texture, components.thirds)}
    for name, schedule in schedules.items():
        steps[name] = Step(tasks.fit, name, training, validation, standard, weights, schedule, Scratch())
    return steps | {spotter.NAME: found, "standard": standard}


def save(steps: dict[str, Step], cache: Cache, model: Path) -> None:
    for name, result in zip(steps, cache.results(list(steps.values())), strict=True):
        for file, arrays in (result if name in tasks.TASKS else {name: result}).items():
            fitted.save(model, file, fitting.features_of(model, name), arrays)
