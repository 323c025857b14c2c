"""Game after game in the window, in real time through a virtual microphone: frame rate, lost sound, CPU and memory.

It needs a display, such as that of `xvfb-run -s "-screen 0 1920x1080x24"`. The frame rate is by the wall clock.
"""

import argparse
import contextlib
import os
import queue
import sys
import tempfile
import threading
import time
from collections.abc import Sequence

import numpy as np
import psutil
import pygame

from kakerlak.app.application import Application, Options
from kakerlak.app.live_game import LiveGame
from kakerlak.game.cards import Call
from kakerlak.game.dealing import dealt
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.referee.messages import CardTurned, Follower, News, Pause, Paused, Settled
from kakerlak.storage.games import SavedGame
from kakerlak.ui.window.app import Window, Wishes, play_in_window
from kakerlak.ui.window.screens.screen import Screen
from kakerlak.ui.window.screens.win import WinScreen
from simulation import sounds
from simulation.sound_server import SoundServer

# A full table has the most to draw.
PLAYERS = 6
# With this many cards each, the piles grow high enough for the soup to boil.
CARDS_EACH = 4
# In this turn of each game the player is silent, and so takes the piles.
SILENT_TURN = 17
# A player calls this many seconds after the card, as a grown-up does.
THINKING_SECONDS = 0.7
# The win is watched for this many seconds before the rematch.
WIN_SECONDS = 3
# The run is given up after this many seconds without a verdict, as when the referee pauses for good.
PATIENCE_SECONDS = 60


class PlayedApplication(Application):
    """The application, with a thread that answers each card through the microphone in a synthetic voice."""

    def __init__(self, server: SoundServer) -> None:
        super().__init__(Options(), print)
        self.player_cpu_seconds = 0.0  # which are not the game's
        self.verdict_at = time.monotonic()
        self._voice = {call: sounds.said(call) for call in Call}
        self._calls: queue.SimpleQueue[Call] = queue.SimpleQueue()
        threading.Thread(target=self._answer, args=(server,), daemon=True).start()

    def start(self, saved: SavedGame, pupils: Sequence[Player] = (), *followers: Follower) -> LiveGame:
        return super().start(saved, pupils, *followers, self._follow)

    def _follow(self, news: News, _at: float) -> None:
        if isinstance(news, CardTurned) and (news.again or news.game.position.turn != SILENT_TURN):
            self._calls.put(news.game.expected.calls[0])
        elif isinstance(news, Paused) and news.reason == Pause.SILENCE:
            self._calls.put(Call.GULEROD)
        elif isinstance(news, Settled):
            self.verdict_at = time.monotonic()
            if news.table_decides:
                _press(pygame.K_y)

    def _answer(self, server: SoundServer) -> None:
        while call := self._calls.get():
            time.sleep(THINKING_SECONDS)
            server.say(self._voice[call])
            self.player_cpu_seconds = time.thread_time()


class TimedWindow(Window):
    """A window that times its frames, starts each rematch, and closes after so many games."""

    def __init__(self, application: PlayedApplication, games: int) -> None:
        super().__init__(full_screen=True)
        self.intervals: list[float] = []  # the seconds from the frame before, where more than the clock moved
        self.footprints: list[str] = []  # after each game
        self._application, self._games = application, games
        self._framed_at: float | None = None
        self._won_at: float | None = None

    def frame(self, screen: Screen) -> Screen:
        shown = self.frames_shown
        following, now = super().frame(screen), time.monotonic()
        if self.frames_shown > shown and self._framed_at:
            self.intervals.append(now - self._framed_at)
        self._framed_at = now if following is screen and not screen.is_calm() else None
        if now - self._application.verdict_at > PATIENCE_SECONDS:
            sys.exit(f"The game is stuck. The window shows: {self.ui.canvas.texts}")
        if not isinstance(following, WinScreen):
            self._won_at = None
        elif self._won_at is None:
            self._won_at = now
            self.footprints.append(_footprint())
        elif now - self._won_at > WIN_SECONDS:
            self.closed = len(self.footprints) >= self._games
            _press(pygame.K_RETURN)
            self._won_at = float("inf")
        return following


def _press(key: int) -> None:
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=chr(key), scancode=0))


def _footprint() -> str:
    process = psutil.Process()
    return f"{process.memory_info().rss / 1e6:.0f} MB, {process.num_threads()} threads, {process.num_fds()} files"


def first_game() -> Game:
    return dealt([Player(f"Spiller {seat + 1}") for seat in range(PLAYERS)], Variant(), 1, CARDS_EACH)


def measure(server: SoundServer, games: int) -> None:
    with contextlib.closing(PlayedApplication(server)) as application:
        saved = SavedGame(first_game(), "da", cards=CARDS_EACH)
        application.hearing(saved.language, saved.game.variant, saved.house_words)
        audio_thread, window = application.audio_thread, TimedWindow(application, games)
        began, cpu_before, drawing_before = time.monotonic(), time.process_time(), time.thread_time()
        play_in_window(application, saved, Wishes("da"), window)
        seconds = time.monotonic() - began
        cpu = time.process_time() - cpu_before - application.player_cpu_seconds
        drawing = time.thread_time() - drawing_before
    intervals = np.array(window.intervals)
    print(f"{games} games in {seconds:.0f} s, at a load average of {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print(f"while things move   {1 / intervals.mean():.1f} frames a second", end=", ")
    print(f"99% within {1000 * np.percentile(intervals, 99):.0f} ms")
    print(f"CPU                 {cpu / seconds:.1%} of a core, and the window's thread alone {drawing / seconds:.1%}")
    print(f"lost sound          {audio_thread.sound.gaps} gaps in {audio_thread.blocks} blocks")
    for number in sorted({1, (games + 1) // 2, games}):
        print(f"after game {number:<9}{window.footprints[number - 1]}")


def main() -> None:
    command_line = argparse.ArgumentParser(description=__doc__)
    command_line.add_argument("--games", type=int, default=11, help="a game takes about a minute")
    games = command_line.parse_args().games
    if games < 1:
        command_line.error("--games must be at least 1")
    if SoundServer.missing():
        command_line.error(f"there is no virtual microphone: {SoundServer.missing()}")
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        command_line.error("there is no display for the window: run this under xvfb-run")
    with SoundServer() as server, tempfile.TemporaryDirectory() as home:
        os.environ.update(server.variables, KAKERLAK_HOME=home)
        measure(server, games)


if __name__ == "__main__":
    main()
