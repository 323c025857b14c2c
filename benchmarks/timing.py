"""What the two benchmarks of speed share: a player who is always right, and the figures that her calls give."""

import math
import random
import sys
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from benchmarks.programs import PATIENCE_SECONDS, Event, Program
from kakerlak.audio.sound import RATE, Sound
from kakerlak.game.cards import Call
from simulation.recordings import Recordings

# The baseline has missed a word if it has not answered this long after the word's end.
LONGEST_LAG_SECONDS = 3.0
# A game of the full deck lasts at least 127 turns, and the benchmarks stop before the win.
TURNS = range(1, 121)


class Utterance(NamedTuple):
    word: str | None  # None for a slurp or a hum
    start: float
    end: float


class Microphone(Protocol):
    """The way into both programs. `clock` names the field of their events that has its time."""

    clock: str
    now: float

    def wait(self, seconds: float) -> None: ...

    def say(self, sound: Sound) -> None: ...

    def end_of(self, sound: Sound, said_at: float) -> float: ...


@dataclass
class Figures:
    """What was measured of one program. Times are in seconds, and a list of delays has one for each word."""

    words: int = 0
    lags: list[float] = field(default_factory=list)
    next_cards: list[float] = field(default_factory=list)
    uses: list[tuple[float, float, float]] = field(default_factory=list)  # each game's start, share of a core and bytes

    def add_game(self, said: list[Utterance], events: list[Event], clock: str) -> None:
        """Time each word whose first verdict was `right`."""
        for utterance, next_start in zip(said, [*(each.start for each in said[1:]), math.inf], strict=True):
            turn = [event for event in events if utterance.start < event[clock] <= next_start]
            verdicts, cards = ([event for event in turn if event["event"] == kind] for kind in ("verdict", "card"))
            self.words += bool(utterance.word)
            if utterance.word and verdicts and verdicts[0]["verdict"] == "right":
                self.lags.append(verdicts[0][clock] - utterance.end)
                self.next_cards += [card[clock] - utterance.end for card in cards[:1]]

    def add_baseline(self, said: list[Utterance], events: list[Event], clock: str) -> None:
        """The baseline has no cards. Its answer is the soonest that a game built on it could turn the next one."""
        for word, _, end in said:
            delays = [event[clock] - end for event in events if word in event.get("text", "").split()]
            self.words += bool(word)
            self.lags += [delay for delay in delays if 0 < delay < LONGEST_LAG_SECONDS][:1]
        self.next_cards = self.lags

    def rows(self) -> dict[str, float]:
        start, cpu, memory = np.median(self.uses, axis=0)
        return {
            f"words right at once, of {self.words}": len(self.lags),
            "lag, median, ms": 1000 * np.median(self.lags),
            "lag, 95th percentile, ms": 1000 * np.percentile(self.lags or math.nan, 95),
            "next card, median, ms": 1000 * np.median(self.next_cards),
            "start, ms": 1000 * start,
            "CPU, % of one core": 100 * cpu,
            "memory, MB": memory / 1e6,
        }


class Player:
    """Makes the right call for each card, with real recordings. Her vegetables are four random house words."""

    def __init__(self, data: Recordings, seed: int) -> None:
        self._data, self._rng, self._answered = data, random.Random(seed), 0
        self.vocabulary, self._words = data.house_words(self._rng)

    def play(self, programs: list[Program], figures: list[Figures], microphone: Microphone, turns: int) -> None:
        """The programs and the figures are the game's, and then the baseline's."""
        (game, baseline), answers = programs, []
        card = self._next_card(game, microphone)
        starts = card["arrived"] - game.started, baseline.events[0]["arrived"] - baseline.started
        began, cpu_before = microphone.now, [program.cpu_seconds() for program in programs]
        for _ in range(turns):
            call = Call(self._rng.choice(card.get("expected", [Call.SVAMP])))  # Any call ends a pause for silence.
            recording = self._words.get(call) or self._rng.choice(self._data.of(call))
            microphone.wait(self._rng.uniform(1.5, 2))  # With less, the baseline would hear no pause, and not answer.
            answers.append((recording.text if call in self._words else None, sound := recording.cut(), microphone.now))
            microphone.say(sound)
            card = self._next_card(game, microphone)
        for program, own, start, before in zip(programs, figures, starts, cpu_before, strict=True):
            cpu_share = (program.cpu_seconds() - before) / (microphone.now - began)
            own.uses.append((start, cpu_share, program.memory_info().rss))
        microphone.wait(LONGEST_LAG_SECONDS)
        ends = [(word, len(sound) / RATE, microphone.end_of(sound, at)) for word, sound, at in answers]
        said = [Utterance(word, end - seconds, end) for word, seconds, end in ends]
        figures[0].add_game(said, game.events, microphone.clock)
        figures[1].add_baseline(said, baseline.events, microphone.clock)

    def _next_card(self, game: Program, microphone: Microphone) -> Event:
        for _ in range(10 * PATIENCE_SECONDS):
            cards = [event for event in game.events if event["event"] == "card" or event.get("reason") == "silence"]
            if len(cards) > self._answered:
                self._answered = len(cards)
                return cards[-1]
            microphone.wait(0.1)
        sys.exit(f"The game has turned no card in {PATIENCE_SECONDS} s. Its last events: {game.events[-3:]}")


def print_table(title: str, ours: Figures, baseline: Figures) -> None:
    print(f"{title:30}{'kakerlak':>10}{'baseline':>10}{'ratio':>8}")
    for (name, own), other in zip(ours.rows().items(), baseline.rows().values(), strict=True):
        print(f"{name:30}{own:10.1f}{other:10.1f}{own / other if other else math.nan:8.2f}", flush=True)
