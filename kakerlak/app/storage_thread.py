"""The thread that reads and writes files during a game, so that a slow disk or a held lock never stalls hearing."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent import futures

from kakerlak import paths
from kakerlak.errors import Message
from kakerlak.storage.files import Notify

Job = Callable[[], object]


class StorageThread:
    """Runs jobs in the order in which they come. Any thread may hand it one."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._worker = futures.ThreadPoolExecutor(1, "storage")
        self._adding = threading.Lock()
        self._waiting: set[Job] = set()
        self._last: list[futures.Future[None]] = []
        self._busy_since: float | None = None

    def later(self, job: Job) -> None:
        """A job that is waiting already is not added again, so that no queue of saves builds up behind a lock."""
        with self._adding:
            if job not in self._waiting:
                self._waiting.add(job)
                self._last = [self._worker.submit(self._run, job)]

    def wait(self, patience: float | None = None) -> None:
        """Until all jobs so far are done. With `patience`, it waits no longer, and not at all for a job that has."""
        since = self._busy_since
        if patience is None or since is None or time.monotonic() - since < patience:
            futures.wait(self._last, patience)

    def _run(self, job: Job) -> None:
        with self._adding:
            self._waiting.remove(job)
        self._busy_since = time.monotonic()
        try:
            job()
        except Exception:
            logging.getLogger(__name__).exception("Unforeseen error on the storage thread")
            self._notify(
                Message(
                    "Something unforeseen went wrong: try again, and if you report it, send {log}.", log=paths.log()
                )
            )
        finally:
            self._busy_since = None
