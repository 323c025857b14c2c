"""How common each unit is, which Vosk divides its probability by.

CTC makes the blank so likely that a word which is heard faintly loses to no word at all. Priors undo most of that.
"""

import itertools

import numpy as np
import torch

from kakerlak.language.phones import PHONES, UNITS
from training.batches import Batches
from training.clips import ClipStore
from training.network import Network
from training.train import STAGES

BLANK_NATS = 3.0  # that a phone of ordinary frequency gains on the blank
RARE_PHONE_POWER = 0.6


@torch.no_grad()
def priors(network: Network, store: ClipStore) -> np.ndarray:
    """Hums, fillers and slurps are labelled frame by frame, and so stand level with the blank."""
    batches = itertools.islice(Batches(store, STAGES[-1].mix, 0), 20)
    usual = torch.cat([network(batch.features).exp().flatten(0, 1) for batch in batches]).mean(0).log().numpy()
    phones = np.array([unit in PHONES for unit in UNITS])
    return np.exp(np.where(phones, RARE_PHONE_POWER * (usual - usual[phones].mean()) - BLANK_NATS, 0))
