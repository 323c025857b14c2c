"""Forced alignment, which cuts words out of sentences, and tells what a recording leaves out of its text."""

import functools
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level, trimmed
from kakerlak.hearing import mel
from kakerlak.hearing.model.network import Network
from kakerlak.hearing.model.recogniser import DECODING_DBFS
from kakerlak.language.phones import UNITS
from simulation.clips import Clip, faded, read
from simulation.corpus.labels import TRIM_DB, phones_of
from simulation.corpus.manifests import rows

# An alignment is trusted if its phones have at least this probability, as a geometric mean.
LEAST_PROBABILITY = 0.12
# A word reaches no further than so many frames before its first phone's peak, and after its last one's.
REACH_FRAMES = (6, 14)

_network = functools.cache(lambda model: Network(model, depth=4))


def _aligned(sound: Sound, phones: str, model: Path) -> tuple[np.ndarray, np.ndarray]:
    """By Viterbi under CTC: which of the phones each frame is, or -1 for a blank, and the log-probability of that."""
    states = np.zeros(2 * len(phones) + 1, int)
    states[1::2] = [UNITS.index(phone) for phone in phones]
    scores = np.log(_network(model).probabilities(mel.log_mel(at_level(sound, DECODING_DBFS))) + 1e-9)[:, states]
    best, steps = np.where(np.arange(len(states) + 2) == 2, 0, -np.inf), []
    for frame in scores:
        ways = np.array([best[2:], best[1:-1], np.where(states, best[:-2], -np.inf)])
        steps.append(ways.argmax(axis=0))
        best[2:] = ways.max(axis=0) + frame
    backwards = itertools.accumulate(steps[:0:-1], lambda state, step: state - step[state], initial=len(states) - 1)
    path = np.array([*backwards])[::-1]
    return np.where(path % 2, path // 2, -1), scores[np.arange(len(path)), path]


def words(data: Path, model: Path, names: tuple[str, ...], share: float, children: bool = False) -> Iterator[Clip]:
    """Each word of a sentence that can be cut out, at the softest moments beside it."""
    for path, row in rows(data, names, "speech", share, children):
        labels = [phones_of(word, row["language"]) for word in re.findall(r"[\w']+", row["text"].lower())]
        sound = np.pad(trimmed(read(path), TRIM_DB), RATE // 8)
        places, scores = _aligned(sound, "".join(labels), model)
        power, edges = np.resize(sound, (len(places), BLOCK)).var(axis=1), np.cumsum([0, *map(len, labels)])
        spoken = [np.flatnonzero((places >= first) & (places < last)) for first, last in itertools.pairwise(edges)]
        limits = [[0], *spoken, [len(places) - 1]] if all(map(len, spoken)) else []
        for label, before, frames, after in zip(labels, limits, spoken, limits[2:], strict=False):
            first, last = max(before[-1], frames[0] - REACH_FRAMES[0]), min(after[0], frames[-1] + REACH_FRAMES[1])
            start = first + power[first : frames[0] + 1].argmin()
            end = frames[-1] + power[frames[-1] : last + 1].argmin()
            cut = trimmed(sound[start * BLOCK : (end + 1) * BLOCK])
            if scores[frames].mean() > np.log(LEAST_PROBABILITY) and len(label) > 1 and 0.26 < len(cut) / RATE < 1.1:
                yield Clip(faded(cut, 0.015, 0.015), label, row["speaker"])


def as_spoken(danish: list[Clip], model: Path) -> Iterator[Clip]:
    """Where a text is "En gris", the speaker says "gris" as often. A model trained on that hears "en" everywhere."""
    for clip in danish:
        labels = (clip.label, re.sub("^[eɛ][ntd]", "", clip.label) or clip.label)
        readings = [(label, *_aligned(np.pad(clip.sound, RATE // 8), label, model)) for label in labels]
        label, places, scores = max(readings, key=lambda reading: reading[2].sum())
        if scores[places >= 0].mean() > np.log(LEAST_PROBABILITY):
            yield Clip(clip.sound, label)
