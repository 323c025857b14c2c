"""What each head is trained to do."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.hearing import embedder, fitted
from kakerlak.hearing.embedder import CLASSES, STARTS
from kakerlak.hearing.model.network import Network
from simulation.truth import Truth
from training.hearing import fitting
from training.hearing.examples import STEPS_A_DEVIATION, Example
from training.hearing.fitting import Schedule, Task
from training.hearing.heads import Head
from training.loop import Losses

EXAMPLES_A_STEP = 128
# The cosines of a contrastive loss are multiplied by this.
SHARPNESS = 12
SHARPNESS_OF_SEGMENTS = 20
# The phones' head reads this many of a word.
MOST_PHONES = 12
# The kind head meets each example with up to so many of its first rows left out.
MOST_ROWS_LEFT_OUT = 2


def _varied(example: Example, rng: Generator) -> np.ndarray:
    """A little slower or faster, by repeating or dropping rows."""
    rows = len(example.features)
    places = np.arange(rng.uniform(0, MOST_ROWS_LEFT_OUT), rows, np.exp(rng.normal(0, 0.1)))
    return example.features[places.astype(int)]


def _any_of(logits: Tensor, names: Sequence[str], allowed: Sequence[Collection[str]]) -> Tensor:
    """A cross-entropy in which several classes may be right, with a little smoothing."""
    scores, mask = logits.log_softmax(dim=1), torch.tensor([[name in each for name in names] for each in allowed])
    return -scores.masked_fill(~mask, -1e4).logsumexp(dim=1).mean() - 0.003 * scores.mean()


def _kinds(heads: nn.ModuleDict, examples: Sequence[Example]) -> Task:
    """A plain word with nothing before it is the commonest example, and is drawn less often than the others."""
    is_plain = (
        each.truth.classes == ("word",) and each.truth.start == "clean" and not each.rows_before for each in examples
    )
    shares = np.cumsum([0.7 if each else 1 for each in is_plain])

    def losses(rng: Generator) -> Losses:
        batch = [examples[each] for each in np.searchsorted(shares, rng.uniform(0, shares[-1], EXAMPLES_A_STEP))]
        [outputs] = heads["kind"]([_varied(each, rng) if heads.training else each.features for each in batch])
        (classes, starts, hidden), truths = (
            outputs.split([len(CLASSES), len(STARTS), 1], 1),
            [each.truth for each in batch],
        )
        hides = torch.tensor([[float(each.hides_a_call)] for each in truths])
        return {
            "class": _any_of(classes, CLASSES, [each.classes for each in truths]),
            "start": _any_of(starts, STARTS, [[each.start] if each.start else STARTS for each in truths]),
            "hidden call": functional.binary_cross_entropy_with_logits(hidden, hides),
        }

    return losses


def _words_of(truth: Truth) -> list[str]:
    """The phones of the whole words that it holds."""
    is_word = truth.classes[0] == "word"
    return [each.phones[:MOST_PHONES] for each in truth.held if is_word and each.phones and not each.is_odd]


def _speaker_of(truth: Truth) -> list[str]:
    return [truth.held[0].speaker] if truth.classes == ("word",) and not truth.hides_a_call else []


class _Pairs:
    """Draws two examples of each of some words or voices, and after them a few that are of none."""

    def __init__(self, examples: Sequence[Example], names: Callable[[Truth], Iterable[str]]) -> None:
        self._groups = defaultdict(list)
        for each in examples:
            for name in filter(None, names(each.truth)):
                self._groups[name].append(each)
        self._names = [name for name, group in self._groups.items() if len(group) > 1]
        shares = np.array([min(len(self._groups[name]), 300) ** 0.7 for name in self._names])
        self._shares = shares / shares.sum()
        self._others = [each for each in examples if each.truth.classes[0] in ("talk", "noise", "filler", "mmm")]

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


def _voices(heads: nn.ModuleDict, examples: Sequence[Example]) -> Task:
    pairs = _Pairs(examples, _speaker_of)

    def losses(rng: Generator) -> Losses:
        names, batch = pairs.draw(rng)
        return {"partner": _partner_loss(heads["voice"]([each.of_take for each in batch])[0], len(names))}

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


def _words(heads: nn.ModuleDict, examples: Sequence[Example]) -> Task:
    """A word is known by its phones. Its segments have to match those of another take, and those of its phones."""
    pairs = _Pairs(examples, _words_of)

    def losses(rng: Generator) -> Losses:
        names, batch = pairs.draw(rng)
        pooled, *sounds = heads["word"]([each.of_take for each in batch])
        written = heads["phones"]([(embedder.phone_features(name) * STEPS_A_DEVIATION) for name in names])
        held = [_words_of(each.truth) for each in batch]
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
    name: str, parts: list[list[Example]], validation: list[Example], start: Path, schedule: Schedule, scratch: Path
) -> dict[str, fitted.Arrays]:
    """The weights of a head. The phones' head is fitted together with the word's."""
    torch.manual_seed(0)
    heads = nn.ModuleDict({each: Head(each) for each in ((name, "phones") if name == "word" else (name,))})
    for each, head in heads.items():
        fitting.go_on_from(head, fitting.starting_weights(start, each, embedder.features_name(Network(start, 0))))
    task = {"kind": _kinds, "word": _words, "voice": _voices}[name]
    tasks = (task(heads, examples) for examples in ([each for part in parts for each in part], validation))
    fitting.fit(heads, *tasks, schedule, scratch / f"{name}.pt")
    return {each: fitting.arrays_of(head) for each, head in heads.items()}
