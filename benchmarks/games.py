"""Play whole games from real recordings, and count the four outcomes that a family feels.

at once   the right verdict at the first try, within 0.6 s of the call's end
late      the right verdict, but later, or only after the player called again
asked     the referee was unsure, and the card came again
unjust    a right call was punished, or a fault was let off
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks import folds
from benchmarks.microphones import Defect
from benchmarks.recordings import Recordings, parser
from benchmarks.table import NAMES, NOISES, Company, Made, Mistake, Setting, Table, Voices
from kakerlak import paths
from kakerlak.app.assembly import assemble
from kakerlak.app.live_game import LiveGame
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning.learner import Learner
from kakerlak.game.cards import Call
from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.rules import Ruling, Variant
from kakerlak.recordings.recording import Start
from kakerlak.referee.messages import CardTurned, Command, Disputed, Judged, News, Pause, Paused, Phase
from kakerlak.storage.games import SavedGame
from training.hearing.manners import Manner

FAMILIES = {
    "families": Setting(Voices.FAMILY),
    "children": Setting(Voices.FAMILY, children=2),
    "strangers": Setting(),
    "television": Setting(television_db=-18),
    "regulars": Setting(Voices.REGULARS),
}
OUTCOMES = ("at once", "late", "asked", "unjust")
# This share of first tries are faults, of these kinds.
FAULTS = 0.125
MISTAKES = {
    Mistake.WRONG_WORD: 4,
    Mistake.WRONG_NOISE: 2,
    Mistake.FILLER: 1,
    Mistake.STAMMER: 1,
    Mistake.SILENCE: 1,
    Mistake.CORRECTED: 1,
    Mistake.FILLER_FIRST: 2,
    Mistake.COUGH: 1,
}
# A verdict that comes later than this after a call feels like waiting.
AT_ONCE_SECONDS = 0.6
# A player who has had no verdict for this long calls again.
REPEAT_SECONDS = 1.0
# A game is stopped after this many cards, before its recordings have come round often, or if it is stuck.
CARDS = 60
# Little has been learnt before this many cards.
FIRST_CARDS = 15
LONGEST_SECONDS = 900


@dataclass
class Try:
    """One showing of a card, and what came of it."""

    player: str
    last: Made | None  # the player's last sound
    ends: float
    mistake: Mistake | None
    company: Company
    first: bool
    repeated: bool = False
    ruling: Ruling | None = None
    ruled_at: float = 0

    @property
    def outcome(self) -> str:
        if self.ruling == Ruling.UNSURE:
            return "asked"
        if (self.ruling == Ruling.RIGHT) != (self.mistake is None):
            return "unjust"
        return "late" if self.repeated or self.ruled_at > self.ends + AT_ONCE_SECONDS else "at once"

    @property
    def rows(self) -> list[str]:
        if self.mistake or not self.last:
            return ["all", "faults", f"fault: {self.mistake}"]
        if self.last.manner != Manner.PLAIN:
            return ["all", f"right, {self.last.manner}"]
        kind = self.last.kind if self.last.kind in NOISES else "word"
        return ["all", f"right {kind}, alone" if self.company == Company.ALONE else f"right, {self.company}"]


class Family:
    """Answers the referee's news as three players would."""

    def __init__(self, table: Table) -> None:
        self.tries: list[Try] = []
        self._table = table

    def follow(self, news: News, at: float) -> None:
        match news:
            case CardTurned(game):
                self._answer(game)
            case Judged(verdict=verdict) if (
                self.tries and verdict.ruling != self.tries[-1].ruling and not news.by_default
            ):
                self.tries[-1].ruling, self.tries[-1].ruled_at = verdict.ruling, at
            case Paused() | Disputed():
                if self.tries and not self.tries[-1].ruling and isinstance(news, Paused) and news.reason == Pause.VOICE:
                    self.tries[-1].ruling = Ruling.UNSURE
                self._table.say(NAMES[0], Call.SVAMP, at + REPEAT_SECONDS)

    def repeat_if_unheard(self) -> None:
        now, latest = self._table.now, self.tries[-1]
        unheard = not (latest.ruling or latest.repeated or latest.mistake)
        if latest.last and unheard and now > latest.ends + REPEAT_SECONDS:
            latest.repeated = True
            self._table.say(latest.player, latest.last.kind, now)

    def _answer(self, game: Game) -> None:
        table, name, right = self._table, game.player.name, game.expected.calls
        first = not self.tries or self.tries[-1].ruling != Ruling.UNSURE
        mistake = None
        if first and table.rng.random() < FAULTS:
            mistake = table.rng.choices(list(MISTAKES), list(MISTAKES.values()))[0]
        last = table.play(name, right, mistake)
        ends = last.end if last and last.player else table.now + (game.seconds or 0)
        self.tries.append(Try(name, last, ends, mistake, table.keep_company(name, right, ends), first))


