"""What goes into the referee besides sound, and what comes out: orders in, news and scenes out."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from kakerlak.game.cards import Answer, Call, Name, NoCall
from kakerlak.game.game import Game, Reason
from kakerlak.game.hints import has_made_before
from kakerlak.game.ladder import STARS, Rule
from kakerlak.game.players import Help, Player, PlayerId
from kakerlak.game.recipes import Pot, Recipe
from kakerlak.hearing.heard import Heard
from kakerlak.referee.judge.judge import Verdict


class Command(StrEnum):
    """A command comes from a key, a button or the display. Recorded games store these values."""

    SHOWN = "shown"  # from the display: the card can be seen now
    END_OF_SOUND = "end-of-sound"  # no more sound will come
    HUSH = "hush"  # any other key: it only cuts the speech short
    GO_ON = "go-on"
    DISPUTE = "dispute"
    OVERRULE = "overrule"
    OVERRULE_EARLIER = "overrule-earlier"
    SOMEONE_ELSE = "someone-else"
    UNDO = "undo"
    PAUSE = "pause"
    FINISH = "finish"
    REPEAT = "repeat"
    WAS_RIGHT = "was-right"
    WAS_FAULT = "was-fault"
    BE_GENTLE = "be-gentle"  # with the player who has just stammered


class Pause(StrEnum):
    """This is why the game is paused. As an order, it pauses the game and never ends a pause."""

    KEY = "key"
    VOICE = "voice"
    SILENCE = "silence"
    BACKGROUND = "background"
    MUTED = "muted"
    LOST = "lost"
    INTERRUPTED = "interrupted"

    @property
    def asked_for(self) -> bool:
        return self in (Pause.KEY, Pause.VOICE)

    @property
    def microphone(self) -> bool:
        return self in (Pause.MUTED, Pause.LOST, Pause.INTERRUPTED)


@dataclass(frozen=True)
class SetHelp:
    """This order changes a player's help, in a pause."""

    seat: int
    help: Help


@dataclass(frozen=True)
class Leave:
    """This order takes a player out of the game, in a pause."""

    seat: int


@dataclass(frozen=True)
class Interruption:
    """This order is an answer that was said while the referee spoke. It began and ended so many seconds ago."""

    answer: Answer
    began_ago: float
    ended_ago: float


Order = Command | Pause | SetHelp | Leave | Interruption


class Phase(StrEnum):
    """These are the states of the turn. `states.py` has the ways between them."""

    COUNTDOWN = "countdown"
    CUE = "cue"  # the next card lies face down, and turns by itself in a moment
    TURNING = "turning"  # the display has yet to show the card
    LISTENING = "listening"  # the clock runs
    OPEN = "open"  # a verdict is shown, and another sound may still revise it
    ASKING = "asking"  # the card stays up while the referee asks for the call again
    DECIDING = "deciding"  # after two unsures, the table is asked whether the call was right
    WAITING = "waiting"  # after a fault the referee may be silent, so that the table can object
    EXPLAINING = "explaining"  # then it counts the cards, and at the calm pace says why
    WINNING = "winning"  # the table can object to the winning call
    DISPUTED = "disputed"  # someone objected, and the table is asked whether the call was right
    PAUSED = "paused"
    CONFIRMING = "confirming"  # the table is asked whether it really wants to finish
    OVER = "over"


@dataclass(frozen=True)
class Progress:
    """This is how far a lesson of the cooking school has come."""

    pupils: tuple[Player, ...]
    pupil: Player
    level: Rule | None  # A new table's first lesson has none.
    cards: int  # that it takes
    done: int = 0  # of those
    misses: int = 0
    call: Call = Call.SVAMP  # a right one for the card that is due
    told: bool = False  # She has missed this card, and so is told that call.
    rules: frozenset[Rule] = frozenset()  # those that have been explained
    new_rule: Rule | None = None  # the one that is explained before this card
    new_round: bool = False  # The piles are cleared away before this card.
    over: bool = False  # It has come to its end, and was not skipped.

    @property
    def stars(self) -> int:
        return STARS[self.misses] if self.done == self.cards else 0


@dataclass(frozen=True)
class Counted:
    """The countdown has come to this number."""

    number: int


@dataclass(frozen=True)
class Taught:
    """A lesson's next card is about to turn, or its last page has come."""

    progress: Progress


@dataclass(frozen=True)
class Practised:
    """A pupil has made the call that she was asked for."""

    player: PlayerId
    call: Call
    sound: Heard


@dataclass(frozen=True)
class RecipeBegun:
    """A recipe's first card is about to turn."""

    game: Game
    recipe: Recipe


@dataclass(frozen=True)
class Cued:
    """The next card is about to turn. A brisk cue leaves no time for a word from the referee."""

    game: Game
    brisk: bool = False


@dataclass(frozen=True)
class CardTurned:
    """A call is due for this card. It comes `again` when the card has stayed up since the last time."""

    game: Game
    again: bool = False


@dataclass(frozen=True)
class Reopened:
    """The table is about to rule on this card, which is not the one that was last turned. No call is due."""

    game: Game


@dataclass(frozen=True)
class ComputerCalled:
    """The cockroach has made its call."""

    call: Call


