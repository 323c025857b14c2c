"""What the heads are fitted on: the sounds that the spotter finds in the scenes, each with the truth about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from kakerlak.hearing import fitted, kinds, layers
from kakerlak.hearing.model.network import Network
from kakerlak.hearing.proposals import blocks_before
from kakerlak.hearing.spotter import Spotter, SpotterWeights
from kakerlak.hearing.take import LEAD_BLOCKS, TAIL_BLOCKS
from simulation.truth import Truth, truth_of
from training.hearing import spotter
from training.hearing.scenes import Scene

# Features are stored in a byte, with this many steps for a standard deviation.
STEPS_A_DEVIATION = 24
# This share of the takes has no lead, as earlier releases stored none, and that share of talk and noise is kept.
NO_LEAD_SHARE, OTHERS_SHARE = 0.05, 0.6


@dataclass(frozen=True)
class Example:
    """What the kind head reads of one proposal, in bytes, and the truth."""

    features: np.ndarray
    rows_before: int
    truth: Truth

    @property
    def of_take(self) -> np.ndarray:
        return self.features[self.rows_before :, : layers.LAST_LAYER.stop]


def in_bytes(rows: np.ndarray) -> np.ndarray:
    return (rows * STEPS_A_DEVIATION).round().clip(-127, 127).astype(np.int8)


def _proposed(scenes: Sequence[Scene], weights: fitted.Arrays, model: Path) -> Iterator[tuple[np.ndarray, int, Truth]]:
    """What the game would propose. The spotter's network runs on a whole scene at once, which is quicker."""
    rng, network = np.random.default_rng(0), spotter.network_of(weights).requires_grad_(False)
    acoustic, in_numpy = Network(model, layers.DEPTH), SpotterWeights.of(weights)
    for scene in scenes:
        log_mel, reader = scene.log_mel, Spotter(in_numpy)
        outputs = torch.cat(network(torch.from_numpy(spotter.inputs_of(log_mel[None]))), dim=2)[0].numpy()
        for span in (span for position, row in enumerate(outputs, 1) for span in reader.read(row, position)):
            truth = truth_of(span.start, span.end, scene.made)
            if span.end - span.start > TAIL_BLOCKS and (truth.held or rng.random() < OTHERS_SHARE):
                first = max(0, span.start - (0 if rng.random() < NO_LEAD_SHARE else LEAD_BLOCKS))
                began = max([0, *(each for each in scene.turns if each <= first)])
                count = blocks_before(outputs[began:first, 0] > 0)
                take = log_mel[2 * first : 2 * (span.end + TAIL_BLOCKS)]
                parts = [log_mel[2 * (first - count) : 2 * first], take][not count :]
                yield np.vstack([layers.frame_features(acoustic, each, take) for each in parts]), count, truth


def examples(scenes: list[Scene], weights: fitted.Arrays, standard: fitted.Arrays, model: Path) -> Iterator[Example]:
    for features, count, truth in _proposed(scenes, weights, model):
        yield Example(in_bytes(kinds.with_marks(layers.standardised(features, standard), count)), count, truth)


def standard(scenes: list[Scene], weights: fitted.Arrays, model: Path) -> fitted.Arrays:
    """The mean of each feature, and the inverse of its deviation."""
    frames = np.vstack([features for features, _, _ in _proposed(scenes[:100], weights, model)])
    deviation = frames.std(axis=0)
    return {"mean": frames.mean(axis=0), "scale": 1 / np.maximum(deviation, np.median(deviation) / 10)}
