"""Pictures of the window, taken while made-up voices play it.

`python -m scripts.pictures animation docs/game.gif` makes the README's animation.
`python -m scripts.pictures screens FOLDER` saves every screen with two and with six players.
"""

import argparse
import itertools
import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from kakerlak.game.cards import Card
from kakerlak.game.game import Game, Right
from kakerlak.game.players import Player
from kakerlak.referee.messages import Phase
from kakerlak.storage.games import SavedGame
from tests.support import screens
from tests.support.window_driver import Driver

# The animation's width and height in pixels. It is drawn twice as large and scaled down, which keeps small text clear.
ANIMATION_SIZE = (640, 360)
# A GIF counts time in hundredths of a second.
FRAME_SECONDS = 0.07
# Fewer colours keep the animation under a megabyte.
COLOURS = 64
# So many cards lie on the piles as the animation begins, so that the soup is boiling.
CARDS_ON_THE_PILES = 15
# The last of these asks for a lie, and gets the truth.
SHOWN_CARDS = (Card.CHILI, Card.NAMNAM_GULEROD, Card.PORRE, Card.SVAMP, Card.SVAMP)


def game_under_way() -> Game:
    """Three players, who are about to turn the cards that the animation shows."""
    players = (Player("Kat"), Player("Bjørn"), Player("Kanin"))
    plain = itertools.cycle((Card.GULEROD, Card.CHILI, Card.SVAMP, Card.PORRE))
    order = [*itertools.islice(plain, CARDS_ON_THE_PILES), *SHOWN_CARDS, *itertools.islice(plain, 16)]
    game = Game(players, tuple(tuple(order[seat :: len(players)]) for seat in range(len(players))))
    for _ in range(CARDS_ON_THE_PILES):
        game = game.then(Right(game.expected.calls[0]))
    return game


def animation(path: Path) -> None:
    """Four right calls, a slurp among them, and then a truth where a lie was due."""
    driver = Driver(SavedGame(game_under_way(), "da"), frame_seconds=FRAME_SECONDS)
    driver.until_phase(Phase.LISTENING)
    frames: list[Image.Image] = []
    driver.on_frame = lambda: frames.append(
        Image.frombytes("RGB", driver.picture.size, pygame.image.tobytes(driver.picture, "RGB")).reduce(2)
    )
    for _ in SHOWN_CARDS[:-1]:
        driver.turn()
    driver.turn(SHOWN_CARDS[-1].vegetable, thinking=0.8)
    driver.until_phase(Phase.LISTENING)
    driver.wait(0.6)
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