@dataclass(frozen=True)
class Judged:
    """A verdict is given. Another may follow for the same turn. `game` is as it was before the card landed."""

    game: Game
    verdict: Verdict
    by_table: bool = False
    sounds: tuple[Heard, ...] = ()  # of the showing that was judged
    by_default: bool = False  # nobody was there to decide, so the call was accepted in the table's name

    @property
    def turn(self) -> int:
        return self.game.position.turn

    @property
    def ruled(self) -> bool:
        """Whether people at the table gave this verdict."""
        return self.by_table and not self.by_default

    @property
    def brisk(self) -> bool:
        """Whether this is a right call that the next card follows at once, with no time for the referee to be heard."""
        if self.verdict.right is None or self.ruled:
            return False
        after = self.game.then(self.verdict.right)
        return not (after.position.winners or after.calm or after.names_the_player or after.position.on_last_card)

    @property
    def said(self) -> Call | NoCall | None:
        """What the player is taken to have said. Where the table has overruled a mishearing, that is a right call."""
        right = self.verdict.right
        if not (right and self.by_table):
            return self.verdict.heard
        return NoCall.OTHER if right.unheard else right.call

    @property
    def name(self) -> Name | None:
        """Which of the vegetable's names was heard."""
        return next((sound.name for sound in self.sounds if sound.heard == self.said), None)

    @property
    def repeats_a_mistake(self) -> bool:
        """Whether this is a fault of a kind that the player has made before in this game."""
        return self.verdict.reason is not None and has_made_before(self.game, self.verdict.reason)

    @property
    def is_a_stammer(self) -> bool:
        """Whether this is a fault that nobody may laugh at."""
        return self.verdict.reason == Reason.STAMMER

    @property
    def taken(self) -> int:
        """The number of cards that the player takes if this is a fault."""
        return self.game.cards_taken


@dataclass(frozen=True)
class Settled:
    """No sound can revise the verdict now. It replaces any earlier one on this turn or a later turn."""

    judged: Judged
    table_decides: bool = False


@dataclass(frozen=True)
class Explained:
    """This fault stands so far, and the referee may speak."""

    judged: Judged


@dataclass(frozen=True)
class Disputed:
    """Someone has objected to this verdict, and the table is asked for a ruling."""

    judged: Judged


@dataclass(frozen=True)
class Overruled:
    """Someone has objected to this turn's verdict with a key that also turns it around."""

    turn: int


@dataclass(frozen=True)
class TakenBack:
    """Play goes on from `game`. So many verdicts of right or fault no longer count, an open one included."""

    game: Game
    turns: int


@dataclass(frozen=True)
class PlayerLeft:
    """The player in this seat has left. `game` is without her."""

    game: Game
    seat: int


@dataclass(frozen=True)
class OftenAsked:
    """This player has been asked again so often that teaching the referee her voice would pay."""

    name: str


@dataclass(frozen=True)
class NarrowBand:
    """The microphone passes too few high tones for slurps to be heard well."""


@dataclass(frozen=True)
class NoiseSuppressed:
    """The computer suppresses noise, and may have erased a call as such."""


@dataclass(frozen=True)
class Paused:
    """The game is paused, and the card that was up will come again."""

    reason: Pause


@dataclass(frozen=True)
class FinishAsked:
    """Someone wants to finish now, and the table has to confirm it."""


@dataclass(frozen=True)
class Interrupted:
    """Someone has spoken up over the referee, which is to fall silent."""


@dataclass(frozen=True)
class Repeated:
    """Someone wants to hear the referee's last sentence again."""


@dataclass(frozen=True)
class Won:
    """The game is over."""

    game: Game
    asks_for_rematch: bool = False


@dataclass(frozen=True)
class LessonEnded:
    """A level or the first lesson is over."""

    progress: Progress
    asks_for_more: bool = False


@dataclass(frozen=True)
class Cooked:
    """A recipe is over. The table has won if the pot is full."""

    game: Game
    pot: Pot
    asks_for_more: bool = False


News = (
    Counted
    | Taught
    | Practised
    | RecipeBegun
    | Cued
    | CardTurned
    | Reopened
    | ComputerCalled
    | Judged
    | Settled
    | Explained
    | Disputed
    | Overruled
    | TakenBack
    | PlayerLeft
    | OftenAsked
    | NarrowBand
    | NoiseSuppressed
    | Paused
    | FinishAsked
    | Interrupted
    | Repeated
    | Won
    | LessonEnded
    | Cooked
)

# A follower is given each piece of news, with its time on the referee's clock.
Follower = Callable[[News, float], None]


@dataclass(frozen=True)
class Scene:
    """A scene is all that a display needs, as one immutable value that another thread can hold."""

    game: Game
    phase: Phase
    judged: Judged | None  # the latest verdict, until the next card turns or the game is paused
    seconds_left: float | None
    pause: Pause | None
    showings: int  # of cards so far, the same card's too
    last: Judged | None = None  # the verdict that keys act on, which outlasts `judged` until there is a newer one
    countdown: int | None = None
    hint_due: bool = False
    wait_left: float | None = None  # the share that is left of the time to object
    asked_again: bool = False  # the card has stayed up since its last showing
    school: Progress | None = None
    pot: Pot | None = None  # where the table cooks together
    commands: frozenset[Command] = frozenset()  # those that would do something now
    answers: tuple[Answer, ...] = ()  # all that the table has said since the game ended, for the display's questions

    @property
    def fault_up(self) -> bool:
        """Whether a fault stands, and its picture is shown."""
        return self.phase in (Phase.WAITING, Phase.EXPLAINING)

    @property
    def table_is_asked(self) -> bool:
        return self.phase in (Phase.DECIDING, Phase.DISPUTED)

    @property
    def on_table(self) -> Game:
        """The game to draw: while a verdict is explained or disputed, the cards that led to it still lie there."""
        if self.judged and (self.fault_up or self.phase == Phase.DISPUTED):
            return self.judged.game
        return self.game

    @property
    def card_up(self) -> bool:
        face_down = (Phase.COUNTDOWN, Phase.CUE, Phase.WINNING, Phase.PAUSED, Phase.CONFIRMING, Phase.OVER)
        return self.phase not in face_down
