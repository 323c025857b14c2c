"""A game in real time through a virtual microphone, in the terminal and in the window.

The baseline, the usual loop around Vosk, listens to the same microphone at the same time. Delays are by the wall clock.
The window needs a display, such as that of `xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import contextlib
import os
import pty
import tempfile
import termios
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import programs
from benchmarks.programs import Event, Program
from benchmarks.recorder import Recorder
from benchmarks.timing import (
    LONGEST_LAG_SECONDS,
    Figures,
    Player,
    Utterance,
    calls_for_an_answer,
    print_table,
    turn_count,
)
from kakerlak.audio.sound import RATE, Sound
from simulation.recordings import Recordings, parser
from simulation.sound_server import SoundServer

DISPLAY_FLAGS = {"terminal": ["--no-window"], "window": ["--full-screen"]}
# The terminal has this many rows and columns, which is room for the whole table.
TERMINAL_SIZE = (40, 120)
# Both displays get the same words and the same deal.
SEED = 1


@contextlib.contextmanager
def _terminal() -> Iterator[int]:
    """Open a pseudo-terminal whose output is thrown away. The game draws its table only on a terminal."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, TERMINAL_SIZE)

    def discard() -> None:
        with os.fdopen(screen, "rb") as output, contextlib.suppress(OSError):  # a closed terminal raises it
            while output.read1():
                pass

    threading.Thread(target=discard, daemon=True).start()
    try:
        yield device
    finally:
        os.close(device)


def _next_question(game: Program) -> Event:
    while True:
        event = game.next("card", "paused")
        if calls_for_an_answer(event):
            return event


def _play(
    game: Program, question: Event, player: Player, server: SoundServer, turns: int
) -> Iterator[tuple[str | None, Sound, float]]:
    """Answer so many cards, and give each answer's word, its sound, and when its player was started."""
    for _ in range(turns):
        word, sound = player.answer(question)
        time.sleep(max(0, question["arrived"] + player.thinking_seconds() - time.monotonic()))
        yield word, sound, time.monotonic()
        server.say(sound)
        question = _next_question(game)


def measure(data: Recordings, display: str, turns: int) -> tuple[Figures, Figures]:
    """Give kakerlak's figures and the baseline's."""
    player, ours, stock = Player(data, SEED), Figures(), Figures()
    with contextlib.ExitStack() as stack:
        start = stack.enter_context
        server, scratch = start(SoundServer()), Path(start(tempfile.TemporaryDirectory()))
        recorder = start(Recorder(server))
        variables = server.variables | {"KAKERLAK_HOME": str(scratch / "home"), "TERM": "xterm-256color"}
        baseline = start(programs.stock_vosk(player.vocabulary, scratch, [], variables))
        stock.starts.append(baseline.next("ready")["arrived"] - baseline.started)
        stderr = start(_terminal()) if display == "terminal" else None
        game = start(programs.kakerlak(player.vocabulary, SEED, DISPLAY_FLAGS[display], variables, stderr))
        first_card = _next_question(game)
        ours.starts.append(first_card["arrived"] - game.started)

        measured = ((game, ours), (baseline, stock))
        began, cpu_before = time.monotonic(), [program.cpu_seconds() for program, _ in measured]
        answers = list(_play(game, first_card, player, server, turns))
        for (program, figures), before in zip(measured, cpu_before, strict=True):
            figures.cpu_seconds, figures.sound_seconds = program.cpu_seconds() - before, time.monotonic() - began
            figures.megabytes = program.megabytes()
        game_events = list(game.events)
        time.sleep(LONGEST_LAG_SECONDS)  # for the baseline's answer to the last word

        ends = [recorder.end_of(sound, played_at) for _, sound, played_at in answers]
        said = [
            Utterance(word, end - len(sound) / RATE, end) for (word, sound, _), end in zip(answers, ends, strict=True)
        ]
        ours.add_game(said, game_events, clock="arrived")
        stock.add_baseline(said, baseline.events, clock="arrived")
    return ours, stock


def main() -> None:
    command_line = parser(__doc__)
    command_line.add_argument("--turns", type=turn_count, default=60, help="in each display; a turn takes about 3 s")
    command_line.add_argument("--only", choices=DISPLAY_FLAGS)
    arguments = command_line.parse_args()
    displays = [arguments.only] if arguments.only else list(DISPLAY_FLAGS)
    if SoundServer.missing():
        command_line.error(f"there is no virtual microphone: {SoundServer.missing()}")
    if "window" in displays and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        command_line.error("there is no display for the window: run this under xvfb-run, or give --only terminal")
    for display in displays:
        print_table(f"in the {display}", *measure(arguments.data, display, arguments.turns))
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores\n")


if __name__ == "__main__":
    main()
