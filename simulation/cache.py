"""Slow steps, whose results are kept on disk under a key made of their code, their settings and their inputs."""

import ast
import functools
import importlib.util
import os
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import grimp
import joblib

PACKAGES = ("kakerlak", "simulation", "training", "benchmarks")
# A step takes up to 6 GB, so no more than three run at once.
PROCESSES = min(3, os.cpu_count() or 1)


@functools.cache
def _code(module: str) -> str:
    """A hash of the module and of all ours that it imports, without their comments and layout."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    names = sorted({module, *(graph.find_upstream_modules(module) if module in graph.modules else ())})
    files = (importlib.util.find_spec(name).origin for name in names)
    return joblib.hash([ast.dump(ast.parse(Path(file).read_bytes())) for file in files])


class Files:
    """A folder as a step's input. Its key is the content of the files that match the patterns."""

    def __init__(self, folder: Path, *patterns: str) -> None:
        files = sorted(file for pattern in patterns or ["**/*"] for file in folder.glob(pattern) if file.is_file())
        self.folder, self.key = folder, joblib.hash([joblib.hash(file.read_bytes()) for file in files])


class Scratch:
    """A step is given a folder in its place: the shared one for downloads, or its own for a checkpoint."""

    def __init__(self, shared: str = "") -> None:
        self.key = shared


class Step:
    """A function and its arguments, any of which may be a step, `Files`, `Scratch`, or a list or dict of them."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:  # noqa: ANN401
        self.function, self.arguments = function, arguments
        self.key = joblib.hash(repr(_mapped([function, *arguments], _key)))


def _key(value: object) -> object:
    if isinstance(value, Step | Files | Scratch):
        return value.key
    return (value.__qualname__, _code(value.__module__)) if callable(value) else value


def _mapped(value: object, change: Callable[[object], object]) -> Any:  # noqa: ANN401
    if isinstance(value, list):
        return [_mapped(each, change) for each in value]
    return {name: _mapped(each, change) for name, each in value.items()} if isinstance(value, dict) else change(value)


def _pickled(key: str, step: Step, cache: "Cache") -> bytes:
    """joblib is slow with many small objects, so it is given them as one."""

    def given(each: object) -> object:
        if isinstance(each, Scratch):
            (folder := cache.folder / (each.key or f"checkpoints/{key}")).mkdir(parents=True, exist_ok=True)
            return folder
        return cache.result(each) if isinstance(each, Step) else each.folder if isinstance(each, Files) else each

    arguments, began = _mapped(list(step.arguments), given), time.process_time()
    result = step.function(*arguments)
    content = pickle.dumps(list(result) if isinstance(result, Iterator) else result)
    print(f"{step.function.__module__}.{step.function.__name__}: {time.process_time() - began:.0f} s", flush=True)
    return content


class Cache:
    """Runs steps, but none twice."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._run = joblib.Memory(folder, verbose=0).cache(_pickled, ignore=["step", "cache"])

    def has(self, step: Step) -> bool:
        return self._run.check_call_in_cache(step.key, step, self)

    def result(self, step: Step) -> Any:  # noqa: ANN401
        return pickle.loads(self._run(step.key, step, self))

    def make(self, steps: Sequence[Step]) -> None:
        """Runs the steps that are missing side by side, after those that they need."""
        missing, needed = list({step.key: step for step in steps if not self.has(step)}.values()), []
        _mapped([list(step.arguments) for step in missing], needed.append)
        if missing:
            self.make([each for each in needed if isinstance(each, Step)])
            with joblib.parallel_config("loky", n_jobs=PROCESSES, inner_max_num_threads=1):
                joblib.Parallel(batch_size=1)(joblib.delayed(self._make_one)(step) for step in missing)

    def results(self, steps: Sequence[Step]) -> list[Any]:
        self.make(steps)
        return [self.result(step) for step in steps]

    def _make_one(self, step: Step) -> None:
        self._run.call_and_shelve(step.key, step, self)
