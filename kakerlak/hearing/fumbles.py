"""The terms for a call that was begun badly: a start that is repeated within a sound, or a sound just before it."""

import math

import numpy as np

from kakerlak.hearing.head import unit
from kakerlak.hearing.likeness import Features
from kakerlak.hearing.take import FLOOR, LEAD_BLOCKS, Take

# A false start is at least this many frames long. Guessed.
FALSE_START_FRAMES = 14


def _shape(take: Take) -> np.ndarray:
    """The log-power of each frame in twenty bands, down to the floor."""
    power = take.power.reshape(len(take.frames), 20, -1).sum(axis=2)
    return np.log1p(power / (power.max() * FLOOR))


def _likeness_to_start(start: np.ndarray, later: np.ndarray) -> np.ndarray:
    """For each place in `later`, how well the start fits there. Only change over time counts, not a held sound."""
    start = start[2 * LEAD_BLOCKS - 2 :][:FALSE_START_FRAMES]
    if min(len(start), len(later)) < FALSE_START_FRAMES:
        return np.zeros(1)
    windows = np.lib.stride_tricks.sliding_window_view(later, start.shape)[:, 0]
    windows = (windows - windows.mean(axis=1, keepdims=True) * 0.7).reshape(len(windows), -1)
    return windows @ unit((start - start.mean(axis=0) * 0.7).ravel()) / (np.linalg.norm(windows, axis=1) + 1e-6)


def of_repeated_start(take: Take) -> Features:
    """How well the take's start comes again later in it, and how deep a break there is before that."""
    shape, first = _shape(take), FALSE_START_FRAMES + 2 * LEAD_BLOCKS
    likeness, level = _likeness_to_start(shape, shape[first:]), shape.mean(axis=1)
    again, best = first + int(likeness.argmax()), max(0, float(likeness.max()))
    dip = 1 - level[again - 6 : again + 2].min(initial=level.max()) / (level[:again].max() + 1e-6)
    return {"start again": best, "start again, well": max(0, best - 0.75), "break": dip, "both": best**3 * dip}


def of_pair(first: Take, second: Take, gap_seconds: float) -> Features:
    """How two sounds that follow each other compare."""
    louder_db = first.level_dbfs - second.level_dbfs
    found = {
        "gap": gap_seconds,
        "long gap": max(0, gap_seconds - 0.45),
        "softer": min(10, max(0, -louder_db - 3)),
        "louder": min(10, max(0, louder_db)),
        "longer": math.log(first.seconds / second.seconds),
        "timbre": float((first.timbre - second.timbre).std()),
        "same start": float(_likeness_to_start(_shape(first), _shape(second)[: 2 * FALSE_START_FRAMES]).max()),
        "first has a pitch": first.octaves is not None,
    }
    if first.octaves and second.octaves:
        found |= {"both have a pitch": 1, "pitch": min(0.6, abs(first.octaves - second.octaves))}
    return found
