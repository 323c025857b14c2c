"""kakerlak shortcut"""

from pathlib import Path
from typing import Annotated

import platformdirs
from typer import Option

from kakerlak.cli import shortcuts


def shortcut(to: Annotated[Path | None, Option(metavar="DIR", help="Another folder than the desktop.")] = None) -> None:
    """Leave an icon on the desktop to double-click."""
    print(f"Double-click {shortcuts.make((to or platformdirs.user_desktop_path()).absolute())} to play.")
