"""Through a real sound server: the window beside the terminal, ten rematches, and the time to the first card.

It needs a display, such as `xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import contextlib
import io
import os
import queue
import random
import tempfile
import threading
import time
from collections.abc import Callable

import numpy as np
import psutil

from benchmarks.recordings import parser
from kakerlak.app.application import Application, Options, dealt
from kakerlak.app.live_game import Follower, LiveGame
from kakerlak.audio.sound import RATE, Sound
from kakerlak.game import names
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.game.rules import Variant
from kakerlak.referee.messages import CardTurned, Judged, News
from kakerlak.storage.games import SavedGame
from kakerlak.ui.terminal.play import TerminalGame
from kakerlak.ui.window.app import Window, Wishes
from kakerlak.ui.window.navigator import Navigator
from kakerlak.ui.window.winning import Winning
from tests import sounds
from tests.sound_server import SoundServer

GAMES = 11


class PlayedEvening(Application):
    """With a player who makes every call right, and times the verdicts on words."""

    def __init__(self, server: SoundServer, calls: dict[Call, Sound]) -> None:
        super().__init__(Options(auto=True), print)
        self.lags: list[float] = []
        self.player_cpu = 0.0  # seconds, which are not the game's
        self._cards: queue.SimpleQueue[Call] = queue.SimpleQueue()
        self._call_ends: float | None = None
        threading.Thread(target=self._play, args=(server, calls), daemon=True).start()

    def start(self, saved: SavedGame, teaching: bool = False, *followers: Follower) -> LiveGame:
        return super().start(saved, teaching, self._follow)

    def _follow(self, news: News, _at: float) -> None:
        if isinstance(news, CardTurned):
            self._cards.put(news.game.expected.calls[0])
        elif isinstance(news, Judged) and news.verdict.heard in VEGETABLES and self._call_ends:
            self.lags.append(1000 * (time.monotonic() - self._call_ends))
            self._call_ends = None

    def _play(self, server: SoundServer, calls: dict[Call, Sound]) -> None:
        while call := self._cards.get():
            time.sleep(0.4)
            self._call_ends = time.monotonic() + len(calls[call]) / RATE
            server.say(calls[call])
            self.player_cpu = time.thread_time()


def in_the_window(application: Application, deal: Callable[[int], SavedGame]) -> str:
    window, navigator, process = Window(), Navigator(application, Wishes("da")), psutil.Process()
    window.window.size = (1920, 1080)
    gaps, footprints = [], []
    for seed in range(GAMES):
        screen, times = navigator.first(deal(seed)), []
        while not isinstance(screen, Winning):
            screen = window.frame(screen)
            times.append(time.monotonic())
        gaps += np.diff(times).tolist()
        footprints.append(
            f"{process.memory_info().rss / 1e6:.0f} MB, {process.num_threads()} threads, {process.num_fds()} files"
        )
    window.close()
    frames = f"{1 / np.mean(gaps):.1f} frames a second, 99% within {1000 * np.percentile(gaps, 99):.0f} ms"
    return f"{frames}\n  after games 1, 6 and {GAMES}: {'; '.join(footprints[::5])}"


def in_the_terminal(application: Application, deal: Callable[[int], SavedGame]) -> str:
    with contextlib.redirect_stdout(io.StringIO()):
        for seed in range(GAMES):
            TerminalGame(application).play(deal(seed), tutorial=False)
    return f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"


def first_card_seconds(server: SoundServer, *flags: str) -> float:
    start, game = time.monotonic(), server.run("listen", "--auto", "--players", "Ida,Bo", *flags)
    game.next("card")
    game.process.kill()
    return time.monotonic() - start


def main() -> None:
    data, report = parser(__doc__).parse_args().data, []
    vocabulary, words = data.house_words(random.Random(1))
    calls = {call: word.cut() for call, word in words.items()} | {c: sounds.said(c) for c in (Call.SLURP, Call.MMM)}

    def deal(seed: int) -> SavedGame:
        return SavedGame(dealt(names.players(["Ida", "Bo"]), Variant(), seed, 2), "da", vocabulary.house_words)

    with SoundServer() as server, tempfile.TemporaryDirectory() as home:
        os.environ.update(server.variables, KAKERLAK_HOME=home)
        for name, play, flag in (("terminal", in_the_terminal, "--no-window"), ("window", in_the_window, "--window")):
            first = np.median([first_card_seconds(server, flag) for _ in range(3)])
            application = PlayedEvening(server, calls)
            audio_thread, start, cpu = application.audio_thread, time.monotonic(), time.process_time()
            found = play(application, deal)
            seconds, (median, high) = time.monotonic() - start, np.percentile(application.lags, [50, 95])
            report.append(
                f"{name}: first card after {first:.1f} s; lag {median:.0f} ms, "
                f"95% within {high:.0f}, of {len(application.lags)} words\n"
                f"  {audio_thread.sound.gaps} gaps in {audio_thread.blocks} blocks over {seconds:.1f} s; "
                f"{(time.process_time() - cpu - application.player_cpu) / seconds:.1%} of a core; {found}"
            )
            application.close()
    print(*report, sep="\n")


if __name__ == "__main__":
    main()
