"""Weight averaging, which gives a model that does better on new voices than the last weights do."""

import copy
from collections.abc import Sequence

import torch
from torch import nn

from training.acoustic.stages import Stage

Weights = dict[str, torch.Tensor]

# Each update moves the moving average at least this share of the way to the weights: it spans about 170 updates.
LEAST_UPDATE_SHARE = 0.006
# Early on, the average spans only the last eighth of the steps, so that it soon forgets the starting weights.
EARLY_SPAN_DIVISOR = 8


class WeightAverager:
    """Keeps an exponential moving average of a network's weights, and a copy of it from the end of each stage."""

    def __init__(self, network: nn.Module, stages: Sequence[Stage], stage_ends: Sequence[Weights] = ()) -> None:
        """`stage_ends` are the copies that a stopped run had already made."""
        self.moving_average = copy.deepcopy(network)
        self.stage_ends = list(stage_ends)
        self._end_steps = [stage.steps.stop for stage in stages if stage.is_averaged]

    def update(self, network: nn.Module, step: int) -> None:
        share = max(LEAST_UPDATE_SHARE, EARLY_SPAN_DIVISOR / (step + EARLY_SPAN_DIVISOR))
        for averaged, weight in zip(self.moving_average.parameters(), network.parameters(), strict=True):
            averaged.data.lerp_(weight.data, share)
        self.keep_if_a_stage_ended(step)

    def keep_if_a_stage_ended(self, step: int) -> None:
        """An end is kept once, however often it is asked."""
        ended = [end for end in self._end_steps if end <= step]
        if len(self.stage_ends) < len(ended):
            self.stage_ends.append(copy.deepcopy(self.moving_average.state_dict()))

    def state_dict(self) -> list[Weights]:
        return [self.moving_average.state_dict(), *self.stage_ends]

    def load_state_dict(self, state: Sequence[Weights]) -> None:
        self.moving_average.load_state_dict(state[0])
        self.stage_ends = list(state[1:])

    def mean_of_stage_ends(self) -> Weights:
        return {name: torch.stack([end[name] for end in self.stage_ends]).mean(0) for name in self.stage_ends[0]}
