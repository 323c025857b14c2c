"""The learning curve: how often an undisturbed call gets the right verdict, by how long the family has played.

Each game's sound is decoded once, and then judged three times: without learning, with it, and with a tenth of the
learnt labels wrong. Only recordings that the game has not heard before are counted.
"""

import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks import folds
from benchmarks.games import FAMILIES, model_without
from benchmarks.recordings import parser
from benchmarks.table import NAMES, Mistake, Table
from kakerlak import paths
from kakerlak.app.hearing import Hearing
from kakerlak.game.cards import DECK, Call
from kakerlak.game.game import Game, Right
from kakerlak.game.players import MOST_PLAYERS, Player
from kakerlak.game.rules import Ruling, Variant
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.memory import latest
from kakerlak.hearing.takes import MOST_LEARNT, Known
from kakerlak.learning.learner import lesson_of
from kakerlak.referee.judge import Judge, Verdict
from kakerlak.referee.messages import Judged

# An evening of about two games, after which few recordings are new.
TURNS = 120
# The curve has a point for each stretch of turns that ends here.
STRETCH_ENDS = (15, 40, 75, TURNS)
# This share of calls are wrong, which is more than in a game so that there are enough to count.
WRONG_CALLS = 0.25
# The next card comes this long after a call.
CARD_SECONDS = 1.0
# The share of learnt labels that are wrong, or None for no learning.
CONDITIONS = {"learning off": None, "learning on": 0.0, "a tenth of the labels wrong": 0.1}


@dataclass(frozen=True)
class Turn:
    """One turn's decoded sounds, and the truth about it."""

    game: Game
    shown_at: float
    sounds: Sequence[Evidence]
    right: bool
    new: bool  # The game has not heard this recording before.


def decoded_turns(table: Table, hearing: Hearing, seed: int) -> Iterator[Turn]:
    """The game goes on as if every call were right, so that all three judgings see the same cards."""
    game, pipeline = Game.deal(tuple(map(Player, NAMES)), Variant(), seed, len(DECK) // len(NAMES)), hearing.pipeline()
    for _ in range(TURNS):
        mistake = (
            table.rng.choice((Mistake.WRONG_WORD, Mistake.WRONG_NOISE)) if table.rng.random() < WRONG_CALLS else None
        )
        before, shown_at, sounds = {each.recording for each in table.made}, table.now, []
        made = table.play(game.player.name, game.expected.calls, mistake)
        assert made
        while table.now < made.end + CARD_SECONDS:
            sounds += [heard.evidence for heard in pipeline.feed(table.block()) if heard.final and heard.evidence]
        yield Turn(game, shown_at, sounds, mistake is None, made.recording not in before)
        game = game.then(Right(game.expected.calls[0] if mistake else Call(made.kind)))


def judged(turns: Sequence[Turn], classifier: Classifier, wrong_labels: float | None, seed: int) -> Iterator[bool]:
    """Whether each turn gets the right verdict before the time is up. The table rules on a right call that does not."""
    rng, known = random.Random(seed), list[Known]()
    for turn in turns:
        classifier.player, judge = turn.game.player.id, Judge(turn.game, turn.shown_at)
        for evidence in turn.sounds:
            judge.hear(classifier.weigh(evidence, known))
        verdict = judge.verdict(turn.shown_at)
        correct = verdict is not None and verdict.ruling == (Ruling.RIGHT if turn.right else Ruling.FAULT)
        yield correct
        lesson = lesson_of(Judged(turn.game, Verdict(Ruling.RIGHT), by_table=not correct, sounds=judge.sounds))
        if turn.right and lesson and wrong_labels is not None:
            wrong_call = rng.choice([call for call in Call if call != lesson.known.call])
            known = latest(
                [*known, replace(lesson.known, call=wrong_call) if rng.random() < wrong_labels else lesson.known]
            )


def print_cost(turns: Sequence[Turn], classifier: Classifier) -> None:
    """Prints how much longer a sound takes to weigh when six players are fully learnt."""
    sounds = [evidence for turn in turns for evidence in turn.sounds]
    places = [(str(seat), call) for seat in range(MOST_PLAYERS) for call in Call for _ in range(MOST_LEARNT)]
    full = [Known(name, call, sounds[number % len(sounds)].take) for number, (name, call) in enumerate(places)]
    classifier.player, medians = "0", []
    for known in ([], full):
        times = []
        for evidence in sounds:
            start = time.process_time()
            classifier.weigh(evidence, known)
            times.append(time.process_time() - start)
        medians.append(1000 * float(np.median(times)))
    none, six = medians
    print(f"Weighing a sound takes {none:.1f} ms with nothing learnt, and {six:.1f} ms with six players learnt.")
    print(f"That is {six / none:.1f} times as long.")


def plot(curves: dict[str, list[float]], path: Path) -> None:
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    labels = [f"{first + 1} to {last}" for first, last in zip((0, *STRETCH_ENDS), STRETCH_ENDS, strict=False)]
    for name, curve in curves.items():
        axes.plot(labels, curve, marker="o", label=name)
    axes.set(xlabel="Turns of the evening", ylabel="Right verdict on a new take, %", ylim=(None, 100))
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    command_line = parser(__doc__)
    command_line.add_argument("--games", type=int, default=10)
    command_line.add_argument("--folds", type=Path, help="the work folder of `training.weigh`, to cross-validate")
    command_line.add_argument("--plot", type=Path, help="draw the curves in this PNG file")
    arguments = command_line.parse_args()
    results: dict[tuple[str, int], list[bool]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(1000, 1000 + arguments.games):
            data, model, fold = arguments.data, paths.built_in_model(), folds.fold_for(True, seed)
            if arguments.folds:
                data, model = folds.left_out(data, fold), model_without(fold, model, arguments.folds, Path(scratch))
            table = Table(data, FAMILIES["regulars"], seed)
            hearing = Hearing(table.vocabulary, model)
            turns = list(decoded_turns(table, hearing, seed))
            for name, wrong_labels in CONDITIONS.items():
                for number, correct in enumerate(judged(turns, hearing.classifier(), wrong_labels, seed)):
                    if turns[number].new:
                        results[name, next(end for end in STRETCH_ENDS if number < end)].append(correct)
        print_cost(turns, hearing.classifier())
    curves = {name: [100 * float(np.mean(results[name, end])) for end in STRETCH_ENDS] for name in CONDITIONS}
    print(f"{'right verdict %, up to turn':30}" + "".join(f"{end:8}" for end in STRETCH_ENDS))
    print(f"{'new takes':30}" + "".join(f"{len(results['learning on', end]):8}" for end in STRETCH_ENDS))
    for name, curve in curves.items():
        print(f"{name:30}" + "".join(f"{share:8.1f}" for share in curve))
    if arguments.plot:
        plot(curves, arguments.plot)


if __name__ == "__main__":
    main()
