"""What each start of the program puts in order among the stored files."""

import contextlib

from kakerlak.errors import KakerlakError
from kakerlak.storage import records, rooms, settings
from kakerlak.storage.files import Notify, remove_half_written


def tidy(notify: Notify) -> None:
    with contextlib.suppress(KakerlakError):  # The next start tries again.
        remove_half_written()
    rooms.remove_talk(notify)
    settings.STORE.back_up(settings.NAME)
    records.STORE.back_up(records.NAME)
