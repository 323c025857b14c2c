"""What the heads of words and voices are trained to do, and the fit of any head."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.hearing import embedder, fitted
from simulation.draws import one_of
from simulation.truth import Truth
from training.hearing import fitting
from training.hearing.examples import STEPS_A_DEVIATION, Example
from training.hearing.fitting import Schedule, Task
from training.hearing.heads import Head, SpectrogramHead
from training.hearing.kind_tasks import classes, stammers
from training.loop import Losses

EXAMPLES_A_STEP = 128
# So many examples in a row are mostly of one scene.
RUN = 6
# The cosines of a contrastive loss are multiplied by these.
SHARPNESS, SHARPNESS_OF_SEGMENTS = 12, 20
# The phones' head reads this many of a word.
MOST_PHONES = 12


def _words_of(truth: Truth) -> list[str]:
    """The phones of the whole words that it holds."""
    is_word = truth.classes[0] == "word"
    return [each.phones[:MOST_PHONES] for each in truth.held if is_word and each.phones and not each.is_odd]


def _speaker_of(truth: Truth) -> list[str]:
    return [truth.held[0].speaker] if truth.classes == ("word",) and not truth.hides_a_call else []


class _Pairs:
    """Draws two examples of each of some words or voices, and after them a few that are of none.

    The first examples of a few pairs share a scene, as a game's takes share a room and its voices. A partner is
    from another recording where there is one. So a head gains nothing from the room, or from the recording.
    """

    def __init__(self, examples: Sequence[Example], names: Callable[[Truth], list[str]]) -> None:
        named, self._groups = [(name, each) for each in examples for name in names(each.truth)[:1] if name], {}
        for name, each in named:
            self._groups.setdefault(name, []).append(each)
        sounds = {name: len({each.truth.held[0] for each in group}) for name, group in self._groups.items()}
        self._named = [(name, each) for name, each in named if sounds[name] > 1]
        self._shares = np.cumsum([sounds[name] ** -0.3 for name, _ in self._named])
        self._most = min(len(dict(self._named)) // 2, EXAMPLES_A_STEP * 7 // 16)
        self._others = [each for each in examples if each.truth.classes[0] in ("talk", "noise", "filler", "mmm")]

    def draw(self, rng: Generator) -> tuple[list[str], list[Example]]:
        firsts: dict[str, Example] = {}
        while len(firsts) < self._most:
            at = np.searchsorted(self._shares, rng.uniform(0, self._shares[-1]))
            firsts |= dict(self._named[at : at + RUN])
        pairs = [each for name, first in firsts.items() for each in (first, self._partner(name, first, rng))]
        return list(firsts), pairs + [one_of(self._others, rng) for _ in range(EXAMPLES_A_STEP // 8)]

    def _partner(self, name: str, first: Example, rng: Generator) -> Example:
        own, others = first.truth.held[0], (one_of(self._groups[name], rng) for _ in range(RUN))
        return max(others, key=lambda each: (each.truth.held[0].recording != own.recording, each.truth.held[0] != own))


def _partner_loss(outputs: Tensor, count: int) -> Tensor:
    """Each example of so many pairs has to find its partner among all the others."""
    vectors, rows = functional.normalize(outputs), torch.arange(2 * count)
    with torch.autocast("cpu", enabled=False):
        cosines = (vectors[rows] @ vectors.T).fill_diagonal_(-10)
    return functional.cross_entropy(SHARPNESS * cosines, rows ^ 1)


def _voices(heads: nn.ModuleDict, examples: Sequence[Example], _: fitted.Arrays) -> Task:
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


def _words(heads: nn.ModuleDict, examples: Sequence[Example], _: fitted.Arrays) -> Task:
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


TASKS = {"kind": classes, "spectrogram": classes, "repetition": stammers, "word": _words, "voice": _voices}


def fit(
    name: str, parts: list[list[Example]], validation: list[Example], standard: fitted.Arrays, start: Path,
    schedule: Schedule, scratch: Path,
) -> dict[str, fitted.Arrays]:  # fmt: skip
    """The weights of a head. The phones' head is fitted together with the word's."""
    torch.manual_seed(0)
    heads, training = nn.ModuleDict(), [each for part in parts for each in part]
    for each in (name, "phones") if name == "word" else (name,):
        head = SpectrogramHead() if each == "spectrogram" else Head(each)
        heads[each] = fitting.loaded(head, fitting.starting_weights(start, each))
    tasks = (TASKS[name](heads, examples, standard) for examples in (training, validation))
    arrays = fitting.fit(heads, *tasks, schedule, scratch / f"{name}.pt")
    return {each: {key: arrays[f"{each}.{key}"] for key in head.state_dict()} for each, head in heads.items()}
