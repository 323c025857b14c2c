"""Pictures of the window, taken while made-up voices play it.

`python -m scripts.pictures animation docs/game.gif` makes the README's animation.
`python -m scripts.pictures screens FOLDER` saves every screen with two and with six players.
"""

import argparse
import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from kakerlak.family.progress import Wanted
from kakerlak.ui.window.screens.result import SoupScreen
from tests.support import screens
from tests.support.window_driver import Driver

# The animation's width and height in pixels. It is drawn twice as large and scaled down, which keeps small text clear.
ANIMATION_SIZE = (640, 360)
# A GIF counts time in hundredths of a second.
FRAME_SECONDS = 0.07
# Fewer colours keep the animation under a megabyte.
COLOURS = 64
# So many calls are in the pot as the animation begins, so that it shows the soup boiling and the pot filled.
CALLS_BEFORE = 16


def animation(path: Path) -> None:
    """The end of the first recipe: a grown-up's fault brings the cockroach nearer, and then the table fills the pot."""
    screens.remember_family({"Kat": 6, "Bjørn": None, "Kanin": 9})
    driver = Driver(frame_seconds=FRAME_SECONDS, seed=3, mode=Wanted(is_practice=False, number=1))
    while driver.scene.pot.calls < CALLS_BEFORE:
        screens.call(driver)
    frames: list[Image.Image] = []
    driver.on_frame = lambda: frames.append(
        Image.frombytes("RGB", driver.picture.size, pygame.image.tobytes(driver.picture, "RGB")).reduce(2)
    )
    screens.call(driver, screens.wrong_call(driver.scene.game))
    screens.play_until(driver, SoupScreen)
    driver.wait(2.5)
    driver.close()
    samples = frames[:: len(frames) // 8]
    strip = Image.new("RGB", (ANIMATION_SIZE[0], ANIMATION_SIZE[1] * len(samples)))
    for row, frame in enumerate(samples):
        strip.paste(frame, (0, ANIMATION_SIZE[1] * row))
    palette = strip.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=round(1000 * FRAME_SECONDS), loop=0, optimize=True)
    print(f"{path}: {len(frames)} frames, {path.stat().st_size // 1000} kB")


def every_screen(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for family in (screens.TWO, screens.SIX):
        os.environ["KAKERLAK_HOME"] += f"/{len(family)}"
        screens.remember_family(family)
        driver = Driver(cards=4, seed=3)
        for number, name in enumerate(screens.walk(driver)):
            pygame.image.save(driver.picture, folder / f"{len(family)}-{number:02}-{name}.png")
        driver.close()
        driver = Driver(seed=3)
        for name in screens.narrow_band(driver):
            pygame.image.save(driver.picture, folder / f"{len(family)}-{name}.png")
        driver.close()


def main() -> None:
    makers = {"animation": animation, "screens": every_screen}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=makers)
    parser.add_argument("path", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["KAKERLAK_HOME"] = home
        makers[arguments.what](arguments.path)


if __name__ == "__main__":
    main()
