"""Play whole games, in which the table answers the referee and the referee learns from its own verdicts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks import outcomes
from benchmarks.outcomes import Outcome
from kakerlak import paths
from kakerlak.app.assembly import assemble
from kakerlak.audio.sound import BLOCK
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import Call
from kakerlak.game.rules import Ruling
from kakerlak.recordings.recording import Start
from kakerlak.referee.messages import CardTurned, Command, Disputed, Judged, News, Paused, Phase
from kakerlak.storage.games import SavedGame
from simulation.families import FAMILIES, table_of
from simulation.game_sets import held_out
from simulation.microphones import Defect
from simulation.recordings import parser
from simulation.rooms import Acoustics
from simulation.table import NAMES, Table, deal
from simulation.turns import Turn

# A player who has had no verdict for this long calls again, and a game that is stuck is stopped after that long.
REPEAT_SECONDS, LONGEST_SECONDS = 1.0, 900


@dataclass
class Try:
    """One showing of a card, and what came of it."""

    turn: Turn
    is_first: bool
    repeated: bool = False
    ruling: Ruling | None = None
    ruled_at: float = 0


class Players:
    """Answer the referee's news. Only a first try at a card may be a fault."""

    def __init__(self, table: Table) -> None:
        self.tries, self._table = list[Try](), table

    def follow(self, news: News, at: float) -> None:
        match news:
            case CardTurned(game):
                is_first = not self.tries or self.tries[-1].ruling in (Ruling.RIGHT, Ruling.FAULT)
                self.tries.append(Try(self._table.play(game, may_err=is_first), is_first))
            case Judged(verdict=verdict) if verdict.ruling != self.tries[-1].ruling and not news.by_default:
                self.tries[-1].ruling, self.tries[-1].ruled_at = verdict.ruling, at
            case Paused() | Disputed():
                self._table.say(NAMES[0], Call.SVAMP, at + REPEAT_SECONDS)

    def repeat_if_unheard(self) -> None:
        now, last = self._table.room.now, self.tries[-1]
        if not (last.ruling or last.repeated or last.turn.mistake) and now > last.turn.ends + REPEAT_SECONDS:
            last.repeated = True
            self._table.say(last.turn.game.player.name, last.turn.last.call, now)


def play(table: Table, model: Path, seed: int, cards: int) -> Iterator[Try]:
    """Every first try at a card, also one that a pause or a dispute cut short."""
    vocabulary, players = table.cast.vocabulary, Players(table)
    start = Start(SavedGame(deal(seed), vocabulary.language.code), True, None, ())
    game = assemble(start, Hearing(vocabulary, model), [players.follow])
    while len(players.tries) <= cards and game.scene.phase != Phase.OVER and table.room.now < LONGEST_SECONDS:
        game.feed(table.room.read(BLOCK), referee_speaks=False)
        if game.scene.phase == Phase.TURNING:
            game.obey(Command.SHOWN)
        if players.tries:
            players.repeat_if_unheard()
    return (each for each in players.tries[:cards] if each.is_first)


if __name__ == "__main__":
    names = [name for name, family in FAMILIES.items() if family.setting and family.words != "synthetic"]
    command_line = parser(__doc__)
    command_line.add_argument("--families", nargs="+", choices=names, default=outcomes.MAIN_FAMILIES)
    command_line.add_argument("--games", type=int, default=10, help="for each family")
    command_line.add_argument("--cards", type=int, default=60, help="a game is stopped after so many")
    command_line.add_argument("--faults", type=float, default=0.125, help="their share")
    command_line.add_argument("--defect", type=Defect, choices=list(Defect), help="of the microphone")
    command_line.add_argument("--model", type=Path, default=paths.built_in_model())
    arguments, found = command_line.parse_args(), []
    for name in arguments.families:
        family = FAMILIES[name]
        acoustics = Acoustics(defect=arguments.defect) if arguments.defect else family.setting.acoustics
        family = replace(family, setting=replace(family.setting, faults=arguments.faults, acoustics=acoustics))
        for seed in range(arguments.games):
            table = table_of(family, arguments.data.half(family.half(seed)), [], seed)
            tries = enumerate(play(table, held_out(arguments.model, family.half(seed)), seed, arguments.cards))
            found += [Outcome.of(name, str(seed), at, each.turn, each.ruling, each.ruled_at) for at, each in tries]
    print(outcomes.table(found))
