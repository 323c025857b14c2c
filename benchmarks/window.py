"""What drawing a game costs, beside a window that paints and shows every frame whole.

`python -m benchmarks.window` plays one game of six, with a fault, at 60 frames to the second of a made-up clock. It
counts the processor time of the frames alone, without hearing. Set SDL_VIDEODRIVER to include a real display's share.
"""

import os
import tempfile
import time

import numpy as np
import pygame

from kakerlak.ui.window.app import FRAME_SECONDS
from kakerlak.ui.window.screens.screen import Screen
from kakerlak.ui.window.screens.win import WinScreen
from tests.support import screens
from tests.support.window_driver import Driver

# The window's sizes in pixels: as it opens on a small screen, and full screen on two common ones.
SIZES = ((1280, 720), (1920, 1080), (2560, 1440))
# This many cards each make a game of about a minute.
CARDS_EACH = 6
# This turn is a fault, when the piles are high.
FAULTY_TURN = 20


def frame_seconds(size: tuple[int, int], paint_whole: bool) -> np.ndarray:
    """The processor time of each frame, from the countdown to the confetti."""
    driver = Driver(frame_seconds=FRAME_SECONDS, size=size, cards=CARDS_EACH, seed=3)
    frame, seconds = driver.window.frame, []

    def timed(screen: Screen) -> Screen:
        if paint_whole:
            pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        began = time.thread_time()
        following = frame(screen)
        seconds.append(time.thread_time() - began)
        return following

    driver.click("Spil!")
    driver.window.frame = timed
    while not driver.scene.game.position.winners:
        game = driver.scene.game
        driver.turn(screens.wrong_call(game) if game.position.turn == FAULTY_TURN else None, thinking=0.7)
    driver.until(lambda: isinstance(driver.screen, WinScreen))
    driver.wait(3)
    driver.close()
    return np.array(seconds)


def main() -> None:
    print("window      painting        of a core  median    99%  frames over 1/60 s")
    with tempfile.TemporaryDirectory() as home:
        os.environ["KAKERLAK_HOME"] = home
        screens.remember_family(screens.SIX)
        for size in SIZES:
            for name, paint_whole in (("what changed", False), ("every pixel", True)):
                seconds = frame_seconds(size, paint_whole)
                median, slowest = 1000 * np.percentile(seconds, (50, 99))
                print(
                    f"{size[0]}x{size[1]:<7}{name:16}{seconds.mean() / FRAME_SECONDS:9.1%}{median:5.1f} ms"
                    f"{slowest:4.0f} ms  {np.sum(seconds > FRAME_SECONDS)} of {len(seconds)}"
                )


if __name__ == "__main__":
    main()
