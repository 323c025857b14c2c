"""Fetching one of Vosk's published models, and verifying the built-in one."""

import hashlib
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

import requests
from pydantic import BaseModel, TypeAdapter, ValidationError

from kakerlak.errors import KakerlakError

MODEL_LIST = "https://alphacephei.com/vosk/models/model-list.json"
CHECKSUMS = "SHA256SUMS"
TIMEOUT_SECONDS = 30
LARGEST_BYTES = 4 * 10**9
Progress = Callable[[int, int], None]  # bytes so far, and in all


class Listed(BaseModel):
    name: str
    lang: str
    url: str
    md5: str
    size: int = 0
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
        raise KakerlakError(f"The built-in model in {model} is missing or damaged: install kakerlak again.")


def choose(lang: str, list_url: str) -> Listed:
    """The language's current small model. Only the small ones can be held to a grammar."""
    try:
        response = requests.get(list_url, timeout=TIMEOUT_SECONDS)
        response.raise_for_status()
        entries = TypeAdapter(list[dict[str, object]]).validate_json(response.content)
        models = [Listed.model_validate(entry) for entry in entries if entry.get("type", "small") == "small"]
    except (requests.RequestException, ValidationError) as error:
        raise KakerlakError(
            f"The list of models at {list_url} cannot be read: check the connection, and try again."
        ) from error
    current = [model for model in models if not model.obsolete]
    if fitting := [model for model in current if lang in (model.lang, model.lang.split("-")[0])]:
        return min(fitting, key=lambda model: model.lang not in (lang, "en-us"))
    known = ", ".join(sorted({model.lang for model in current}))
    raise KakerlakError(f"Vosk has no small model for {lang!r}: use --lang with one of {known}.")


def fetch(model: Listed, into: Path, progress: Progress) -> Path:
    """The model's folder. It appears whole, by a rename, or not at all."""
    if not re.fullmatch(r"\w[\w.-]*", model.name):
        raise KakerlakError(f"The list names a model {model.name!r}, which is no folder name: try again later.")
    target = into / model.name
    if target.is_dir():
        return target
    into.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=into) as scratch:
        archive, unpacked = Path(scratch, "model.zip"), Path(scratch, "model")
        _download(model, archive, progress)
        _unpack(archive, unpacked)
        found = next((path for path in unpacked.rglob("final.mdl")), None)
        if not found:
            raise KakerlakError(f"{model.url} holds no Vosk model: try again later.")
        (found.parents[1] if found.parent.name == "am" else found.parent).rename(target)
    return target


def _download(model: Listed, archive: Path, progress: Progress) -> None:
    digest = hashlib.md5(usedforsecurity=False)  # the list offers no other
    try:
        with requests.get(model.url, stream=True, timeout=TIMEOUT_SECONDS) as response, archive.open("wb") as file:
            response.raise_for_status()
            for chunk in response.iter_content(1 << 16):
                file.write(chunk)
                digest.update(chunk)
                progress(file.tell(), model.size)
                if file.tell() > LARGEST_BYTES:
                    raise KakerlakError(f"{model.url} is larger than any small model: try again later.")
    except requests.RequestException as error:
        raise KakerlakError(f"The download of {model.url} broke off: check the connection, and try again.") from error
    if digest.hexdigest() != model.md5.lower():
        raise KakerlakError(f"{model.url} does not match its checksum, so nothing was kept: try again.")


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
