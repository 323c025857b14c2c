"""What each head is trained to do."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.hearing import embedder, fitted
from kakerlak.hearing.embedder import CLASSES
from training.hearing.examples import STEPS_A_DEVIATION, Example, Label
from training.hearing.heads import Head
from training.hearing.optimiser import Losses, train

STEPS = {"word": 6000, "kind": 4500, "voice": 2000}
EXAMPLES_A_STEP = 128
# The cosines of a contrastive loss are multiplied by this.
SHARPNESS = 12
SHARPNESS_OF_SEGMENTS = 20
# The phones' head reads this many of a word.
MOST_PHONES = 12

Task = Callable[[Generator], Losses]


def _kinds(head: Head, examples: Sequence[Example]) -> Task:
    """Words are the commonest examples, and are drawn less often than the others."""
    shares = np.cumsum([0.45 if each.label.classes == ("word",) else 1 for each in examples])

    def losses(rng: Generator) -> Losses:
        batch = [examples[each] for each in np.searchsorted(shares, rng.uniform(0, shares[-1], EXAMPLES_A_STEP))]
        [outputs] = head([each.features for each in batch])
        scores = outputs[:, :-1].log_softmax(dim=1)
        allowed = torch.tensor([[name in each.label.classes for name in CLASSES] for each in batch])
        hides = torch.tensor([float(each.label.hides_a_call) for each in batch])
        return {
            "class": -scores.masked_fill(~allowed, -1e4).logsumexp(dim=1).mean(),
            "smoothing": -0.01 * scores.mean(),
            "hidden call": functional.binary_cross_entropy_with_logits(outputs[:, -1], hides),
        }

    return losses


class _Pairs:
    """Draws two examples of each of some words or voices, and after them a few that are of none."""

    def __init__(self, examples: Sequence[Example], names: Callable[[Label], Iterable[str]]) -> None:
        self._groups = defaultdict(list)
        for each in examples:
            for name in filter(None, names(each.label)):
                self._groups[name].append(each)
        self._names = [name for name, group in self._groups.items() if len(group) > 1]
        shares = np.array([min(len(self._groups[name]), 300) ** 0.7 for name in self._names])
        self._shares = shares / shares.sum()
        self._others = [each for each in examples if each.label.classes[0] in ("talk", "noise", "filler", "mmm")]

    def draw(self, rng: Generator) -> tuple[list[str], list[Example]]:
        count = min(len(self._names), EXAMPLES_A_STEP * 7 // 16)
        names = [self._names[each] for each in rng.choice(len(self._names), count, replace=False, p=self._shares)]
        groups = [self._groups[name] for name in names]
        pairs = [group[each] for group in groups for each in rng.choice(len(group), 2, replace=False)]
        return names, pairs + [
            self._others[each] for each in rng.integers(len(self._others), size=EXAMPLES_A_STEP // 8)
        ]


def _partner_loss(outputs: Tensor, count: int) -> Tensor:
    """Each example of so many pairs has to find its partner among all the others."""
    vectors, rows = functional.normalize(outputs), torch.arange(2 * count)
    with torch.autocast("cpu", enabled=False):
        cosines = (vectors[rows] @ vectors.T).fill_diagonal_(-10)
    return functional.cross_entropy(SHARPNESS * cosines, rows ^ 1)


def _voices(head: Head, examples: Sequence[Example]) -> Task:
    pairs = _Pairs(examples, lambda label: [label.speaker])

    def losses(rng: Generator) -> Losses:
        names, batch = pairs.draw(rng)
        return {"partner": _partner_loss(head([each.features for each in batch])[0], len(names))}

    return losses


def matches(sounds: Sequence[Tensor], words: Sequence[Tensor]) -> Tensor:
    """The mean of `Segments.match`, for each sound with each word."""
    (vectors, weights), (their_vectors, their_weights) = sounds, words
    cosines = (vectors.flatten(0, 1) @ their_vectors.flatten(0, 1).T).view(*weights.shape, *their_weights.shape)
    found, explained = cosines.max(dim=1)[0] * their_weights, cosines.max(dim=3)[0] * weights[..., None]
    return (found.sum(dim=2) + explained.sum(dim=1)) / 2


def _matching_loss(scores: Tensor, wanted: Tensor, holds: Tensor) -> Tensor:
    """Each of the first sounds has to find its word, and each word its sound. Another that it holds is no rival."""
    rows, scores = torch.arange(len(wanted)), SHARPNESS_OF_SEGMENTS * scores
    right, rivals = scores[rows, wanted], scores.masked_fill(holds, -1e4)
    of_sounds, of_words = rivals.logsumexp(dim=1)[rows], rivals.logsumexp(dim=0)[wanted]
    return (functional.softplus(of_sounds - right) + functional.softplus(of_words - right)).mean() / 2


def _words(heads: nn.ModuleDict, examples: Sequence[Example], phones: Mapping[str, str]) -> Task:
    """A word is known by its phones. Its segments have to match those of another take, and those of its phones."""
    pairs = _Pairs(examples, lambda label: [phones[text][:MOST_PHONES] for text in label.texts])

    def losses(rng: Generator) -> Losses:
        names, batch = pairs.draw(rng)
        pooled, *sounds = heads["word"]([each.features for each in batch])
        written = heads["phones"]([(embedder.phone_features(name) * STEPS_A_DEVIATION) for name in names])
        held = [{phones[text][:MOST_PHONES] for text in each.label.texts} for each in batch]
        holds, count = torch.tensor([[name in each for name in names] for each in held]), len(names)
        firsts, rest = torch.arange(0, 2 * count, 2), [*range(1, 2 * count, 2), *range(2 * count, len(batch))]
        by_take = matches([each[rest] for each in sounds], [each[firsts] for each in sounds])
        by_phones = matches(sounds, [each[:, :MOST_PHONES] for each in written])
        return {
            "partner": _partner_loss(pooled, count),
            "take": _matching_loss(by_take, torch.arange(count), holds[rest]),
            "phones": _matching_loss(by_phones, torch.arange(2 * count) // 2, holds),
        }

    return losses


def fit(
    name: str,
    examples: Sequence[Example],
    phones: Mapping[str, str],
    standard: np.ndarray,
    checkpoint: Path,
    scale: float,
) -> dict[str, fitted.Arrays]:
    """The weights of a head. The phones' head is fitted together with the word's."""
    torch.manual_seed(0)
    heads = nn.ModuleDict({each: Head(each) for each in ((name, "phones") if name == "word" else (name,))})
    if name == "word":
        task = _words(heads, examples, phones)
    else:
        task = (_kinds if name == "kind" else _voices)(heads[name], examples)
    train(heads, task, max(2, round(STEPS[name] * scale)), 3e-3, 0.1, checkpoint)
    found = {}
    for each, head in heads.items():
        mean, factor = standard[:, head.design.reads] if each == name else np.array([0, 1])
        found[each] = {key: value.numpy() for key, value in head.state_dict().items()} | {"mean": mean, "scale": factor}
    return found
