"""A cached step is found by its code, its settings and its inputs."""

import importlib
import sys

import pytest

from simulation import cache
from simulation.cache import Cache, Files, Scratch, Step

SOURCE = """
def step(number, *folders):
    (folders[0] / "runs").open("a").write("x")
    return number {} 2
"""


@pytest.fixture
def step_with(tmp_path, monkeypatch):
    """Gives the function of a module that has been written anew."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def written(operator, comment=""):
        (tmp_path / "a_step.py").write_text(SOURCE.format(operator) + comment)
        sys.modules.pop("a_step", None)
        importlib.invalidate_caches()
        cache._code.cache_clear()
        return importlib.import_module("a_step").step

    return written


def test_a_step_runs_again_only_when_its_code_its_settings_or_its_inputs_change(tmp_path, step_with):
    (data := tmp_path / "data").mkdir()
    store = Cache(tmp_path / "work")

    def result_and_runs(function, number):
        result = store.result(Step(function, number, Scratch("log"), Files(data)))
        return result, len((tmp_path / "work/log/runs").read_text())

    assert result_and_runs(step_with("+"), 3) == result_and_runs(step_with("+", "# a comment"), 3) == (5, 1)
    assert result_and_runs(step_with("*"), 3) == (6, 2)
    assert result_and_runs(step_with("*"), 4) == (8, 3)
    (data / "new.wav").write_text("new")
    assert result_and_runs(step_with("*"), 4) == (8, 4)


def test_a_step_is_given_the_result_of_another_and_changes_with_it(tmp_path, step_with):
    add, store = step_with("+"), Cache(tmp_path / "work")
    first, second = (Step(add, Step(add, number, Scratch("log")), Scratch("log")) for number in (1, 2))
    assert (store.result(first), store.has(second), store.result(second)) == (5, False, 6)
