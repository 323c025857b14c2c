"""Which phrases the speaker has just played, so that the referee knows its own words."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

# A phrase is forgotten this long after its end, by when no word that overlaps its echo is still being heard.
KEPT_SECONDS = 30.0


class _Phrase(NamedTuple):
    text: str
    start: float
    end: float


class Spoken:
    """It follows the speaker's queue, by the clock. Any thread may call it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._phrases: list[_Phrase] = []

    def add(self, text: str, seconds: float) -> None:
        """It is played after all that is waiting. A sound without words has an empty text."""
        with self._lock:
            now = self._clock()
            start = max(now, self._phrases[-1].end) if self._phrases else now
            kept = [each for each in self._phrases if each.end > now - KEPT_SECONDS]
            self._phrases = [*kept, _Phrase(text, start, start + seconds)]

    def hush(self) -> None:
        """The phrase that is being played ends now, and those that wait are never played."""
        with self._lock:
            now = self._clock()
            self._phrases = [each._replace(end=min(each.end, now)) for each in self._phrases if each.start <= now]

    def within(self, seconds: float) -> list[str]:
        """The phrases of which some part was played in the last so many seconds."""
        with self._lock:
            now = self._clock()
            return [each.text for each in self._phrases if each.text and each.start <= now <= each.end + seconds]
