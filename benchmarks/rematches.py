"""Game after game in the window, in real time through a virtual microphone: frame rate, lost sound, CPU and memory.

It needs a display, such as that of `xvfb-run -s "-screen 0 1920x1080x24"`. The frame rate is by the wall clock.
"""

import argparse
import contextlib
import os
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
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.referee.messages import CardTurned, Follower, News, Pause, Paused, Settled
from kakerlak.storage.games import SavedGame
from kakerlak.ui.window.app import Window, Wishes, play_in_window
from kakerlak.ui.window.screens.screen import Screen
from kakerlak.ui.window.screens.win import WinScreen
from simulation.sound_server import PATIENCE_SECONDS, SoundServer
from simulation.sounds import said

# A full table has the most to draw. With so many cards each, the piles grow high enough for the soup to boil.
PLAYERS, CARDS_EACH = 6, 4
# In this turn of each game the player is silent, and so takes the piles.
SILENT_TURN = 17
# A grown-up calls so long after the card, and watches the win for so long.
THINKING_SECONDS, WIN_SECONDS = 0.7, 3


class PlayedApplication(Application):
    """The application, with a player who answers each card through the microphone in a synthetic voice."""

    def __init__(self, server: SoundServer) -> None:
        super().__init__(Options(), print)
        self.verdict_at, self._server, self._voice = time.monotonic(), server, {each: said(each) for each in Call}

    def start(self, saved: SavedGame, pupils: Sequence[Player] = (), *followers: Follower) -> LiveGame:
        return super().start(saved, pupils, *followers, self._follow)

    def _follow(self, news: News, _at: float) -> None:
        if isinstance(news, CardTurned) and (news.again or news.game.position.turn != SILENT_TURN):
            self._answer(news.game.expected.calls[0])
        elif isinstance(news, Paused) and news.reason == Pause.SILENCE:
            self._answer(Call.GULEROD)
        elif isinstance(news, Settled):
            self.verdict_at = time.monotonic()
            if news.table_decides:
                _press(pygame.K_y)

    def _answer(self, call: Call) -> None:
        threading.Timer(THINKING_SECONDS, self._server.say, [self._voice[call]]).start()


class TimedWindow(Window):
    """A window that times its frames, starts each rematch, and closes after so many games."""

    def __init__(self, application: PlayedApplication, games: int) -> None:
        super().__init__(full_screen=True)
        self.intervals: list[float] = []  # the seconds from the frame before, where more than the clock moved
        self.footprints: list[str] = []  # after each game
        self._application, self._games, self._framed_at, self._won_at = application, games, None, None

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
            self._won_at, process = now, psutil.Process()
            megabytes = process.memory_info().rss / 1e6
            self.footprints.append(f"{megabytes:.0f} MB, {process.num_threads()} threads, {process.num_fds()} files")
        elif now - self._won_at > WIN_SECONDS:
            self.closed = len(self.footprints) >= self._games
            _press(pygame.K_RETURN)
            self._won_at = float("inf")
        return following


def _press(key: int) -> None:
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=chr(key), scancode=0))


def measure(server: SoundServer, games: int) -> None:
    with contextlib.closing(PlayedApplication(server)) as application:
        players = [Player(f"Spiller {seat + 1}") for seat in range(PLAYERS)]
        saved = SavedGame(dealt(players, Variant(), 1, CARDS_EACH), "da", cards=CARDS_EACH)
        application.hearing(saved.language, saved.game.variant, saved.house_words)
        audio_thread, window = application.audio_thread, TimedWindow(application, games)
        began, cpu_before, drawing_before = time.monotonic(), time.process_time(), time.thread_time()
        play_in_window(application, saved, Wishes("da"), window)
        seconds, cpu = time.monotonic() - began, time.process_time() - cpu_before
        drawing = time.thread_time() - drawing_before
    intervals, slowest_ms = np.array(window.intervals), 1000 * np.percentile(window.intervals, 99)
    print(f"{games} games in {seconds:.0f} s, at a load average of {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print(f"while things move   {1 / intervals.mean():.1f} frames a second, 99% within {slowest_ms:.0f} ms")
    print(f"CPU                 {cpu / seconds:.1%} of a core, and the window's thread alone {drawing / seconds:.1%}")
    print(f"lost sound          {audio_thread.sound.gaps} gaps in {audio_thread.blocks} blocks")
    for number in sorted({1, (games + 1) // 2, games}):
        print(f"after game {number:<9}{window.footprints[number - 1]}")


if __name__ == "__main__":
    command_line = argparse.ArgumentParser(description=__doc__)
    command_line.add_argument("--games", type=int, choices=range(1, 100), default=11, metavar="N", help="a minute each")
    count = command_line.parse_args().games
    if missing := SoundServer.missing(with_display=True):
        command_line.error(missing)
    with SoundServer() as sound_server, tempfile.TemporaryDirectory() as home:
        os.environ.update(sound_server.variables, KAKERLAK_HOME=home)
        measure(sound_server, count)
