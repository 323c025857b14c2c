"""Eight cards that teach every rule. Everyone gets a turn, and a mistake only means another try."""

from collections.abc import Sequence
from dataclasses import replace

from kakerlak.game.cards import Answer, Call, Card
from kakerlak.game.game import Event, Fault, Game, Right
from kakerlak.game.players import SECONDS, Help, Player
from kakerlak.game.rules import Pace, Variant
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.referee import messages, tempo
from kakerlak.referee.messages import Command, Lesson, Scene
from kakerlak.referee.referee import Referee
from kakerlak.referee.scoresheet import Scoresheet
from kakerlak.referee.states import Action, Trigger
from kakerlak.referee.turns import Turns

# Each lesson's card. That of JUST_SAID is changed to whichever lie was told in the turn before.
CARDS = {
    Lesson.TRUTH: Card.SVAMP,
    Lesson.CLOCK: Card.PORRE,
    Lesson.SAME_AS_PILE: Card.PORRE,
    Lesson.JUST_SAID: Card.CHILI,
    Lesson.SLURP: Card.NAMNAM_GULEROD,
    Lesson.PILES: Card.SVAMP,
    Lesson.HUM: Card.GULEROD,
    Lesson.TAKING: Card.CHILI,
}

# These lie at the bottom of each hand, so that nobody plays her last card.
SPARE_CARDS = (Card.SVAMP, Card.GULEROD)

# Only these lessons have a clock, and a learner who misses it tries again without.
TIMED = (Lesson.CLOCK, Lesson.TAKING)

UNTIMED_HELP = Help(seconds=None, hints=True, gentle=True)

# No verdict of the tutorial costs anything, so none can be changed.
ALLOWED = (Action.START_CLOCK, Action.GO_ON, Action.REPEAT, Action.PAUSE, Action.PAUSE_OR_GO_ON, Action.DEFER)


def lesson_of(game: Game) -> Lesson:
    return list(Lesson)[game.position.turn - 1]


def _hands(seats: int, lie: Call | None = None) -> tuple[tuple[Card, ...], ...]:
    cards = list((CARDS | {Lesson.JUST_SAID: Card(lie)} if lie else CARDS).values())
    return tuple((*cards[seat::seats], *SPARE_CARDS) for seat in range(seats))


class _LessonSheet(Scoresheet):
    """This scoresheet logs only what completes a lesson: a right call, or in the last one a fault made on purpose."""

    def _log(self, event: Event) -> None:
        lesson, self.unsures = lesson_of(self.game), 0
        mistake = Right if lesson == Lesson.TAKING else Fault
        if isinstance(event, mistake):
            if lesson == Lesson.CLOCK:
                self.game = self.game.with_help(self.game.position.seat, UNTIMED_HELP)
            return
        game = self.game.then(event)
        if isinstance(event, Right) and lesson == Lesson.SAME_AS_PILE:
            game = replace(game, hands=_hands(len(game.players), event.call))
        seconds = SECONDS if lesson_of(game) in TIMED else None
        self.game = game.with_help(game.position.seat, replace(UNTIMED_HELP, seconds=seconds))


class _LessonTurns(Turns):
    """These turns say each lesson before its card turns, and end after the last."""

    lesson: Lesson | None = None

    def rule(self, right: bool, by_default: bool = False) -> None:
        """A second unsure passes the lesson, whichever verdict that takes."""
        super().rule(self.lesson != Lesson.TAKING, by_default)

    def cue(self, trigger: Trigger, brisk: bool = False) -> None:
        lesson = lesson_of(self.game)
        if lesson == Lesson.ENDING:
            self.sheet.finish()
            self.fire(Trigger.WON, self.waiting(tempo.WINNING_SECONDS))
        else:
            super().cue(trigger)
        if lesson != self.lesson or trigger == Trigger.RIGHT:  # a right call where a fault was asked for
            self.lesson = lesson
            self.tell(messages.Taught(lesson))


class Tutorial(Referee):
    """The tutorial is a referee with a deal of its own, which seats every person at the table."""

    scoresheet_class = _LessonSheet
    turns_class = _LessonTurns
    _turns: _LessonTurns

    def __init__(self, players: Sequence[Player], pipeline: Pipeline) -> None:
        learners = [replace(player, help=UNTIMED_HELP) for player in players if not player.computer]
        if len(learners) == 1:
            learners *= 2
        super().__init__(Game(tuple(learners), _hands(len(learners)), Variant(pace=Pace.CALM)), pipeline, auto=True)
        self._turns.go_on()  # past the countdown

    @property
    def scene(self) -> Scene:
        scene, lesson = super().scene, self._turns.lesson
        return replace(scene, lesson=lesson, hint_due=scene.card_up and not scene.judged and lesson != Lesson.TAKING)

    def _action(self, key: Command | Answer) -> Action | None:
        action = super()._action(key)
        if action == Action.ASK_TO_FINISH:
            return Action.FINISH
        return action if action in ALLOWED else None

    def _may_change(self, seat: int) -> bool:
        return False
