"""Matching a sound against a player's own takes, by dynamic time warping."""

from collections.abc import Mapping, Sequence

import numpy as np

from kakerlak.game.cards import Call
from kakerlak.hearing import mel
from kakerlak.hearing.take import Take

RANGE_DB = 21  # what lies further below a sound's peak is room and echo
USUAL_SPREAD = (0.21, 0.26)  # the least and most that one voice's takes of one word are taken to differ
_COSINES = np.cos(np.pi * np.outer(np.arange(mel.BANDS) + 0.5, np.arange(14)) / mel.BANDS) * np.sqrt(2 / mel.BANDS)
_COSINES *= np.sqrt(np.arange(14).clip(0.1, 4) / 4)  # loudness and tilt vary with the distance to the microphone
_EDGE = 4  # rows of silence around each shape, which take up a longer start or echo


def _shape(take: Take) -> np.ndarray:
    """Cepstra for every 20 ms, free of the sound's level."""
    background = np.exp(take.background)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(np.exp(take.frames) / background, 1, "edge"), (3, 3))
    power = np.maximum(around.mean(axis=(2, 3)) - 1.2, 0.03) * background  # smoothed, so that less noise is left
    power = power[: len(power) // 2 * 2].reshape(-1, 2, mel.BANDS).mean(axis=1)
    floor = power.mean(axis=1).max() * 10 ** (-RANGE_DB / 10) + background * 0.5
    cepstra = np.log1p(np.pad(power, ((_EDGE, _EDGE), (0, 0))) / floor) @ _COSINES
    return np.hstack([cepstra, np.gradient(cepstra, axis=0)])


def _distance(one: np.ndarray, other: np.ndarray) -> float:
    """The mean distance between frames, as a share of their size, when lined up at up to twice the pace."""
    if len(one) < len(other):
        one, other = other, one
    apart = np.linalg.norm(one[:, None] - other, axis=2)
    total = np.full(len(other) + 2, np.inf)
    total[2] = apart[0, 0]
    for row in apart[1:]:
        total[2:] = row + np.minimum(np.minimum(total[2:], total[:-2]) + 0.5, total[1:-1])
    sizes = [np.linalg.norm(shape, axis=1).sum() / (len(shape) - 2 * _EDGE + 2) for shape in (one, other)]
    return float(total[-1] / (len(one) - 2 * _EDGE + 2) / sum(sizes))


def _nearest_two(shape: np.ndarray, known: Sequence[np.ndarray]) -> float:
    """One odd take cannot draw a sound to its call."""
    return float(np.mean(sorted(_distance(shape, each) for each in known)[:2]))


class Voice:
    def __init__(self, takes: Mapping[Call, Sequence[Take]]) -> None:
        self._shapes = {call: [_shape(take) for take in own] for call, own in takes.items() if own}
        nearest = [
            _nearest_two(shape, [other for other in own if other is not shape])
            for own in self._shapes.values()
            for shape in own
            if len(own) > 1
        ]
        self.spread = float(np.clip(np.median(nearest or USUAL_SPREAD), *USUAL_SPREAD))

    def distances(self, take: Take) -> dict[Call, float]:
        """To each call, where 1 is as far as the player's own takes are from each other."""
        return self._distances(_shape(take))

    def _distances(self, shape: np.ndarray) -> dict[Call, float]:
        return {call: _nearest_two(shape, own) / self.spread for call, own in self._shapes.items()}

    def too_alike(self) -> list[tuple[Call, Call]]:
        """Pairs of calls whose takes are about as near to each other as to their own kind."""
        apart = {call: [self._distances(shape) for shape in own] for call, own in self._shapes.items()}
        calls = list(apart)
        return [
            (one, other)
            for number, one in enumerate(calls)
            for other in calls[number + 1 :]
            if np.median([each[other] for each in apart[one]]) < 1
        ]
