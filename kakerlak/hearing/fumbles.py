"""The terms for a call that was begun badly, with a filler or a false start just before it."""

import math

from kakerlak.hearing.likeness import Features
from kakerlak.hearing.take import Take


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
        "first has a pitch": first.octaves is not None,
    }
    if first.octaves and second.octaves:
        found |= {"both have a pitch": 1, "pitch": min(0.6, abs(first.octaves - second.octaves))}
    return found
