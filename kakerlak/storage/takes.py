"""Rooms and voices. Both are kept as log-mel features, so a later model can make its own use of them."""

import base64
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from kakerlak.hearing import mel
from kakerlak.hearing.segmenter import BANDS
from kakerlak.hearing.take import Take
from kakerlak.storage.files import Store

STEPS_A_NAT = 8


@dataclass(frozen=True)
class StoredTake:
    """Base64 of a byte for each band: first the background's row, then a row for every 10 ms."""

    log_mel: str

    def __post_init__(self) -> None:
        if len(self.take().frames) < 3:
            raise ValueError("too short")

    @classmethod
    def of(cls, take: Take) -> "StoredTake":
        rows = (np.vstack([take.background, take.frames]) * STEPS_A_NAT).round().clip(0, 255)
        return cls(base64.b64encode(rows.astype(np.uint8).tobytes()).decode())

    def take(self) -> Take:
        rows = (
            np.frombuffer(base64.b64decode(self.log_mel, validate=True), np.uint8).reshape(-1, mel.BANDS) / STEPS_A_NAT
        )
        return Take(rows[1:], rows[:1].ravel())


def stored(takes: Sequence[Take]) -> tuple[StoredTake, ...]:
    return tuple(StoredTake.of(take) for take in takes)


def opened(takes: Sequence[StoredTake]) -> list[Take]:
    return [take.take() for take in takes]


@dataclass(frozen=True)
class Room:
    name: str
    microphone: str | None
    background: tuple[float, ...]  # the power in each of the segmenter's bands
    slurps: tuple[StoredTake, ...]
    others: tuple[StoredTake, ...]  # talk and "sss"
    made_at: float = field(default_factory=time.time)

    def __post_init__(self) -> None:
        if len(self.background) != BANDS or not np.isfinite(self.background).all():
            raise ValueError("not a background")


@dataclass(frozen=True)
class EnrolledVoice:
    name: str
    takes: Mapping[str, tuple[StoredTake, ...]]  # by the word that was asked for, so house words keep their own


ROOMS = Store("rooms", Room, version=1)
VOICES = Store("voices", EnrolledVoice, version=1)
