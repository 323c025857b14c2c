"""Running the command line in this process, as a user would in theirs."""

import contextlib
import io
import json
import sys
from dataclasses import dataclass
from unittest import mock

from kakerlak.cli.app import run
from kakerlak.language.languages import Language


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refused(self, *words):
        """With one line that holds all these words."""
        last = self.err.strip().splitlines()[-1]
        return self.status != 0 and "Traceback" not in self.err and all(str(word) in last for word in words)


def kakerlak(*arguments, translated=False, piped=b""):
    """Messages are left in English, as they stand in the source, unless they are asked for `translated`."""
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["kakerlak", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped))),
        contextlib.nullcontext() if translated else mock.patch.object(Language, "translate", lambda _, text: text),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        return Result(run(), out.getvalue(), err.getvalue())
