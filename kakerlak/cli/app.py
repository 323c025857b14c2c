"""The commands, and what becomes of their errors."""

import contextlib
import sys
from typing import Annotated

import typer

from kakerlak.cli import check, doctor, hear, learn, listen, log, model, modes, replay, shortcut, voice
from kakerlak.cli.options import notify, show_messages_in
from kakerlak.errors import KakerlakError, Message
from kakerlak.language.languages import codes, language
from kakerlak.storage import settings, upkeep
from kakerlak.storage.files import quietly
from kakerlak.system import version

app = typer.Typer(
    help="An offline voice referee for Kakerlaksuppe. With no command, it starts the game.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (listen.listen, learn.calibrate, learn.enrol, learn.rooms, learn.players, doctor.doctor, hear.hear,
                replay.replay, replay.export, check.check, shortcut.shortcut):  # fmt: skip
    app.command()(command)
app.add_typer(model.app, name="model")
app.add_typer(voice.app, name="voice")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"kakerlak {version.number()}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


def run() -> int:
    """Runs the command in `sys.argv`, and returns the exit status."""
    show_messages_in(None)
    with log.kept():
        try:
            upkeep.tidy(_notify_the_family)
            app(modes.with_values(sys.argv[1:]) or ["listen"], prog_name="kakerlak")
        except SystemExit as end:
            return int(end.code or 0)
        except KakerlakError as error:
            notify(error.message)
        except OSError as error:
            notify(_about_a_file(error))
        except Exception as error:
            log.report_unforeseen(error)
        finally:
            with contextlib.suppress(OSError):
                sys.stdout.flush()
    return 1


def _notify_the_family(text: str) -> None:
    """No command has chosen a language yet."""
    code = settings.load(quietly).language
    notify(language(code).translate(text) if code in codes() else text)


def _about_a_file(error: OSError) -> Message:
    file, cause = error.filename or Message("A file"), error.strerror or error
    return Message("{file}: {cause}. Check its name and permissions, and the disk.", file=file, cause=cause)
