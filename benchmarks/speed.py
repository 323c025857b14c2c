"""Games through `listen --input`, beside the usual loop around Vosk on the same sound and the same model.

Lag and next card are in the sound's own time, so they leave out the time to compute.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import programs, stock_vosk
from benchmarks.programs import Program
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
from simulation import sounds
from simulation.recordings import VOICE_DBFS, Recordings, parser

# `listen --input` prints a `clock` event after each tenth of a second.
CLOCK_SAMPLES = RATE // 10
# The room is quiet: its noise is 30 dB below the voice.
BACKGROUND_DBFS = VOICE_DBFS - 30
# The noise is a loop of this length, which is several turns.
BACKGROUND_SECONDS = 20


def _raw(sound: Sound) -> bytes:
    return (sound.clip(-1, 1) * np.iinfo(np.int16).max).astype("<i2").tobytes()


class PipedGame:
    """Writes a quiet room's sound to a running game, with the player's answer to each card, and keeps that sound."""

    def __init__(self, game: Program, player: Player) -> None:
        self.said: list[Utterance] = []
        self.blocks: list[Sound] = []
        self._game, self._player = game, player
        self._background = sounds.noise(BACKGROUND_SECONDS, BACKGROUND_DBFS).reshape(-1, CLOCK_SAMPLES)
        self._coming = np.zeros(0, np.float32)
        self._question: programs.Event | None = None

    @property
    def seconds(self) -> float:
        return len(self.blocks) * CLOCK_SAMPLES / RATE

    def advance(self) -> None:
        """Write a tenth of a second, and read what the game has to say to it."""
        voice, self._coming = self._coming[:CLOCK_SAMPLES], self._coming[CLOCK_SAMPLES:]
        background = self._background[len(self.blocks) % len(self._background)]
        self.blocks.append(background + np.pad(voice, (0, CLOCK_SAMPLES - len(voice))))
        self._game.write(_raw(self.blocks[-1]))
        while True:
            event = self._game.next("clock", "card", "paused")
            if event["event"] == "clock":
                return
            if calls_for_an_answer(event):
                self._question = event

    def wait_for_a_card(self) -> programs.Event:
        give_up_at = self.seconds + programs.PATIENCE_SECONDS
        while self._question is None or len(self._coming) > 0:
            if self.seconds > give_up_at:
                sys.exit(f"The game has turned no card in {programs.PATIENCE_SECONDS} s of sound.")
            self.advance()
        return self._question

    def play_turn(self) -> None:
        word, sound = self._player.answer(self.wait_for_a_card())
        self._question, wait = None, round(self._player.thinking_seconds() * RATE)
        self._coming = np.pad(sound, (wait, 0))
        self.said.append(Utterance(word, self.seconds + wait / RATE, self.seconds + len(self._coming) / RATE))
        self.wait_for_a_card()

    def with_a_quiet_end(self) -> Sound:
        """Give all the sound, and time for the baseline to answer the last word."""
        return np.concatenate([*self.blocks, self._background.ravel()[: round(LONGEST_LAG_SECONDS * RATE)]])


def _measure_game(player: Player, seed: int, turns: int, scratch: Path, figures: Figures) -> PipedGame:
    with programs.kakerlak(player.vocabulary, seed, ["--input", "-"], {"KAKERLAK_HOME": str(scratch / "home")}) as game:
        played = PipedGame(game, player)
        figures.starts.append(played.wait_for_a_card()["arrived"] - game.started)
        cpu_before, seconds_before = game.cpu_seconds(), played.seconds
        for _ in range(turns):
            played.play_turn()
        figures.cpu_seconds += game.cpu_seconds() - cpu_before
        figures.sound_seconds += played.seconds - seconds_before
        figures.megabytes = max(figures.megabytes, game.megabytes())
        figures.add_game(played.said, game.events, clock="at")
    return played


def _measure_baseline(player: Player, played: PipedGame, scratch: Path, figures: Figures) -> None:
    sound, size = played.with_a_quiet_end(), stock_vosk.BLOCK_SAMPLES
    blocks = sound[: len(sound) // size * size].reshape(-1, size)
    with programs.stock_vosk(player.vocabulary, scratch, ["--pipe"], {}) as baseline:
        figures.starts.append(baseline.next("ready")["arrived"] - baseline.started)
        cpu_before = baseline.cpu_seconds()
        for block in blocks:
            baseline.write(_raw(block))
            baseline.next("clock")
        figures.cpu_seconds += baseline.cpu_seconds() - cpu_before
        figures.sound_seconds += blocks.size / RATE
        figures.megabytes = max(figures.megabytes, baseline.megabytes())
        figures.add_baseline(played.said, baseline.events, clock="at")


def measure(data: Recordings, games: int, turns: int) -> tuple[Figures, Figures]:
    """Give kakerlak's figures and the baseline's. Each game has its own four words."""
    ours, baseline = Figures(), Figures()
    for seed in range(games):
        player = Player(data, seed)
        with tempfile.TemporaryDirectory() as scratch:
            played = _measure_game(player, seed, turns, Path(scratch), ours)
            _measure_baseline(player, played, Path(scratch), baseline)
    return ours, baseline


def main() -> None:
    command_line = parser(__doc__)
    command_line.add_argument("--games", type=int, default=8)
    command_line.add_argument("--turns", type=turn_count, default=15, help="in each game")
    arguments = command_line.parse_args()
    if arguments.games < 1:
        command_line.error("--games must be at least 1")
    print_table("from a pipe", *measure(arguments.data, arguments.games, arguments.turns))


if __name__ == "__main__":
    main()
