"""kakerlak replay"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from kakerlak.app import recording
from kakerlak.app.assembly import assemble
from kakerlak.app.hearing import Hearing
from kakerlak.app.report import report, report_as_text
from kakerlak.cli.options import Json, Model
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary


def replay(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder made by `listen --record`.")],
    model: Model = None,
    json: Json = False,
) -> None:
    """Judge a recorded game again, from its sound and its keys."""
    start, journal = recording.opened(folder)
    saved = start.saved
    vocabulary = Vocabulary.of(language(saved.language), saved.game.variant.insatiable, saved.house_words)
    game = assemble(start, Hearing(vocabulary, model), [report if json else report_as_text])
    recording.replay(folder, journal, game)
