"""Rooms and voices. Both are kept as log-mel features, so a later model can make its own use of them."""

import base64
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from kakerlak.audio.sound import RATE
from kakerlak.hearing import mel
from kakerlak.hearing.background import BANDS
from kakerlak.hearing.take import Take
from kakerlak.storage.files import Store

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


def stored(takes: Sequence[Take]) -> tuple[StoredTake, ...]:
    return tuple(StoredTake.of(take) for take in takes)


def opened(takes: Sequence[StoredTake]) -> list[Take]:
    return [take.take() for take in takes]


@dataclass(frozen=True)
class Room:
    """What calibration found in one room."""

    name: str
    microphone: str | None
    background: tuple[float, ...]  # the power of the steady noise in each band
    slurps: tuple[StoredTake, ...]
    others: tuple[StoredTake, ...]  # talk and "sss"
    made_at: float = field(default_factory=time.time)

    def __post_init__(self) -> None:
        if len(self.background) != BANDS or not np.isfinite(self.background).all():
            raise ValueError("not a background")


@dataclass(frozen=True)
class EnrolledVoice:
    """A player's takes, the oldest first. They are filed by the word that was said, so house words keep their own."""

    name: str
    takes: Mapping[str, tuple[StoredTake, ...]]  # from enrolment
    learnt: Mapping[str, tuple[StoredTake, ...]] = field(default_factory=dict)  # from games; version 1 has none

    def of_word(self, word: str) -> tuple[StoredTake, ...]:
        return (*self.takes.get(word, ()), *self.learnt.get(word, ()))


ROOMS = Store("rooms", Room, version=1)
VOICES = Store("voices", EnrolledVoice, version=2)
