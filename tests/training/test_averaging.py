"""The averaging of the weights from the ends of the training stages."""

import pytest

torch = pytest.importorskip("torch", reason="it needs the training requirements")

from training.acoustic.averaging import WeightAverager  # noqa: E402
from training.acoustic.stages import STAGES  # noqa: E402

WEIGHT_IN_STAGE = (100.0, 2.0, 4.0)


def network():
    return torch.nn.Linear(1, 1, bias=False)


def follow(averager, steps):
    """The one weight stands still within each stage."""
    trained = network()
    for step in steps:
        stage = sum(each.steps.stop < step for each in STAGES)
        trained.weight.data.fill_(WEIGHT_IN_STAGE[stage])
        averager.update(trained, step)


def kept(averager):
    return [end["weight"].item() for end in averager.stage_ends]


def test_the_model_is_the_mean_of_the_later_stages_ends():
    averager = WeightAverager(network(), STAGES)
    follow(averager, range(1, STAGES[-1].steps.stop + 1))
    assert kept(averager) == pytest.approx([2, 4], abs=0.01)
    assert averager.mean_of_stage_ends()["weight"].item() == pytest.approx(3, abs=0.01)


def test_an_end_is_kept_once_though_the_other_process_took_its_step():
    averager, last = WeightAverager(network(), STAGES), STAGES[-1].steps.stop
    follow(averager, range(1, last, 2))
    assert len(kept(averager)) == 1
    averager.keep_if_a_stage_ended(last)
    averager.keep_if_a_stage_ended(last + 1)
    assert kept(averager) == pytest.approx([2, 4], abs=0.05)


def test_a_resumed_run_keeps_the_ends_that_it_had():
    averager = WeightAverager(network(), STAGES, [{"weight": torch.tensor([[10.0]])}])
    follow(averager, STAGES[-1].steps[1:])
    assert kept(averager) == [10]
    follow(averager, [STAGES[-1].steps.stop])
    assert averager.mean_of_stage_ends()["weight"].item() == pytest.approx(7, abs=0.01)


def test_each_stage_starts_where_the_one_before_it_stops():
    assert [step for stage in STAGES for step in stage.steps] == list(range(STAGES[-1].steps.stop))