def _step(game: LiveGame, table: Table) -> None:
    game.feed(table.block(), referee_speaks=False)
    if game.scene.phase == Phase.TURNING:
        game.obey(Command.SHOWN)


def _go_to_school(table: Table, start: Start, hearing: Hearing, learner: Learner) -> None:
    """Each pupil makes the call that she is asked for, and the others are quiet."""

    def answer(news: News, _at: float) -> None:
        if isinstance(news, CardTurned) and (progress := school.scene.school):
            table.play(progress.pupil.name, [progress.call], None)

    school = assemble(start, hearing, [answer], pupils=start.saved.game.players, learner=learner)
    while school.scene.phase != Phase.OVER and table.now < LONGEST_SECONDS / 2:
        _step(school, table)


def play(table: Table, model: Path, seed: int, cards: int, schooled: bool) -> Iterator[Try]:
    """The first try at each card, and any later one that was unjust."""
    hearing, family, learner = Hearing(table.vocabulary, model), Family(table), Learner()
    saved = SavedGame(Game.deal(tuple(map(Player, NAMES)), Variant(), seed), table.vocabulary.language.code)
    start = Start(saved, True, None, ())
    learner.begin(saved.game.players, hearing.words)
    if schooled:
        _go_to_school(table, start, hearing, learner)
    began = table.now
    game = assemble(start, hearing, [lambda news, at: family.follow(news, began + at)], learner=learner)
    while len(family.tries) <= cards and game.scene.phase != Phase.OVER and table.now < LONGEST_SECONDS:
        _step(game, table)
        if family.tries:
            family.repeat_if_unheard()
    return (each for each in family.tries[:cards] if each.ruling and (each.first or each.outcome == "unjust"))


def count(data: Recordings, setting: Setting, options: argparse.Namespace) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for seed in range(options.seed, options.seed + options.games):
        half = folds.HALF_OF_VOICES.get(setting.voices, seed % len(folds.HALVES))
        table = Table(folds.half(data, half) if options.folds else data, setting, seed)
        model = folds.folder_of(options.folds, half) if options.folds else options.model
        for number, each in enumerate(play(table, model, seed, options.cards, options.school)):
            for row in (*each.rows, f"first {FIRST_CARDS} cards" if number < FIRST_CARDS else "later cards"):
                counts[row][each.outcome] += 1
    return counts


def main() -> None:
    command_line = parser(__doc__)
    command_line.add_argument("--families", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    command_line.add_argument("--games", type=int, default=10, help="for each family")
    command_line.add_argument(
        "--seed", type=int, default=1000, help="of the first game; the weights' fit uses low ones"
    )
    command_line.add_argument("--cards", type=int, default=CARDS, help="a game is stopped after so many")
    command_line.add_argument("--school", action="store_true", help="each family goes to the cooking school first")
    command_line.add_argument("--defect", type=Defect, choices=list(Defect), default=Defect.NONE)
    command_line.add_argument("--model", type=Path, default=paths.built_in_model())
    command_line.add_argument("--folds", type=Path, help="the work folder of `training.hearing`, to cross-validate")
    arguments = command_line.parse_args()
    print(f"{'':34}{'calls':>6}" + "".join(f"{outcome + ' %':>11}" for outcome in OUTCOMES))
    for family in arguments.families:
        setting = replace(FAMILIES[family], defect=arguments.defect)
        for row, outcomes in sorted(count(arguments.data, setting, arguments).items()):
            shares = "".join(f"{100 * outcomes[outcome] / outcomes.total():11.1f}" for outcome in OUTCOMES)
            print(f"{family:11}{row:23}{outcomes.total():6}{shares}", flush=True)


if __name__ == "__main__":
    main()
