"""The averaging of the weights from the ends of the training stages."""

import pytest

torch = pytest.importorskip("torch", reason="it needs the training requirements")

from training.acoustic.averaging import WeightAverager  # noqa: E402
from training.acoustic.stages import STAGES  # noqa: E402

WEIGHT_IN_STAGE = (100.0, 2.0, 4.0)
LAST_STEP = STAGES[-1].steps.stop


def network():
    return torch.nn.Linear(1, 1, bias=False)


def follow(averager, steps):
    """The one weight stands still within each stage. Gives the count of the ends that are kept, and their mean."""
    trained = network()
    for step in steps:
        stage = sum(each.steps.stop < step for each in STAGES[:-1])
        trained.weight.data.fill_(WEIGHT_IN_STAGE[stage])
        averager.update(trained, step)
    return averager.of_stage_ends.n_averaged.item(), averager.of_stage_ends.module.weight.item()


def test_the_model_is_the_mean_of_the_later_stages_ends():
    assert follow(WeightAverager(network(), STAGES), range(1, LAST_STEP + 1)) == (2, pytest.approx(3, abs=0.01))


def test_an_end_is_kept_once_though_the_other_process_took_its_step():
    averager = WeightAverager(network(), STAGES)
    assert follow(averager, range(1, LAST_STEP, 2)) == (1, pytest.approx(2, abs=0.05))
    assert follow(averager, [LAST_STEP + 1, LAST_STEP + 2]) == (2, pytest.approx(3, abs=0.05))


def test_a_resumed_run_keeps_the_ends_that_it_had():
    stopped, resumed = WeightAverager(network(), STAGES), WeightAverager(network(), STAGES)
    follow(stopped, range(1, STAGES[-1].steps.start + 1))
    resumed.load_state_dict(stopped.state_dict())
    assert follow(resumed, STAGES[-1].steps[1:]) == (1, pytest.approx(2, abs=0.01))
    assert follow(resumed, [LAST_STEP]) == (2, pytest.approx(3, abs=0.01))


def test_each_stage_starts_where_the_one_before_it_stops():
    assert [step for stage in STAGES for step in stage.steps] == list(range(LAST_STEP))
