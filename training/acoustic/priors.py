"""How common each unit is, which Vosk divides its probability by.

CTC makes the blank so likely that a word which is heard faintly loses to no word at all. Priors undo most of that.
"""

import itertools

import numpy as np
import torch

from kakerlak.language.phones import PHONES, UNITS
from simulation.clips import Clip
from training.acoustic.batches import Batches
from training.acoustic.network import Network
from training.acoustic.stages import STAGES

# A phone of ordinary frequency gains this many nats on the blank in each frame.
BLANK_NATS = 3.0
# A phone's relative frequency is raised to this power, so that a rare phone gains more, but not all that it lacks.
RARE_PHONE_POWER = 0.6
# The network's outputs are averaged over this many batches, which is eight minutes of sound.
BATCHES = 20


@torch.no_grad()
def priors(network: Network, datasets: dict[str, list[Clip]]) -> np.ndarray:
    """Give each unit's prior. Hums, fillers and slurps are labelled frame by frame, and get the same as the blank."""
    batches = itertools.islice(Batches(datasets, STAGES[-1].mix, seed=0), BATCHES)
    log_mean = torch.cat([network(batch.features).exp().flatten(0, 1) for batch in batches]).mean(0).log().numpy()
    is_phone = np.array([unit in PHONES for unit in UNITS])
    return np.exp(np.where(is_phone, RARE_PHONE_POWER * (log_mean - log_mean[is_phone].mean()) - BLANK_NATS, 0))
