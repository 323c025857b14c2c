"""Weight averaging, which gives a model that does better on new voices than the last weights do."""

from collections.abc import Sequence

from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training.acoustic.stages import Stage


class WeightAverager(nn.Module):
    """Keeps a moving average of about 170 steps' weights, and the mean of that at the ends of the later stages."""

    def __init__(self, network: nn.Module, stages: Sequence[Stage]) -> None:
        super().__init__()
        self.moving = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - 1 / 170))
        self.of_stage_ends, self._ends = AveragedModel(network), [stage.steps.stop for stage in stages[1:]]

    def update(self, network: nn.Module, step: int) -> None:
        self.moving.update_parameters(network)
        if self.of_stage_ends.n_averaged < sum(end <= step for end in self._ends):
            self.of_stage_ends.update_parameters(self.moving.module)
