"""Whole games from real clips through the real pipeline, at full speed, with table talk, noise and a heckler.

It is also the soak: it counts the cards after every turn, and reports memory and threads as the games go by.
"""

import collections
import random
from dataclasses import dataclass

import numpy as np
import psutil

from benchmarks.recordings import VOICE_DBFS, Recordings, echoed, parser
from kakerlak.app.hearing import Hearing
from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level
from kakerlak.game.cards import DECK, VEGETABLES, Call
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Ruling, Variant
from kakerlak.referee.judge import Verdict
from kakerlak.referee.messages import Command, Phase, Settled
from kakerlak.referee.referee import Referee
from tests import sounds

CALLS_A_GAME = 125
FAULTS, TALK, NOISE, HECKLES = 0.1, 0.1, 0.1, 0.05  # shares of the turns
REPEAT_SECONDS = 1.0  # a player who gets no verdict says it once more
BACKGROUND_DBFS = VOICE_DBFS - 20


@dataclass
class Attempt:
    call: Call
    sound: Sound
    right: bool
    repeat_at: float
    company: str


class Augmenter:
    """What is about to reach the microphone."""

    def __init__(self, response: Sound, seed: int) -> None:
        self._response, self._coming = response, np.zeros(0, np.float32)
        self._background = collections.deque(sounds.blocks(sounds.noise(10, BACKGROUND_DBFS, seed)))

    def add(self, sound: Sound, seconds: float) -> None:
        later = np.pad(echoed(sound, self._response, -6), (int(seconds * RATE), 0))
        self._coming = np.pad(self._coming, (0, max(0, len(later) - len(self._coming))))
        self._coming[: len(later)] += later

    def block(self) -> Sound:
        now, self._coming = self._coming[:BLOCK], self._coming[BLOCK:]
        self._background.rotate(-1)
        return self._background[0] + np.pad(now, (0, BLOCK - len(now)))


class Family:
    def __init__(self, data: Recordings, seed: int, cards: int) -> None:
        self.data, self.rng = data, random.Random(seed)
        vocabulary, words = data.house_words(self.rng)
        self.calls = {call: [word] for call, word in words.items()} | {c: data.of(c) for c in (Call.SLURP, Call.MMM)}
        self.augmenter = Augmenter(self.rng.choice(data.of("room")).whole, seed)
        game = Game.deal(tuple(map(Player, ("Ida", "Bo", "Åse"))), Variant(), seed, cards)
        self.referee = Referee(game, Hearing(vocabulary).pipeline(), auto=True)

    def attempt(self) -> Attempt:
        rng, game = self.rng, self.referee.game
        wrong = [call for call in VEGETABLES if call not in game.accepted]
        call = rng.choice(wrong if wrong and rng.random() < FAULTS else game.expected.calls)
        sound, wait = rng.choice(self.calls[call]).sound, rng.uniform(0.4, 1.4)
        self.augmenter.add(sound, wait)
        company = rng.choices(
            ("talk", "noise", "heckler", "alone"), (TALK, NOISE, HECKLES, 1 - TALK - NOISE - HECKLES)
        )[0]
        if company in ("talk", "noise"):
            self.augmenter.add(
                at_level(rng.choice(self.data.of(company)).sound[: 2 * RATE], VOICE_DBFS - 8), rng.uniform(0, 1.5)
            )
        elif company == "heckler" and wrong:
            self.augmenter.add(at_level(self.calls[rng.choice(wrong)][0].sound, VOICE_DBFS - 3), rng.uniform(0.2, 1.5))
        repeat_at = self.referee.pipeline.now + wait + len(sound) / RATE + REPEAT_SECONDS
        return Attempt(call, sound, call in game.accepted, repeat_at, company)

    def play(self) -> list[tuple[str, str]]:
        """For each showing of a card: who else was heard, and how it went."""
        referee, results, attempt = self.referee, [], None
        while (scene := referee.scene).phase != Phase.OVER:
            if scene.phase == Phase.TURNING:
                referee.obey(Command.SHOWN)
                attempt = self.attempt()
            elif scene.phase == Phase.PAUSED:
                referee.obey(Command.GO_ON)
            elif (
                attempt
                and scene.phase == Phase.LISTENING
                and not scene.judged
                and referee.pipeline.now > attempt.repeat_at
            ):
                self.augmenter.add(attempt.sound, 0)
                attempt.repeat_at = float("inf")
            for news in referee.feed(self.augmenter.block()):
                if isinstance(news, Settled) and attempt:
                    results.append((attempt.company, _result(attempt, news.judged.verdict, news.judged.by_table)))
                    now = referee.game.position
                    assert sum(map(len, (*now.hands, *now.piles))) + now.aside == len(DECK), "a card is lost"
        return results


def _result(attempt: Attempt, verdict: Verdict, by_table: bool) -> str:
    if verdict.ruling == Ruling.UNSURE or by_table:
        return "asked again"
    if verdict.ruling == Ruling.RIGHT:
        return "fair" if attempt.right else "let off"
    return "wrongful fault" if attempt.right else "fair"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--games", type=int, default=100)
    arguments.add_argument("--cards", type=int, default=4, help="for each of three players")
    given, counts, process = arguments.parse_args(), collections.Counter[tuple[str, str]](), psutil.Process()
    for seed in range(given.games):
        counts.update(Family(given.data, seed, given.cards).play())
        if seed + 1 in (given.games // 10, given.games // 2, given.games):
            print(f"after {seed + 1} games: {process.memory_info().rss / 1e6:.0f} MB, {process.num_threads()} threads")
    results = ("wrongful fault", "let off", "asked again")
    print(f"{'':10} calls" + "".join(f"{result:>16}" for result in results))
    for company in ("alone", "talk", "noise", "heckler"):
        calls = sum(count for (each, _), count in counts.items() if each == company)
        print(f"{company:10}{calls:6}" + "".join(f"{counts[company, result]:16}" for result in results))
    totals = [sum(count for (_, each), count in counts.items() if each == result) for result in results]
    print(
        f"{'a game':10}{CALLS_A_GAME:6}" + "".join(f"{total * CALLS_A_GAME / counts.total():16.1f}" for total in totals)
    )


if __name__ == "__main__":
    main()
