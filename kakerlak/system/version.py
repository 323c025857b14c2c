"""Which release this is. Its number is given in pyproject.toml alone."""

import shutil
import subprocess
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# The bundle's build writes this file, since the bundle has no git.
COMMIT_FILE = PACKAGE / "commit.txt"


def number() -> str:
    return metadata.version("kakerlak")


def commit() -> str:
    """That of a bundle or a clone, with "-dirty" if files had been changed. An installed package has none."""
    if COMMIT_FILE.is_file():
        return COMMIT_FILE.read_text("utf-8")
    if not ((PACKAGE.parent / ".git").exists() and shutil.which("git")):
        return ""
    command = ["git", "describe", "--always", "--dirty", "--exclude=*"]
    return subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True, check=False).stdout.strip()


def in_full() -> str:
    """Such as "1.0.0 (5ee470f)"."""
    return f"{number()} ({built_from})" if (built_from := commit()) else number()
