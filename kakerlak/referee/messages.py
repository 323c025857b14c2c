"""What goes into the referee besides sound, and what comes out."""

from dataclasses import dataclass
from enum import StrEnum

from kakerlak.game.cards import Call
from kakerlak.game.game import Game
from kakerlak.game.players import Help
from kakerlak.hearing.heard import Heard
from kakerlak.referee.judge import Verdict


class Command(StrEnum):
    SHOWN = "shown"  # from the display: the card can be seen now
    GO_ON = "go-on"
    OVERRULE = "overrule"
    OVERRULE_EARLIER = "overrule-earlier"
    SOMEONE_ELSE = "someone-else"
    UNDO = "undo"
    PAUSE = "pause"
    FINISH = "finish"
    REPEAT = "repeat"
    WAS_RIGHT = "was-right"
    WAS_FAULT = "was-fault"


class Pause(StrEnum):
    KEY = "key"
    SILENCE = "silence"
    MUTED = "muted"
    LOST = "lost"
    INTERRUPTED = "interrupted"

    @property
    def microphone(self) -> bool:
        return self in (Pause.MUTED, Pause.LOST, Pause.INTERRUPTED)


@dataclass(frozen=True)
class SetHelp:
    seat: int
    help: Help


@dataclass(frozen=True)
class Leave:
    seat: int


Order = Command | Pause | SetHelp | Leave  # a Pause is the microphone's news


class Phase(StrEnum):
    CUE = "cue"  # the next card turns by itself in a moment
    TURNING = "turning"
    LISTENING = "listening"
    WAITING = "waiting"  # for a key, after a fault
    DECIDING = "deciding"  # for the table's key, after two unsures
    PAUSED = "paused"
    OVER = "over"


@dataclass(frozen=True)
class Cued:
    game: Game


@dataclass(frozen=True)
class CardTurned:
    game: Game


@dataclass(frozen=True)
class ComputerCalled:
    call: Call


@dataclass(frozen=True)
class Judged:
    """Shown at once; another may follow for the same turn. `game` is as it was before the card landed."""

    game: Game
    verdict: Verdict
    by_table: bool = False
    sounds: tuple[Heard, ...] = ()


@dataclass(frozen=True)
class Settled:
    """The verdict stands, and the referee may speak."""

    judged: Judged
    table_decides: bool = False


@dataclass(frozen=True)
class TakenBack:
    game: Game
    turns: int


@dataclass(frozen=True)
class OftenAsked:
    name: str


@dataclass(frozen=True)
class Paused:
    reason: Pause


@dataclass(frozen=True)
class Repeated:
    pass


@dataclass(frozen=True)
class Won:
    game: Game


News = Cued | CardTurned | ComputerCalled | Judged | Settled | TakenBack | OftenAsked | Paused | Repeated | Won


@dataclass(frozen=True)
class Scene:
    """All that a display needs, as one value that another thread can hold."""

    game: Game
    phase: Phase
    judged: Judged | None  # the latest verdict, until the next card turns
    seconds_left: float | None
    pause: Pause | None
    showings: int  # of cards so far, the same card's too

    @property
    def on_table(self) -> Game:
        """The game to draw: while a fault is being explained, the cards that caused it still lie there."""
        return self.judged.game if self.judged and self.phase == Phase.WAITING else self.game

    @property
    def card_up(self) -> bool:
        return self.phase not in (Phase.CUE, Phase.PAUSED, Phase.OVER)
