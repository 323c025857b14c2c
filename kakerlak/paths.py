"""Where kakerlak keeps its files."""

import os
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
