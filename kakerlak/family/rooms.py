"""Which room and which microphone a run uses."""

from kakerlak.errors import KakerlakError
from kakerlak.storage import settings
from kakerlak.storage.files import Notify, quietly
from kakerlak.storage.rooms import ROOMS, Room


def chosen_room(name: str | None, notify: Notify) -> Room | None:
    """The room of that name, or else the last one used, if any."""
    last = name or settings.load(notify).room
    found = ROOMS.load(last, notify) if last else None
    if name and not found:
        raise KakerlakError(
            "There is no room {name!r}: see `kakerlak rooms`, or make it with `kakerlak calibrate`.", name=name
        )
    return found


def chosen_microphone(room: Room | None, asked_for_room: bool) -> str | None:
    """The one that was chosen on the start screen, or else the room's. A room that is asked for by name goes first."""
    chosen, the_rooms = settings.load(quietly).microphone, room.microphone if room else None
    return (the_rooms or chosen) if asked_for_room else (chosen or the_rooms)
