"""Fetching a language's Piper voice from its publisher."""

import tempfile
import threading
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin

from pydantic import BaseModel

from kakerlak.audio import piper
from kakerlak.errors import KakerlakError
from kakerlak.language.languages import Language
from kakerlak.system import download

VOICE_LIST = "https://huggingface.co/rhasspy/piper-voices/resolve/main/voices.json"
VOICES = {"da": "da_DK-talesyntese-medium", "de": "de_DE-thorsten-medium", "en": "en_US-ljspeech-medium"}
# Each of these voices is this large.
MEGABYTES = 63
# Cancelling waits this long for the unfinished files to be removed. A server that is silent holds that up for longer.
CANCELLING_SECONDS = 0.5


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
            shown = progress if file_name.endswith(".onnx") else lambda *_: progress(0, 0)  # The others are tiny.
            download.fetch_file(urljoin(list_url, path), file.md5_digest, folder / file_name, shown)
        folder.rename(target)
    return target


class _CancelledError(Exception):
    """Ends a download from inside its report of progress."""


class Download:
    """Fetches a voice on a thread of its own, which starts at once. Any thread may read how far it has come."""

    def __init__(self, language: Language, list_url: str) -> None:
        self.share = 0.0  # from 0 to 1
        self.is_finished = False
        self.failure: KakerlakError | OSError | None = None  # of the network, or of the disk
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._run, args=(language, list_url), name="download", daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._is_cancelled = True
        self._thread.join(CANCELLING_SECONDS)

    def _run(self, language: Language, list_url: str) -> None:
        try:
            fetch(language, list_url, self._note_progress)
            self.share, self.is_finished = 1, True
        except _CancelledError:
            pass
        except (KakerlakError, OSError) as error:
            self.failure = error

    def _note_progress(self, done: int, size: int) -> None:
        if self._is_cancelled:
            raise _CancelledError
        self.share = min(1, done / (size or MEGABYTES * 10**6))
