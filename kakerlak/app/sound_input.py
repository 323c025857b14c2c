"""A game whose sound comes from a file or a pipe. It needs no sound system, and runs as fast as the sound comes in."""

import itertools
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from kakerlak.app.live_game import LiveGame
from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.pipe import pipe_blocks
from kakerlak.audio.sound import BLOCK, RATE, Sound
from kakerlak.recordings.report import print_json
from kakerlak.referee.messages import Command, Phase

STANDARD_INPUT = Path("-")

# The `clock` event comes after each tenth of a second.
CLOCK_BLOCKS = 5


def input_blocks(source: Path) -> Iterator[Sound]:
    return pipe_blocks(sys.stdin.buffer) if source == STANDARD_INPUT else file_blocks(source)


def play_from(source: Path, games: Iterable[LiveGame], print_clock: bool) -> None:
    """A file that cannot be read is refused before the first game is made, and so before anything is stored."""
    blocks = input_blocks(source)
    first = list(itertools.islice(blocks, 1))
    play(games, itertools.chain(first, blocks), print_clock)


def play(games: Iterable[LiveGame], blocks: Iterable[Sound], print_clock: bool) -> None:
    """Plays one game after the other, until the last is won or the sound ends. A card counts as shown at once."""
    numbered = enumerate(blocks, 1)
    for game in games:
        try:
            for played, (number, block) in enumerate(numbered, 1):
                game.feed(block, referee_speaks=False)
                if game.scene.phase == Phase.TURNING:
                    game.obey(Command.SHOWN)
                if print_clock and number % CLOCK_BLOCKS == 0:
                    print_json({"event": "clock", "at": round(played * BLOCK / RATE, 2)})
                if game.scene.phase == Phase.OVER:
                    break
            else:
                return
        finally:
            game.stop()
