"""A download's progress bar."""

import contextlib
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes the bytes so far, and the bytes in all or 0. The bar goes to standard error."""
    with Progress(BarColumn(), DownloadColumn(), TimeRemainingColumn(), console=Console(stderr=True)) as bar:
        task = bar.add_task("")
        yield lambda done, size: bar.update(task, completed=done, total=size or None)
