"""Where kakerlak keeps its files."""

import ctypes
import os
import sys
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of stored rooms, voices, settings and games."""
    return Path(os.environ.get("KAKERLAK_HOME") or platformdirs.user_data_dir("kakerlak", appauthor=False))


def log() -> Path:
    return home() / "kakerlak.log"


def built_in_model() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return (package if (package / "models").is_dir() else package.parent) / "models" / "da"


def for_c(path: Path | str) -> str:
    """A path that C libraries can open: on Windows they fail on æ, ø and å, but take the short 8.3 name."""
    if sys.platform == "win32":
        short = ctypes.create_unicode_buffer(32_768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)):
            return short.value
    return str(path)
