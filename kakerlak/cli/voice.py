"""kakerlak voice download"""

from typing import Annotated

import typer
from typer import Option

from kakerlak.audio import piper, piper_download
from kakerlak.cli.options import FamilyLang, family_language, translated
from kakerlak.cli.progress import progress_bar
from kakerlak.errors import KakerlakError, Message

app = typer.Typer(help="The referee's voice.", no_args_is_help=True)


@app.command()
def download(
    lang: FamilyLang = None,
    list_url: Annotated[str, Option(metavar="URL", help="A mirror of Piper's voice list.")] = piper_download.VOICE_LIST,
) -> None:
    """Fetch a natural voice for the referee (Piper, 63 MB). It is used from then on."""
    language = family_language(lang)
    if not piper.is_installed():
        raise KakerlakError(
            'Piper is not installed: install kakerlak again as ".[voice]" in place of ".", and then try again.'
        )
    with progress_bar() as progress:
        folder = piper_download.fetch(language, list_url, progress)
    print(translated(Message("The voice is ready, in {folder}. Delete that folder to do without it.", folder=folder)))
