"""kakerlak replay, and kakerlak export"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from kakerlak.app import recording
from kakerlak.app.assembly import assemble
from kakerlak.app.export import export_clips
from kakerlak.app.hearing import Hearing
from kakerlak.app.report import print_json, report, report_as_text
from kakerlak.cli.options import Json, Model, family_language, translated
from kakerlak.errors import Message
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary


def replay(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder made by `listen --record`.")],
    model: Model = None,
    json: Json = False,
) -> None:
    """Judge a recorded game again, from its sound and its keys."""
    start, journal = recording.opened(folder)
    game = assemble(start, _hearing(start, model), [report if json else report_as_text])
    recording.replay(folder, journal, game)


def export(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder made by `listen --record`.")],
    to: Annotated[Path, Argument(metavar="CLIPS", help="A new folder for the clips.")],
    json: Json = False,
) -> None:
    """Cut a recorded game into labelled clips, for measuring or training."""
    family_language(None)
    start, _journal = recording.opened(folder)
    clips = export_clips(folder, start, _hearing(start, None), to)
    if json:
        print_json({"folder": str(to), "clips": clips})
    else:
        print(translated(Message("{count} labelled clips are in {folder}.", count=clips, folder=to)))


def _hearing(start: recording.Start, model: Path | None) -> Hearing:
    saved = start.saved
    return Hearing(Vocabulary.of(language(saved.language), saved.game.variant.insatiable, saved.house_words), model)
