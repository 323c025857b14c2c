"""Runs the recipe's steps side by side, and keeps the result of each in a file."""

import multiprocessing
import os
import pickle
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# A step takes up to 4 GB of its own, so no more than this many run at once.
MOST_PROCESSES = 4


def _run(path: Path, make: Callable[[], object]) -> None:
    print(f"Making {path.name}", flush=True)
    with path.with_suffix(".unfinished").open("wb") as file:
        pickle.dump(make(), file)
    path.with_suffix(".unfinished").replace(path)


def cached(work: Path, steps: Mapping[str, Callable[[], T]]) -> list[T]:
    """The result of each step, of which those that the work folder lacks are made first."""
    paths = {work / f"{name}.pickle": make for name, make in steps.items()}
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # Each process gets one core.
    processes = min(MOST_PROCESSES, multiprocessing.cpu_count())
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn")) as pool:
        for running in [pool.submit(_run, path, make) for path, make in paths.items() if not path.exists()]:
            running.result()
    return [pickle.loads(path.read_bytes()) for path in paths]
