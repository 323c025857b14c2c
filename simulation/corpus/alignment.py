"""Single words, cut out of sentences by forced alignment. They are the only words in real children's voices."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level, trimmed
from kakerlak.hearing import mel
from kakerlak.hearing.model.network import Network
from kakerlak.hearing.model.recogniser import DECODING_DBFS
from kakerlak.language.phones import UNITS
from simulation.clips import Clip, faded, read
from simulation.corpus.labels import phones_of
from simulation.corpus.manifests import rows

# A word is kept if it has this many phones, and lasts between these times.
FEWEST_PHONES = 2
SECONDS = (0.26, 1.1)
# Its phones have at least this probability, as a geometric mean, or the alignment is not trusted.
LEAST_PROBABILITY = 0.12
# A word reaches no further than so many frames before its first phone's peak, and after its last one's.
REACH_FRAMES = (6, 14)
# A word fades in and out over this time, since it may be cut from its neighbour.
FADE_SECONDS = 0.015
# The acoustic network has this many layers.
LAYERS = 4


@functools.cache
def _units(word: str, language: str) -> list[int]:
    return [UNITS.index(phone) for phone in phones_of(word, language)]


def _path(log_probabilities: np.ndarray, units: Sequence[int]) -> np.ndarray:
    """The likeliest state of each frame under CTC. State 2 n + 1 is unit n, and the even ones are blanks."""
    states = np.zeros(2 * len(units) + 1, int)
    states[1::2] = units
    may_skip = np.where(np.arange(len(states)) % 2, 0, -np.inf)
    best, steps = np.full(len(states) + 2, -np.inf), []
    best[2] = 0
    for frame in log_probabilities[:, states]:
        ways = np.array([best[2:], best[1:-1], best[:-2] + may_skip])
        steps.append(ways.argmax(axis=0))
        best[2:] = ways.max(axis=0) + frame
    path = [len(states) - 1]
    for step in reversed(steps[1:]):
        path.append(path[-1] - step[path[-1]])
    return np.array(path[::-1])


def _words_in(network: Network, sound: Sound, text: str, language: str) -> Iterator[tuple[str, Sound]]:
    """Each word of a sentence that can be cut out, at the softest moments beside it."""
    sound = np.pad(at_level(trimmed(sound, 35), DECODING_DBFS), RATE // 8)
    scores = np.log(network.probabilities(mel.log_mel(sound)) + 1e-9)
    words = [word for word in text.split() if _units(word, language)]
    units = np.array([unit for word in words for unit in _units(word, language)])
    path = _path(scores, units)
    power = np.square(np.resize(sound, (len(path), BLOCK))).mean(axis=1)
    edges = np.cumsum([0, *(len(_units(word, language)) for word in words)])
    spoken = [
        np.flatnonzero((path % 2 == 1) & (path // 2 >= a) & (path // 2 < b)) for a, b in itertools.pairwise(edges)
    ]
    if not all(map(len, spoken)):
        return
    limits = [[0], *spoken, [len(path) - 1]]
    for word, before, frames, after in zip(words, limits, spoken, limits[2:], strict=False):
        first, last = max(before[-1], frames[0] - REACH_FRAMES[0]), min(after[0], frames[-1] + REACH_FRAMES[1])
        start, end = first + power[first : frames[0] + 1].argmin(), frames[-1] + power[frames[-1] : last + 1].argmin()
        cut = trimmed(sound[start * BLOCK : (end + 1) * BLOCK])
        trusted = scores[frames, units[path[frames] // 2]].mean() > np.log(LEAST_PROBABILITY)
        if trusted and len(_units(word, language)) >= FEWEST_PHONES and SECONDS[0] < len(cut) / RATE < SECONDS[1]:
            yield phones_of(word, language), faded(cut, FADE_SECONDS, FADE_SECONDS)


def words(data: Path, model: Path, names: Sequence[str], share: float) -> Iterator[Clip]:
    network = Network(model, LAYERS)
    for path, row in rows(data, names, "speech", share):
        for phones, sound in _words_in(
            network, read(path), re.sub(r"[^\w']", " ", row["text"].lower()), row["language"]
        ):
            yield Clip(sound, phones, row["speaker"])
