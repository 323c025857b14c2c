"""kakerlak shortcut"""

from pathlib import Path
from typing import Annotated

import platformdirs
from typer import Option

from kakerlak import paths
from kakerlak.cli.options import FamilyLang, family_language, translated
from kakerlak.errors import Message
from kakerlak.system import shortcuts

COCKROACH = Path(__file__).parents[1] / "ui" / "window" / "art" / "kakerlak.svg"


def shortcut(
    to: Annotated[Path | None, Option(metavar="DIR", help="Another folder than the desktop.")] = None,
    lang: FamilyLang = None,
) -> None:
    """Leave an icon on the desktop to double-click."""
    family_language(lang)
    made = shortcuts.make((to or platformdirs.user_desktop_path()).absolute(), _icon())
    print(translated(Message("Double-click {shortcut} to play.", shortcut=made)))


def _icon() -> Path:
    """The cockroach in the middle of a square, kept with the stored files."""
    import pygame  # late, so that other commands start without it

    size = (shortcuts.ICON_PIXELS, shortcuts.ICON_PIXELS)
    square, cockroach = pygame.Surface(size, pygame.SRCALPHA), pygame.image.load_sized_svg(COCKROACH, size)
    square.blit(cockroach, cockroach.get_rect(center=square.get_rect().center))
    path = paths.home().absolute() / "kakerlak.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pygame.image.save(square, file, path.name)
    return path
