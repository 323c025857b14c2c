"""Versioned JSON files that are written whole or not at all, and never over one that could not be read."""

import contextlib
import hashlib
import itertools
import json
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

import filelock
from pydantic import TypeAdapter

from kakerlak import paths
from kakerlak.errors import KakerlakError, Message
from kakerlak.game.players import name_key
from kakerlak.system.files import retried

T = TypeVar("T")
Notify = Callable[[str], None]
# This runs a job that reads or writes files, on the storage thread if there is one.
Later = Callable[[Callable[[], object]], object]
# No more than this is read of a stored file. A larger one is not ours, and counts as damaged.
LARGEST_BYTES = 20_000_000
# Another copy of the program holds the lock for some milliseconds. One that holds it for this long has been stopped.
LOCK_SECONDS = 2
# The stores write in these folders, and in the one above them.
FOLDERS = ("backup", "games", "rooms", "voices")


class NewerFileError(KakerlakError):
    """A stored file has a higher version than this kakerlak knows."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            Message("{path} is from a newer kakerlak, and is left as it is: upgrade kakerlak to use it.", path=path)
        )


def quietly(_text: str) -> None:
    """A `Notify` for a second look at a file, whose troubles the user has been told of or soon will be."""


def at_once(job: Callable[[], object]) -> None:
    """A `Later` for a caller that has time to wait."""
    job()


def unwritable(folder: Path, error: OSError) -> Message:
    return Message(
        "Nothing can be saved in {folder} ({cause}): make room, or set KAKERLAK_HOME to another folder.",
        folder=folder,
        cause=error.strerror,
    )


@contextlib.contextmanager
def locked() -> Iterator[None]:
    """Keeps other threads and other copies of the program from changing any stored file. It may be nested."""
    lock = filelock.FileLock(paths.home() / "lock", timeout=LOCK_SECONDS, is_singleton=True)
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(lock)
        except filelock.Timeout as error:
            raise KakerlakError("Another kakerlak is stuck, so nothing can be saved: close it.") from error
        except OSError:
            pass  # Files can still be read and removed on a disk that has no room for the lock.
        yield


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, part = tempfile.mkstemp(".part", f"{path.stem}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        retried(lambda: Path(part).replace(path))
    finally:
        Path(part).unlink(missing_ok=True)


def delete(*files: Path) -> None:
    for path in files:
        try:
            retried(path.unlink)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            raise KakerlakError(
                "{path} cannot be deleted ({cause}): check its permissions, and try again.",
                path=path,
                cause=error.strerror,
            ) from error


def remove_half_written() -> None:
    """Deletes what a kill has left. Nothing is being written while the lock is held, so any such file is a leftover."""
    if leftovers := [*paths.home().glob("*.part"), *paths.home().glob("*/*.part")]:
        with locked():
            delete(*(path for path in leftovers if path.parent == paths.home() or path.parent.name in FOLDERS))


def mentions(path: Path, words: Iterable[str]) -> bool:
    """Whether one of the words is a string in the file, in any letter case. The file need not be whole."""
    try:
        text = name_key(_content(path).decode(errors="ignore"))
    except FileNotFoundError:
        return False
    except OSError as error:
        raise _unreadable(path, error) from error
    return any(name_key(json.dumps(word, ensure_ascii=False)) in text for word in words)


@dataclass(frozen=True)
class Store(Generic[T]):
    """A folder of files of one kind, each stored under a name."""

    folder: str
    kind: type[T]
    version: int
    backed_up: bool = False  # whether each file has a copy, which takes its place if it is damaged
    _parsed: dict[Path, tuple[bytes, T]] = field(default_factory=dict, compare=False)  # A game reads them every turn.

    def path(self, name: str) -> Path:
        key = name_key(name)
        legible = re.sub("[^a-z0-9]+", "-", key)[:24].strip("-")
        return paths.home() / self.folder / f"{legible}_{hashlib.sha256(key.encode()).hexdigest()[:10]}.json"

    def paths(self) -> list[Path]:
        """The latest saved first."""
        return sorted((paths.home() / self.folder).glob("*.json"), key=_saved_at, reverse=True)

    def copies(self, name: str | None = None) -> list[Path]:
        """The damaged files that were set aside and the half-written ones that a kill left, of one name or of all.

        Earlier releases named a half-written file `tmp*.part`, so such a one may be anybody's.
        """
        stem, folder = "*" if name is None else self.path(name).stem, paths.home() / self.folder
        return sorted(
            {path for each in (f"{stem}.damaged*", f"{stem}.*part", "tmp*.part") for path in folder.glob(each)}
        )

    def read(self, path: Path, notify: Notify) -> T | None:
        """None where there is no such file. A damaged one is set aside for its backup. Any other trouble is raised."""
        try:
            return self._parse(path)
        except ValueError:
            with locked():  # Another copy may be replacing it with a whole one.
                try:
                    return self._parse(path)
                except ValueError:
                    _set_aside(path, notify)
                    return self._restore(path)

    def load(self, name: str, notify: Notify) -> T | None:
        """With a word to the user for a file that cannot be used, and then its backup or None."""
        return self._read_or_notify(self.path(name), notify)

    def all(self, notify: Notify) -> list[T]:
        return list(self.each(self.paths(), notify))

    def each(self, files: Iterable[Path], notify: Notify) -> Iterator[T]:
        """Reads no more of them than is asked for."""
        return (value for path in files if (value := self._read_or_notify(path, notify)))

    def save(self, name: str, value: T) -> None:
        path = self.path(name)
        fields = {"version": self.version, **TypeAdapter(self.kind).dump_python(value, mode="json")}
        content = json.dumps(fields, ensure_ascii=False).encode()
        with locked():
            self.read(path, quietly)  # It raises for a file that must not be written over.
            if self.backed_up:
                delete(_backup(path))  # An older one could bring back what has since been deleted.
            try:
                write_whole(path, content)
            except OSError as error:
                raise KakerlakError(unwritable(path.parent, error)) from error
            self.back_up(name)

    def back_up(self, name: str) -> None:
        """Copies a whole file that has no backup yet, if that can be done now."""
        path = self.path(name)
        if self.backed_up and path.exists() and not _backup(path).exists():
            with contextlib.suppress(KakerlakError, OSError, ValueError), locked():
                if self._parse(path):
                    write_whole(_backup(path), _content(path))

    def remove(self, name: str) -> bool:
        """Deletes a file and its copies, and tells whether there were any."""
        path = self.path(name)
        with locked():
            with contextlib.suppress(OSError, ValueError):
                self._fields(path, _content(path))
            found = [each for each in (path, *self.copies(name)) if each.exists()]
            delete(*found)
        self._parsed.pop(path, None)
        return bool(found)

    def _read_or_notify(self, path: Path, notify: Notify) -> T | None:
        try:
            return self.read(path, notify)
        except KakerlakError as error:
            notify(error.message)
            return None if isinstance(error, NewerFileError) else self._from_backup(path)

    def _from_backup(self, path: Path) -> T | None:
        with contextlib.suppress(KakerlakError, ValueError):
            return self._parse(_backup(path)) if self.backed_up else None
        return None

    def _restore(self, path: Path) -> T | None:
        if value := self._from_backup(path):
            with contextlib.suppress(OSError):
                _backup(path).replace(path)  # This needs no room on the disk.
                write_whole(_backup(path), _content(path))
        return value

    def _parse(self, path: Path) -> T | None:
        """A ValueError means that the file is damaged."""
        try:
            content = _content(path)
        except (FileNotFoundError, NotADirectoryError):
            self._parsed.pop(path, None)
            return None
        except OSError as error:
            raise _unreadable(path, error) from error
        parsed = self._parsed.get(path)
        if parsed is None or parsed[0] != content:
            parsed = self._parsed[path] = content, TypeAdapter(self.kind).validate_python(self._fields(path, content))
        return parsed[1]

    def _fields(self, path: Path, content: bytes) -> dict[str, object]:
        fields = TypeAdapter(dict[str, object]).validate_json(content)
        if TypeAdapter(int).validate_python(fields.get("version")) > self.version:
            raise NewerFileError(path)
        return fields


def _unreadable(path: Path, error: OSError) -> KakerlakError:
    return KakerlakError(
        "{path} cannot be read ({cause}), and is left as it is: check its permissions, or try again later.",
        path=path,
        cause=error.strerror,
    )


def _backup(path: Path) -> Path:
    return paths.home() / "backup" / f"{path.stem}.copy"


def _saved_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # another game has just ended
        return 0


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST_BYTES)


def _set_aside(path: Path, notify: Notify) -> None:
    numbered = (path.with_suffix(f".damaged{number}") for number in itertools.count(1))
    aside = next(each for each in numbered if not each.exists())
    try:
        path.rename(aside)
    except OSError as error:
        raise KakerlakError("{path} is damaged, so the game does without it.", path=path) from error
    notify(Message("{path} is damaged, and has been set aside as {name}.", path=path, name=aside.name))
