"""A take as it is stored. Its log-mel frames depend on no model, and are in effect a short clip of the sound."""

import base64
from dataclasses import dataclass

import numpy as np

from kakerlak.audio.sound import RATE
from kakerlak.hearing import mel
from kakerlak.hearing.take import Take

# A band's log-power is stored in a byte, in steps of about half a decibel.
STEPS_A_NAT = 8


@dataclass(frozen=True)
class StoredTake:
    """Base64 of a byte for each band: first the background's row, then a row for every 10 ms."""

    log_mel: str
    pitch_hz: float | None = None
    ruled: bool = False  # The table itself said which call it was.

    def __post_init__(self) -> None:
        if len(self.take().frames) < 3 or not (self.pitch_hz is None or 0 < self.pitch_hz < RATE):
            raise ValueError("not a take")

    @classmethod
    def of(cls, take: Take, ruled: bool = False) -> "StoredTake":
        rows = (np.vstack([take.background, take.frames]) * STEPS_A_NAT).round().clip(0, 255)
        return cls(base64.b64encode(rows.astype(np.uint8).tobytes()).decode(), take.pitch_hz, ruled)

    def take(self) -> Take:
        rows = (
            np.frombuffer(base64.b64decode(self.log_mel, validate=True), np.uint8).reshape(-1, mel.BANDS) / STEPS_A_NAT
        )
        return Take(rows[1:], rows[:1].ravel(), self.pitch_hz)
