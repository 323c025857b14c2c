"""Empty files, by which one copy of the program tells the others to forget what they hold in memory."""

import hashlib
import uuid
from collections.abc import Iterable

from kakerlak import paths
from kakerlak.errors import KakerlakError
from kakerlak.game.players import PlayerId
from kakerlak.storage.files import delete, unwritable

# A mark is about a player's voice, under her id, or about all that games have taught. No player has this id.
ALL_LEARNT = "ALL LEARNT"


def removed(player: PlayerId) -> str:
    """What a mark is about when the player herself has been deleted."""
    return f"REMOVED {player}"


def marks() -> set[str]:
    """A mark that a running game has not seen before tells it to forget what it holds in memory."""
    return {path.name for path in (paths.home() / "forgotten").glob("*")}


def is_marked(subject: str, among: Iterable[str]) -> bool:
    return any(name.startswith(_mark_of(subject)) for name in among)


def mark(subject: str) -> None:
    """A mark is an empty file, so it needs no room on the disk, and never has to be read."""
    folder = paths.home() / "forgotten"
    earlier = list(folder.glob(f"{_mark_of(subject)}*"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{_mark_of(subject)}{uuid.uuid4().hex[:8]}").touch()
    except OSError as error:
        raise KakerlakError(unwritable(folder, error)) from error
    delete(*earlier)


def _mark_of(subject: str) -> str:
    return hashlib.sha256(subject.encode()).hexdigest()[:10] + "-"
