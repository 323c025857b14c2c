"""What the three heads of `kakerlak/hearing/kinds.py` are trained to do."""

from collections.abc import Collection, Sequence

import numpy as np
import torch
from numpy.random import Generator
from scipy import ndimage
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.game.cards import VEGETABLES
from kakerlak.hearing import fitted, kinds, layers, mel, self_similarity
from kakerlak.hearing.kinds import CLASSES, STARTS
from training.hearing.examples import STEPS_A_DEVIATION, Example, in_bytes
from training.hearing.fitting import Task
from training.hearing.spotter import recoloured
from training.loop import Losses

EXAMPLES_A_STEP = 96
# When a voice is one percent higher, each band moves up by a hundredth of this many bands.
_BAND_SHIFTS = 31 * (1 - np.exp(-np.arange(0.5, mel.BANDS) / 31))


def _log_mel(example: Example, standard: fitted.Arrays) -> np.ndarray:
    return layers.log_mel_of(example.features[:, layers.LOG_MEL] / np.float32(STEPS_A_DEVIATION), standard)


def _paced(rows: int, rng: Generator) -> np.ndarray:
    """The rows to take, so that a sound starts a little later, and is a little slower or faster."""
    return np.arange(rng.uniform(0, 2), rows - 0.5, np.exp(rng.normal(0, 0.11))).astype(int)


def _varied_spectrogram(example: Example, standard: fitted.Arrays, rng: Generator) -> np.ndarray:
    """At another pace, in a higher or lower voice that glides, in another colour, and at times with bands masked."""
    log_mel = _log_mel(example, standard)
    frames = _paced(len(log_mel), rng)
    glide = rng.normal(0, 0.025) * np.sin(frames * rng.uniform(0.03, 0.2) + rng.uniform(0, 2 * np.pi))
    bands = np.arange(mel.BANDS) + np.outer(rng.normal(0, 0.035) + glide, _BAND_SHIFTS)
    places = np.broadcast_arrays(frames[:, None], bands)
    [log_mel] = recoloured(ndimage.map_coordinates(log_mel, places, order=1, mode="nearest")[None], rng)
    if rng.random() < 0.4:
        log_mel[:, rng.integers(5, 75) :][:, : rng.integers(2, 9)] = log_mel.mean()
    return kinds.spectrogram(log_mel, (frames < 2 * example.rows_before).sum())


def _any_of(logits: Tensor, names: Sequence[str], allowed: Sequence[Collection[str]]) -> Tensor:
    """A cross-entropy in which several classes may be right, with a little smoothing."""
    scores, mask = logits.log_softmax(dim=1), torch.tensor([[name in each for name in names] for each in allowed])
    return -scores.masked_fill(~mask, -1e4).logsumexp(dim=1).mean() - 0.003 * scores.mean()


def classes(heads: nn.ModuleDict, examples: Sequence[Example], standard: fitted.Arrays) -> Task:
    """A plain word with nothing before it is the commonest example, and is drawn less often than the others."""
    [(name, head)] = heads.items()
    sorts = ((each.truth.classes, each.truth.start, each.rows_before) for each in examples)
    shares = np.cumsum([0.65 if each == (("word",), "clean", 0) else 1 for each in sorts])

    def read(example: Example, rng: Generator) -> np.ndarray:
        if name == "kind":
            return example.features[_paced(len(example.features), rng)] if head.training else example.features
        if head.training:
            return _varied_spectrogram(example, standard, rng)
        return kinds.spectrogram(_log_mel(example, standard), 2 * example.rows_before)

    def losses(rng: Generator) -> Losses:
        batch = [examples[each] for each in np.searchsorted(shares, rng.uniform(0, shares[-1], EXAMPLES_A_STEP))]
        [outputs], truths = head([read(each, rng) for each in batch]), [each.truth for each in batch]
        of_classes, of_starts, hidden = outputs.split([len(CLASSES), len(STARTS), 1], 1)
        hides = torch.tensor([[float(each.hides_a_call)] for each in truths])
        return {
            "class": _any_of(of_classes, CLASSES, [each.classes for each in truths]),
            "start": _any_of(of_starts, STARTS, [[each.start] if each.start else STARTS for each in truths]),
            "hidden call": functional.binary_cross_entropy_with_logits(hidden, hides),
        }

    return losses


def stammers(heads: nn.ModuleDict, examples: Sequence[Example], standard: fitted.Arrays) -> Task:
    """It meets the words, the stammered ones three times as often, and a fifth of the talk and the noises."""
    words = [each for each in examples if each.truth.held and each.truth.held[0].call in VEGETABLES]
    pairs = []
    for each in words + [each for each in examples if not each.truth.held][::5]:
        rows, is_stammer = each.features / np.float32(STEPS_A_DEVIATION), each.truth.start == "stammer"
        compared = self_similarity.comparisons(_log_mel(each, standard), rows, each.rows_before)
        pairs += [(in_bytes(compared), float(is_stammer))] * (3 if is_stammer else 1)

    def losses(rng: Generator) -> Losses:
        batch, wanted = zip(*(pairs[each] for each in rng.integers(len(pairs), size=EXAMPLES_A_STEP)), strict=True)
        found = heads["repetition"](batch)[0][:, 0]
        return {"stammer": functional.binary_cross_entropy_with_logits(found, torch.tensor(wanted))}

    return losses
