"""kakerlak model download"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from kakerlak import paths
from kakerlak.cli.progress import progress_bar
from kakerlak.system import download as models

app = typer.Typer(help="Speech models.", no_args_is_help=True)


@app.command()
def download(
    lang: Annotated[str, Option("--lang", help="A language in Vosk's list, such as en or de.")] = "da",
    to: Annotated[
        Path | None, Option(metavar="DIR", help="Where to put it. By default, with the stored files.")
    ] = None,
    list_url: Annotated[str, Option(metavar="URL", help="A mirror of Vosk's model list.")] = models.MODEL_LIST,
) -> None:
    """Fetch a published Vosk model for --model. Danish is built in, and is verified instead."""
    if lang.lower() == "da":
        models.verify(paths.built_in_model())
        print(f"The Danish model is built in, so there is nothing to download. It is whole: {paths.built_in_model()}")
        return
    model = models.choose(lang.lower(), list_url)
    with progress_bar() as progress:
        folder = models.fetch(model, to or paths.home() / "models", progress)
    print(f'The model is ready. Use it with --model "{folder}"')
