"""What the two benchmarks of speed share: a player who is always right, and the figures that her calls give."""

import argparse
import math
import random
from dataclasses import dataclass, field

import numpy as np

from benchmarks.programs import Event
from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Call
from simulation.recordings import Recordings

# The player waits this long after a card. With less, the baseline would hear no pause, and so never answer.
THINKING_SECONDS = (1.5, 2.0)
# The baseline has missed a word if it has not answered this long after the word's end.
LONGEST_LAG_SECONDS = 3.0
# A game of the full deck lasts at least 127 turns, and the benchmarks stop before the win.
MOST_TURNS = 120


@dataclass(frozen=True)
class Utterance:
    """One call that the player made, and when."""

    word: str | None  # None for a slurp or a hum
    start: float
    end: float


class Player:
    """Makes the right call for each card, with real recordings. Her vegetables are four random house words."""

    def __init__(self, data: Recordings, seed: int) -> None:
        self._data, self._rng = data, random.Random(seed)
        self.vocabulary, self._words = data.house_words(self._rng)

    def thinking_seconds(self) -> float:
        return self._rng.uniform(*THINKING_SECONDS)

    def answer(self, event: Event) -> tuple[str | None, Sound]:
        """Give the word, if it is one, and the sound. A pause for silence has no card, and any call ends it."""
        call = Call(self._rng.choice(event["expected"])) if event["event"] == "card" else Call.SVAMP
        if call in self._words:
            return self._words[call].text, self._words[call].cut()
        return None, self._rng.choice(self._data.of(call)).cut()


def calls_for_an_answer(event: Event) -> bool:
    return event["event"] == "card" or (event["event"] == "paused" and event["reason"] == "silence")


@dataclass
class Figures:
    """What was measured of one program. Times are in seconds, and a list of delays has one for each word."""

    words: int = 0
    lags: list[float] = field(default_factory=list)
    next_cards: list[float] = field(default_factory=list)
    starts: list[float] = field(default_factory=list)
    cpu_seconds: float = 0
    sound_seconds: float = 0
    megabytes: float = 0

    def add_game(self, said: list[Utterance], events: list[Event], clock: str) -> None:
        """Time each word whose first verdict was `right`. `clock` names the events' field that has their time."""
        next_starts = [*(each.start for each in said[1:]), math.inf]
        for utterance, next_start in zip(said, next_starts, strict=True):
            if utterance.word is None:
                continue
            self.words += 1
            turn = [event for event in events if utterance.start < event[clock] <= next_start]
            verdicts = [event for event in turn if event["event"] == "verdict"]
            cards = [event for event in turn if event["event"] == "card"]
            if verdicts and verdicts[0]["verdict"] == "right":
                self.lags.append(verdicts[0][clock] - utterance.end)
                self.next_cards += [card[clock] - utterance.end for card in cards[:1]]

    def add_baseline(self, said: list[Utterance], events: list[Event], clock: str) -> None:
        """The baseline has no cards. Its answer is the soonest that a game built on it could turn the next one."""
        heard = [event for event in events if event["event"] == "heard"]
        for utterance in said:
            if utterance.word is None:
                continue
            self.words += 1
            delays = [event[clock] - utterance.end for event in heard if utterance.word in event["text"].split()]
            lags = [delay for delay in delays if 0 < delay < LONGEST_LAG_SECONDS]
            self.lags += lags[:1]
            self.next_cards += lags[:1]

    def rows(self) -> dict[str, float]:
        return {
            f"words right at once, of {self.words}": len(self.lags),
            "lag, median, ms": 1000 * _percentile(self.lags, 50),
            "lag, 95th percentile, ms": 1000 * _percentile(self.lags, 95),
            "next card, median, ms": 1000 * _percentile(self.next_cards, 50),
            "start, median, ms": 1000 * _percentile(self.starts, 50),
            "CPU, % of one core": 100 * self.cpu_seconds / self.sound_seconds,
            "memory, MB": self.megabytes,
        }


def _percentile(values: list[float], percent: int) -> float:
    return float(np.percentile(values, percent)) if values else math.nan


def print_table(title: str, ours: Figures, baseline: Figures) -> None:
    print(f"{title:30}{'kakerlak':>10}{'baseline':>10}{'ratio':>8}")
    for (name, own), other in zip(ours.rows().items(), baseline.rows().values(), strict=True):
        print(f"{name:30}{own:10.1f}{other:10.1f}{own / other if other else math.nan:8.2f}", flush=True)


def turn_count(text: str) -> int:
    """Read the argument of --turns."""
    if not text.isdecimal() or not 1 <= int(text) <= MOST_TURNS:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_TURNS}")
    return int(text)
