"""Changing a file that another program may have open."""

import contextlib
import time
from collections.abc import Callable

# A virus scanner or a backup holds a new file for a moment, so a change is tried this many times.
TRIES = 10
# The tries are this far apart.
RETRY_SECONDS = 0.05


def retried(change: Callable[[], object]) -> None:
    """Windows refuses to replace or delete a file for as long as any program has it open."""
    for _ in range(TRIES - 1):
        with contextlib.suppress(PermissionError):
            change()
            return
        time.sleep(RETRY_SECONDS)
    change()
