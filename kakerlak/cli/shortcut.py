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
    to: Annotated[Path | None, Option(metavar="DIR", help="Another folder to leave it in.")] = None,
    lang: FamilyLang = None,
) -> None:
    """Leave an icon to start the game with: on the desktop, or on Linux in the menu of programs."""
    family_language(lang)
    menu = None if to else shortcuts.menu_folder()
    folder = to or menu or platformdirs.user_desktop_path()
    made = shortcuts.make(folder.absolute(), draw_icon(paths.home().absolute() / "kakerlak.png"), shortcuts.command())
    if menu:
        print(translated(Message("Kakerlak is now in the menu of programs: {shortcut}", shortcut=made)))
    else:
        print(translated(Message("Double-click {shortcut} to play.", shortcut=made)))


def draw_icon(path: Path) -> Path:
    """Saves the cockroach in the middle of a square, as a PNG."""
    import pygame  # late, so that other commands start without it

    size = (shortcuts.ICON_PIXELS, shortcuts.ICON_PIXELS)
    square, cockroach = pygame.Surface(size, pygame.SRCALPHA), pygame.image.load_sized_svg(COCKROACH, size)
    square.blit(cockroach, cockroach.get_rect(center=square.get_rect().center))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pygame.image.save(square, file, path.name)
    return path
