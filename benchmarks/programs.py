"""The programs whose speed is measured, each in a process of its own: kakerlak, and the baseline."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

import psutil

from kakerlak import paths
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.recogniser import write_graph
from kakerlak.language.vocabulary import Vocabulary

# One line of a program's JSON, with the monotonic time of its arrival added as "arrived".
Event = dict[str, Any]

# A program that prints nothing for this long has hung. A turn takes a few seconds.
PATIENCE_SECONDS = 60


class Program:
    """A running Python module that prints one JSON event a line. It is killed when its `with` block ends."""

    def __init__(self, module: str, arguments: list[str], variables: dict[str, str], stderr: int | None = None) -> None:
        self.events: list[Event] = []
        self.started = time.monotonic()
        self._name = module
        self._unread: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._process = psutil.Popen(
            [sys.executable, "-m", module, *arguments],
            env=os.environ | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
        threading.Thread(target=self._read_events, daemon=True).start()

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.poll() is None:
            for process in (*self._process.children(recursive=True), self._process):
                process.kill()
        self._process.wait()
        self._process.stdin.close()

    def _read_events(self) -> None:
        with self._process.stdout as lines:
            for line in lines:
                self.events.append(json.loads(line) | {"arrived": time.monotonic()})
                self._unread.put(self.events[-1])
        self._unread.put(None)

    def next(self, *kinds: str) -> Event:
        """Wait for the next event of one of these kinds."""
        while True:
            try:
                event = self._unread.get(timeout=PATIENCE_SECONDS)
            except queue.Empty:
                sys.exit(f"{self._name} has been silent for {PATIENCE_SECONDS} s. Its last events: {self.events[-3:]}")
            if event is None:
                sys.exit(f"{self._name} ended too soon. Its last events: {self.events[-3:]}")
            if event["event"] in kinds:
                return event

    def write(self, raw: bytes) -> None:
        self._process.stdin.write(raw)
        self._process.stdin.flush()

    def cpu_seconds(self) -> float:
        """Give the time of all its threads, and of the programs that it has run to their end."""
        times = self._process.cpu_times()
        return times.user + times.system + times.children_user + times.children_system

    def megabytes(self) -> float:
        return self._process.memory_info().rss / 1e6


def kakerlak(
    vocabulary: Vocabulary, seed: int, flags: list[str], variables: dict[str, str], stderr: int | None = None
) -> Program:
    """Start a game of the full deck, for two grown-ups. `variables` must give it a KAKERLAK_HOME of its own."""
    deal = ["--players", "Ida,Bo", "--full-deck", "--seed", str(seed)]
    words = ["--lang", "da", "--words", ",".join(vocabulary.house_words)]
    return Program("kakerlak", ["listen", "--auto", "--json", *deal, *words, *flags], variables, stderr)


def stock_vosk(vocabulary: Vocabulary, scratch: Path, flags: list[str], variables: dict[str, str]) -> Program:
    """Start the baseline, on a copy of the built-in model that knows the same words."""
    model = shutil.copytree(paths.built_in_model(), scratch / "model")
    write_graph(vocabulary, model)
    phrases = [*vocabulary.house_words, grammar.ANYTHING, grammar.NOISE]
    return Program("benchmarks.stock_vosk", [*flags, str(model), *phrases], variables)
