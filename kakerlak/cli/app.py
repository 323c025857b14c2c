"""The commands, and what becomes of their errors."""

import contextlib
import sys

import typer

from kakerlak.cli import check, doctor, hear, learn, listen, model, replay, shortcut
from kakerlak.cli.options import notify
from kakerlak.errors import KakerlakError

app = typer.Typer(
    help="An offline voice referee for Kakerlaksuppe. Start with `kakerlak listen`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (listen.listen, learn.calibrate, learn.enrol, learn.rooms, learn.players, doctor.doctor, hear.hear,
                replay.replay, check.check, shortcut.shortcut):  # fmt: skip
    app.command()(command)
app.add_typer(model.app, name="model")


def run() -> int:
    """The exit status."""
    try:
        app(prog_name="kakerlak")
    except SystemExit as end:
        return int(end.code or 0)
    except KakerlakError as error:
        notify(str(error))
    except OSError as error:
        notify(f"{error.filename or 'A file'}: {error.strerror}. Check its name and permissions, and the disk.")
    finally:
        with contextlib.suppress(OSError):
            sys.stdout.flush()
    return 1
