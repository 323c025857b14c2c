"""The programs whose speed is measured, each in a process of its own: kakerlak, and the baseline."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

from kakerlak import paths
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.recogniser import write_graph
from kakerlak.language.vocabulary import Vocabulary

# One line of a program's JSON, with the monotonic time of its arrival added as "arrived".
Event = dict[str, Any]
# A program that is waited for this long has hung. A turn takes a few seconds.
PATIENCE_SECONDS = 60


class Program(psutil.Popen):
    """A running Python module that prints one JSON event a line. It is killed when its `with` block ends."""

    def __init__(self, arguments: list[str], variables: dict[str, str], stderr: int | None = None) -> None:
        self.events, self.started, self._news = list[Event](), time.monotonic(), threading.Condition()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
        super().__init__([sys.executable, "-m", *arguments], env=os.environ | variables, **pipes)
        threading.Thread(target=self._read_events, daemon=True).start()

    def __exit__(self, *exception: object) -> None:
        for process in (*self.children(recursive=True), self) if self.poll() is None else ():
            process.kill()
        super().__exit__(*exception)

    def _read_events(self) -> None:
        for line in self.stdout:
            with self._news:
                self.events.append(json.loads(line) | {"arrived": time.monotonic()})
                self._news.notify()

    def wait_for(self, is_wanted: Callable[[Event], bool]) -> Event:
        """The latest such event, once there is one."""
        with self._news:
            found = self._news.wait_for(lambda: next(filter(is_wanted, reversed(self.events)), None), PATIENCE_SECONDS)
        return found or sys.exit(f"{self.args[2]} has hung or ended. Its last events: {self.events[-3:]}")

    def cpu_seconds(self) -> float:
        """Give the time of all its threads, and of the programs that it has run to their end."""
        return sum(self.cpu_times()[:4])


def kakerlak(vocabulary: Vocabulary, seed: int, scratch: Path, flags: list[str], stderr: int | None = None) -> Program:
    """Start a game of the full deck, for two grown-ups."""
    deal = ["--players", "Ida,Bo", "--full-deck", "--seed", str(seed), "--words", ",".join(vocabulary.house_words)]
    variables = {"KAKERLAK_HOME": str(scratch / "home"), "TERM": "xterm-256color"}
    return Program(["kakerlak", "listen", "--auto", "--json", "--lang", "da", *deal, *flags], variables, stderr)


def stock_vosk(vocabulary: Vocabulary, scratch: Path, source: str) -> Program:
    """Start the baseline on a copy of the built-in model that knows the same words, and wait until it listens."""
    write_graph(vocabulary, model := shutil.copytree(paths.built_in_model(), scratch / "model"))
    phrases = [*vocabulary.house_words, grammar.ANYTHING, grammar.NOISE]
    baseline = Program(["benchmarks.stock_vosk", source, str(model), *phrases], {})
    baseline.wait_for(lambda event: event["event"] == "ready")
    return baseline
