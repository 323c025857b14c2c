"""Fetching a language's Piper voice from its publisher."""

import tempfile
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin

from pydantic import BaseModel

from kakerlak.audio import piper
from kakerlak.errors import KakerlakError
from kakerlak.language.languages import Language
from kakerlak.system import download

VOICE_LIST = "https://huggingface.co/rhasspy/piper-voices/resolve/main/voices.json"
VOICES = {"da": "da_DK-talesyntese-medium", "de": "de_DE-thorsten-medium", "en": "en_US-ljspeech-medium"}


class _File(BaseModel):
    """One of a voice's files, as the publisher's list describes it."""

    md5_digest: str


class _Entry(BaseModel):
    """An entry in the publisher's list. Its files' paths start where the list lies."""

    files: dict[str, _File]


def fetch(language: Language, list_url: str, progress: download.Progress) -> Path:
    """The voice's folder, with its model card. It appears whole, by a rename, or not at all."""
    target, name = piper.folder(language), VOICES.get(language.code, "")
    if piper.model(language):
        return target
    voice = download.read_list(list_url, dict[str, _Entry]).get(name, _Entry(files={}))
    listed = {PurePosixPath(path).name: (path, file) for path, file in voice.files.items()}
    wanted = (f"{name}.onnx.json", "MODEL_CARD", f"{name}.onnx")
    if not listed.keys() >= set(wanted):
        raise KakerlakError(
            "The list at {url} has no voice for {language}: try again later.", url=list_url, language=language.name
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as scratch:
        folder = Path(scratch, language.code)
        folder.mkdir()
        for file_name in wanted:
            path, file = listed[file_name]
            download.fetch_file(urljoin(list_url, path), file.md5_digest, folder / file_name, progress)
        folder.rename(target)
    return target
