"""Finding sound that the microphone's stream has lost, by counting its samples against the clock.

PortAudio's own word for it will not do. WASAPI never reports an overflow, and Core Audio reports one for a few
milliseconds that no call would miss.
"""

# A gap of up to this long is shorter than any sound in a word, so it voids no turn. Guessed.
HARMLESS_SECONDS = 0.06
# Sound that is only late arrives in a burst, well within this long. Sound that is still missing by then is lost.
CATCHING_UP_SECONDS = 0.2
# With this long between two callbacks, the whole program or the computer has stood still.
STANDSTILL_SECONDS = 0.4
# Each second, so many seconds of missing sound are forgotten, so that short gaps and a drifting clock never add up.
FORGOTTEN_A_SECOND = 0.05


class Gaps:
    """Follows the callbacks of one stream."""

    def __init__(self) -> None:
        self._last_at: float | None = None
        self._missing_seconds = 0.0
        self._missing_since: float | None = None

    def found(self, now: float, seconds: float, overflow: bool) -> bool:
        """Takes a callback that brought so many seconds of sound, and says once of each long gap that it was there."""
        waited, self._last_at = 0 if self._last_at is None else now - self._last_at, now
        self._missing_seconds = max(0, self._missing_seconds + waited * (1 - FORGOTTEN_A_SECOND) - seconds)
        if self._missing_seconds <= HARMLESS_SECONDS:
            self._missing_since = None
            return False
        if self._missing_since is None:
            self._missing_since = now
        if overflow or waited > STANDSTILL_SECONDS or now - self._missing_since > CATCHING_UP_SECONDS:
            self._missing_seconds, self._missing_since = 0, None
            return True
        return False
