"""Fetching one of Vosk's published models, and verifying the built-in one."""

import hashlib
import logging
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import TypeVar

import requests
from pydantic import BaseModel, TypeAdapter, ValidationError

from kakerlak.errors import KakerlakError

MODEL_LIST = "https://alphacephei.com/vosk/models/model-list.json"
CHECKSUMS = "SHA256SUMS"
# A server that is silent for this long is given up.
TIMEOUT_SECONDS = 30
# Nothing larger than this is downloaded or unpacked. The small models are under a tenth of it.
LARGEST_BYTES = 4 * 10**9
# A download is written, and its progress shown, in steps of this size.
CHUNK_BYTES = 65_536

T = TypeVar("T")
Progress = Callable[[int, int], None]  # bytes so far, and in all


class Listed(BaseModel):
    """A model, as Vosk's list describes it."""

    name: str
    lang: str
    url: str = ""
    md5: str = ""
    type: str = "small"
    obsolete: bool = False


def checksums(model: Path) -> str:
    """In the format of sha256sum."""
    files = sorted(path.relative_to(model).as_posix() for path in model.rglob("*") if path.is_file())
    names = (name for name in files if name != CHECKSUMS and not Path(name).name.startswith("."))
    return "".join(f"{hashlib.sha256((model / name).read_bytes()).hexdigest()}  {name}\n" for name in names)


def verify(model: Path) -> None:
    listed = model / CHECKSUMS
    if not listed.is_file() or listed.read_bytes() != checksums(model).encode():
        raise KakerlakError("The built-in model in {model} is missing or damaged: install kakerlak again.", model=model)


def read_list(url: str, kind: type[T]) -> T:
    """A publisher's JSON list of what there is to download."""
    try:
        response = requests.get(url, timeout=TIMEOUT_SECONDS)
        response.raise_for_status()
        return TypeAdapter(kind).validate_json(response.content)
    except (requests.RequestException, ValidationError) as error:
        raise KakerlakError(
            "The list of models at {url} cannot be read: check the connection, and try again.", url=url
        ) from error


def choose(lang: str, list_url: str) -> Listed:
    """The language's current small model. Only the small ones can be held to a grammar."""
    models = [model for model in read_list(list_url, list[Listed]) if model.type == "small"]
    current = [model for model in models if not model.obsolete]
    if fitting := [model for model in current if lang in (model.lang, model.lang.split("-")[0])]:
        return min(fitting, key=lambda model: model.lang not in (lang, "en-us"))
    known = ", ".join(sorted({model.lang for model in current}))
    raise KakerlakError("Vosk has no small model for {lang!r}: use --lang with one of {known}.", lang=lang, known=known)


def fetch(model: Listed, into: Path, progress: Progress) -> Path:
    """The model's folder. It appears whole, by a rename, or not at all."""
    if not re.fullmatch(r"\w[\w.-]*", model.name):
        raise KakerlakError(
            "The list names a model {name!r}, which is no folder name: try again later.", name=model.name
        )
    target = into / model.name
    if target.is_dir():
        return target
    into.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=into) as scratch:
        archive, unpacked = Path(scratch, "model.zip"), Path(scratch, "model")
        fetch_file(model.url, model.md5, archive, progress)
        _unpack(archive, unpacked)
        found = next((path for path in unpacked.rglob("final.mdl")), None)
        if not found:
            raise KakerlakError("{url} holds no Vosk model: try again later.", url=model.url)
        (found.parents[1] if found.parent.name == "am" else found.parent).rename(target)
    return target


def fetch_file(url: str, md5: str, target: Path, progress: Progress) -> None:
    """Downloads one file, and checks it against its list's sum. The publishers' lists offer none but MD5."""
    import pooch  # late, so that a game starts without it

    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(_Bar(url, progress), CHUNK_BYTES, timeout=TIMEOUT_SECONDS)
    try:
        pooch.retrieve(url, f"md5:{md5}", target.name, target.parent, downloader=downloader)
    except requests.RequestException as error:
        raise KakerlakError("The download of {url} broke off: check the connection, and try again.", url=url) from error
    except ValueError as error:
        raise KakerlakError("{url} does not match its checksum, so nothing was kept: try again.", url=url) from error


class _Bar:
    """A `Progress` in the shape that pooch takes. It also ends a download that has no end."""

    def __init__(self, url: str, progress: Progress) -> None:
        self._url, self._progress = url, progress
        self.total = self._done = 0

    def update(self, count: int) -> None:
        self._done += count
        if self._done > LARGEST_BYTES:
            raise KakerlakError("{url} is larger than any small model: try again later.", url=self._url)
        self._progress(min(self._done, self.total or self._done), self.total)

    def reset(self) -> None:
        self._done = 0

    close = reset


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as zipped:
            paths = [PureWindowsPath(name) for name in zipped.namelist()]  # which knows both kinds of slash
            too_large = sum(member.file_size for member in zipped.infolist()) > LARGEST_BYTES
            if too_large or any(path.anchor or ".." in path.parts for path in paths):
                raise KakerlakError("The archive is not safe to unpack, so nothing was kept: try again later.")
            zipped.extractall(folder)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise KakerlakError("The download is no whole zip archive, so nothing was kept: try again.") from error
