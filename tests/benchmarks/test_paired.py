"""The paired benchmark's bookkeeping, and that its turns and its verdicts come out the same each time."""

from dataclasses import replace

import numpy as np
import pytest

from kakerlak import paths
from kakerlak.game.cards import Call
from kakerlak.hearing.weights import Weights
from simulation import sounds

pytest.importorskip("pyworld", reason="it needs the training requirements")

from benchmarks import outcomes, paired, playback
from benchmarks.outcomes import Outcome
from simulation.clips import Clip
from simulation.decoded import decoded
from simulation.examined import examined
from simulation.fixed_games import played
from simulation.manners import Throat
from simulation.table import Cast, Seat, Table
from simulation.turns import Company, Mistake, Setting

SETTING = Setting(faults=0.4, mistakes={Mistake.WRONG_WORD: 1}, company={Company.ALONE: 1})


def fixed_game(vocabulary):
    takes = {call: [Clip(sounds.said(call))] for call in Call}
    room = Clip(np.append(1, sounds.noise(0.3) * np.geomspace(1, 0.001, 4800)).astype("f"))
    seats = [Seat(takes), Seat(takes), Seat(takes, throat=Throat(220, 1.1))]
    return played(Table(Cast(vocabulary, seats, {"room": [room]}), SETTING, seed=1), 1, 8, family="families")


@pytest.fixture(scope="module")
def game(hearing):
    model = paths.built_in_model()
    return next(examined(list(decoded([fixed_game(hearing.vocabulary)], model)), model))


def results(game, weights):
    return list(paired.judged([playback.heard_game(game, weights)]))


def test_a_fixed_game_has_the_same_sound_each_time(hearing, game):
    assert np.array_equal(fixed_game(hearing.vocabulary).samples, game.fixed.samples)


def test_two_runs_agree_and_a_model_without_its_weights_for_words_is_worse(game):
    weights = Weights.load(paths.built_in_model())
    without = {name: dict.fromkeys(group, 0.0) for name, group in weights.groups.items() if "word" in name}
    first, again, worse = (
        results(game, each) for each in (weights, weights, replace(weights, groups=weights.groups | without))
    )
    assert first == again
    assert {each.rows[0] for each in first} == {"families: faults", "families: right calls"}
    assert sum(each.result == "at once" for each in first) > sum(each.result == "at once" for each in worse)


def test_the_table_has_both_error_rates_and_the_paired_difference():
    def games(*results):
        return [Outcome(str(game), ("faults",), each) for game in range(10) for each in results]

    row = outcomes.table(games("at once", "at once", "at once", "unjust"), games("at once", "asked", "late", "unjust"))
    assert " ".join(row.splitlines()[1].split()) == (
        "faults 40 0.0 75.0 (75.0 to 75.0) 25.0 (25.0 to 25.0) +50.0 (50.0 to 50.0) +0.0 (0.0 to 0.0)"
    )
