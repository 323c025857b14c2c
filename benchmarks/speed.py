"""Games through `listen --input`, beside the usual loop around Vosk on the same sound and the same model.

Lag and next card are in the sound's own time, so they leave out the time to compute.
"""

import itertools
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import programs
from benchmarks.programs import Program
from benchmarks.timing import TURNS, Figures, Player, print_table
from kakerlak.audio.sound import RATE, Sound
from simulation import sounds
from simulation.recordings import Recordings, parser

# `listen --input` prints a `clock` event after each tenth of a second.
CLOCK_SAMPLES = RATE // 10


class Pipe:
    """Writes a quiet room's sound to both programs, and waits until they have heard it."""

    clock, now = "at", 0.0

    def __init__(self, game: Program, baseline: Program) -> None:
        self._game, self._baseline = game, baseline
        self._background = itertools.cycle(sounds.noise(20).reshape(-1, CLOCK_SAMPLES))

    def wait(self, seconds: float) -> None:
        self.say(sounds.silence(seconds))

    def say(self, sound: Sound) -> None:
        for block in np.pad(sound, (0, -len(sound) % CLOCK_SAMPLES)).reshape(-1, CLOCK_SAMPLES):
            raw = ((block + next(self._background)).clip(-1, 1) * 32767).astype("<i2").tobytes()
            for program in (self._game, self._baseline):
                program.stdin.write(raw)
                program.stdin.flush()
            self.now = self._game.wait_for(lambda event: event["event"] == "clock" and event["at"] > self.now)["at"]
            self._baseline.wait_for(lambda event: event.get("at", 0) > self.now - 0.5)

    def end_of(self, sound: Sound, said_at: float) -> float:
        return said_at + len(sound) / RATE


def measure(data: Recordings, games: int, turns: int) -> list[Figures]:
    """Give kakerlak's figures and the baseline's. Each game has its own four words."""
    figures = [Figures(), Figures()]
    for seed in range(games):
        player = Player(data, seed)
        with (
            tempfile.TemporaryDirectory() as scratch,
            programs.stock_vosk(player.vocabulary, Path(scratch), "pipe") as baseline,
            programs.kakerlak(player.vocabulary, seed, Path(scratch), ["--input", "-"]) as game,
        ):
            player.play([game, baseline], figures, Pipe(game, baseline), turns)
    return figures


if __name__ == "__main__":
    command_line = parser(__doc__)
    command_line.add_argument("--games", type=int, choices=range(1, 100), default=8, metavar="N")
    command_line.add_argument("--turns", type=int, choices=TURNS, default=15, metavar="N", help="in each game")
    print_table("from a pipe", *measure(**vars(command_line.parse_args())))
