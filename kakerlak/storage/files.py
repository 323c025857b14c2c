"""Versioned JSON files that are written whole or not at all."""

import hashlib
import itertools
import json
import os
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from kakerlak import paths
from kakerlak.errors import KakerlakError, Message
from kakerlak.game import names
from kakerlak.system.files import retried

T = TypeVar("T")
Notify = Callable[[str], None]
# No more than this is read of a stored file. A larger one is not ours, and counts as damaged.
LARGEST_BYTES = 20_000_000


class NewerFileError(KakerlakError):
    """A stored file has a higher version than this kakerlak knows."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            Message("{path} is from a newer kakerlak, and is left as it is: upgrade kakerlak to use it.", path=path)
        )


def unwritable(folder: Path, error: OSError) -> Message:
    return Message(
        "Nothing can be saved in {folder} ({cause}): make room, or set KAKERLAK_HOME to another folder.",
        folder=folder,
        cause=error.strerror,
    )


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, part = tempfile.mkstemp(".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        retried(lambda: Path(part).replace(path))
    finally:
        Path(part).unlink(missing_ok=True)


@dataclass(frozen=True)
class Store(Generic[T]):
    """A folder of files of one kind, each stored under a name."""

    folder: str
    kind: type[T]
    version: int

    def path(self, name: str) -> Path:
        key = names.key(name)
        legible = re.sub("[^a-z0-9]+", "-", key)[:24].strip("-")
        return paths.home() / self.folder / f"{legible}_{hashlib.sha256(key.encode()).hexdigest()[:10]}.json"

    def save(self, name: str, value: T) -> None:
        path = self.path(name)
        if self._is_newer(path):
            raise NewerFileError(path)
        content = {"version": self.version, **TypeAdapter(self.kind).dump_python(value, mode="json")}
        try:
            write_whole(path, json.dumps(content, ensure_ascii=False).encode())
        except OSError as error:
            raise KakerlakError(unwritable(path.parent, error)) from error

    def load(self, name: str, notify: Notify) -> T | None:
        return self.read(self.path(name), notify)

    def paths(self) -> list[Path]:
        """The latest saved first."""
        return sorted((paths.home() / self.folder).glob("*.json"), key=_saved_at, reverse=True)

    def all(self, notify: Notify) -> list[T]:
        return [value for path in self.paths() if (value := self.read(path, notify))]

    def remove(self, name: str) -> bool:
        path = self.path(name)
        if self._is_newer(path):
            raise NewerFileError(path)
        found = path.exists()
        retried(lambda: path.unlink(missing_ok=True))
        return found

    def read(self, path: Path, notify: Notify) -> T | None:
        """None, with a word to the user, for a file that is damaged or from a newer version."""
        try:
            content, version = _content(path)
            if version > self.version:
                notify(NewerFileError(path).message)
                return None
            return TypeAdapter(self.kind).validate_python(content)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            notify(
                Message(
                    "{path} cannot be read ({cause}), so the game does without it.", path=path, cause=error.strerror
                )
            )
        except ValueError:
            _set_aside(path, notify)
        return None

    def _is_newer(self, path: Path) -> bool:
        try:
            return _content(path)[1] > self.version
        except (OSError, ValueError):
            return False


def _saved_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # another game has just ended
        return 0


def _content(path: Path) -> tuple[dict[str, object], int]:
    with path.open("rb") as file:
        content = TypeAdapter(dict[str, object]).validate_json(file.read(LARGEST_BYTES))
    return content, TypeAdapter(int).validate_python(content.get("version"))


def _set_aside(path: Path, notify: Notify) -> None:
    numbered = (path.with_suffix(f".damaged{number}") for number in itertools.count(1))
    aside = next(each for each in numbered if not each.exists())
    try:
        path.rename(aside)
        notify(Message("{path} is damaged, and has been set aside as {name}.", path=path, name=aside.name))
    except OSError:
        notify(Message("{path} is damaged, so the game does without it.", path=path))
