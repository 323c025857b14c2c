"""The log file, which holds warnings and the tracebacks of unforeseen errors. It never holds sound."""

import contextlib
import logging
import logging.handlers
import platform
import threading
from collections.abc import Iterator
from pathlib import Path

from kakerlak import paths
from kakerlak.cli.options import notify
from kakerlak.errors import Message
from kakerlak.system import version

# When the log is this large it starts afresh, and only the one before it is kept.
LARGEST_BYTES = 500_000


class _LogFile(logging.handlers.RotatingFileHandler):
    """Makes its folder and file at the first record, so that a run in which all goes well writes nothing."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """A log that cannot be written must not put a traceback on the screen."""


@contextlib.contextmanager
def kept() -> Iterator[None]:
    """Sends the package's log records to the file, and reports any exception that ends a thread."""
    file = _LogFile(paths.log(), maxBytes=LARGEST_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s [%(threadName)s] %(message)s"))
    logger, usual_hook = logging.getLogger("kakerlak"), threading.excepthook
    logger.addHandler(file)
    threading.excepthook = lambda ended: report_unforeseen(ended.exc_value)
    try:
        yield
    finally:
        threading.excepthook = usual_hook
        logger.removeHandler(file)
        file.close()


def report_unforeseen(error: BaseException | None) -> None:
    """The traceback goes to the log, and the user gets one sentence."""
    versions = (version.in_full(), platform.python_version(), platform.platform())
    logging.getLogger(__name__).error("Unforeseen error in kakerlak %s, Python %s, %s", *versions, exc_info=error)
    notify(Message("Something unforeseen went wrong: try again, and if you report it, send {log}.", log=paths.log()))
