"""Calibrated rooms."""

import contextlib
import time
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from kakerlak.errors import KakerlakError, Message
from kakerlak.hearing.take import Take
from kakerlak.storage.files import Notify, Store, delete, locked, quietly
from kakerlak.storage.takes import StoredTake

# A room's file has the power of its steady noise in this many bands.
BACKGROUND_BANDS = 12
# Version 1 kept free talk in the field of this name, mixed with takes of "sss".
TALK_FIELD = b'"others":'


@dataclass(frozen=True)
class Room:
    """What calibration found in one room. It holds no talk."""

    name: str
    microphone: str | None
    background: tuple[float, ...]
    slurps: tuple[StoredTake, ...]
    made_at: float = field(default_factory=time.time)

    def __post_init__(self) -> None:
        if len(self.background) != BACKGROUND_BANDS or not np.isfinite(self.background).all():
            raise ValueError("not a background")

    @cached_property
    def takes(self) -> tuple[Take, ...]:
        return tuple(slurp.take() for slurp in self.slurps)


ROOMS = Store("rooms", Room, version=2)


def remove_talk(notify: Notify) -> None:
    """Rewrites each room that has talk in it without, and deletes a damaged or half-written one that has.

    A file that cannot be changed now is tried again at the next start.
    """
    for path in (*ROOMS.paths(), *ROOMS.copies()):
        if not _has_talk(path):
            continue
        try:
            with locked():
                room = ROOMS.read(path, quietly) if path.suffix == ".json" else None
                if room:
                    ROOMS.save(room.name, room)
                else:
                    delete(*(copy for copy in ROOMS.copies() if _has_talk(copy)))
        except KakerlakError as error:
            notify(Message("{path} still holds some of your talk. {cause}", path=path, cause=error.message))


def _has_talk(path: Path) -> bool:
    with contextlib.suppress(OSError):
        return TALK_FIELD in path.read_bytes()
    return False
