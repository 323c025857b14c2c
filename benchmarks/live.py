"""A game in real time through a virtual microphone, in the terminal and in the window.

The baseline, the usual loop around Vosk, listens to the same microphone at the same time. Delays are by the wall clock.
The window needs a display, such as that of `xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import bisect
import os
import pty
import subprocess
import tempfile
import termios
import threading
import time
from pathlib import Path

import numpy as np
from scipy import signal

from benchmarks import programs
from benchmarks.timing import TURNS, Figures, Player, print_table
from kakerlak.audio.sound import BLOCK, RATE, Sound
from simulation.recordings import Recordings, parser
from simulation.sound_server import SoundServer

DISPLAY_FLAGS = {"terminal": ["--no-window"], "window": ["--full-screen"]}


class VirtualMicrophone:
    """Records beside the programs, to tell when a sound reached them. To start its player takes much of the lag."""

    clock, wait, now = "arrived", time.sleep, property(lambda _: time.monotonic())

    def __init__(self, server: SoundServer) -> None:
        options = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=20"]
        self._stream = server.spawn("parec", *options, "--device=microphone", stdout=subprocess.PIPE).stdout
        self.say, self._blocks, self._arrivals = server.say, list[bytes](), list[float]()
        threading.Thread(target=self._record, daemon=True).start()

    def _record(self) -> None:
        while block := self._stream.read(4 * BLOCK):
            self._blocks.append(block)
            self._arrivals.append(self.now)

    def end_of(self, sound: Sound, said_at: float) -> float:
        first, last = (bisect.bisect(self._arrivals, at) for at in (said_at, said_at + len(sound) / RATE + 2))
        match = signal.correlate(np.frombuffer(b"".join(self._blocks[first:last]), "<f4"), sound, "valid")
        block, offset = divmod(int(match.argmax()) + len(sound) - 1, BLOCK)
        return self._arrivals[first + block] - (BLOCK - offset) / RATE


def measure(data: Recordings, display: str, turns: int) -> list[Figures]:
    """Give kakerlak's figures and the baseline's. The game draws its table only on a terminal, so it is given one."""
    player, figures, (screen, terminal) = Player(data, seed=1), [Figures(), Figures()], pty.openpty()
    termios.tcsetwinsize(terminal, (40, 120))
    with SoundServer() as server, tempfile.TemporaryDirectory() as scratch:
        os.environ.update(server.variables)
        server.spawn("cat", stdin=screen)
        with (
            programs.stock_vosk(player.vocabulary, Path(scratch), "microphone") as baseline,
            programs.kakerlak(player.vocabulary, 1, Path(scratch), DISPLAY_FLAGS[display], terminal) as game,
        ):
            player.play([game, baseline], figures, VirtualMicrophone(server), turns)
    return figures


if __name__ == "__main__":
    command_line = parser(__doc__)
    command_line.add_argument("--turns", type=int, choices=TURNS, default=60, metavar="N", help="in each display")
    command_line.add_argument("--only", choices=DISPLAY_FLAGS)
    arguments = command_line.parse_args()
    if missing := SoundServer.missing(with_display=arguments.only != "terminal"):
        command_line.error(missing)
    for each in [arguments.only] if arguments.only else DISPLAY_FLAGS:
        print_table(f"in the {each}", *measure(arguments.data, each, arguments.turns))
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores\n")
