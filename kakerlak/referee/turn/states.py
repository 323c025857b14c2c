"""The turn's state machine, as three tables. docs/architecture.md draws it.

`TRANSITIONS` says which phase follows when something happens. The referee changes phase in no other way, and a
trigger that the table does not list for the phase is a bug.

`COMMANDS` and `ANSWERS` say what each key and each spoken answer means in each phase. One that is not listed does
nothing. Nor does one whose action has no verdict to act on, which `meaning` decides.
"""

from enum import Enum, auto

from kakerlak.game.cards import Answer
from kakerlak.game.rules import Ruling
from kakerlak.referee.messages import Command, Pause, Phase
from kakerlak.referee.turn.scoresheet import Scoresheet


class Trigger(Enum):
    """A trigger is something that happens and moves the turn on."""

    GO_ON = auto()  # a wait is over, or the table cut it short
    CARD = auto()  # the card is announced
    SHOWN = auto()
    VERDICT = auto()  # by the judge or the table
    WITHDRAWN = auto()  # the judge has found that the sound was no call of the player's
    RIGHT = auto()  # this and the next three: the verdict is settled
    FAULT = auto()
    UNSURE = auto()
    UNSURE_TWICE = auto()
    REPEAT = auto()
    OBJECTION = auto()
    EXPLAIN = auto()  # nobody has objected to the fault
    TAKEN_BACK = auto()
    PAUSE = auto()
    FINISH_ASKED = auto()
    WON = auto()  # by a settled call, or at the end of the school
    END = auto()


_UNTIL_OVER = {
    Trigger.VERDICT: Phase.OPEN,
    Trigger.TAKEN_BACK: Phase.CUE,
    Trigger.PAUSE: Phase.PAUSED,
    Trigger.WON: Phase.WINNING,
    Trigger.END: Phase.OVER,
}
_OBJECTION = {Trigger.OBJECTION: Phase.DISPUTED}

TRANSITIONS: dict[Phase, dict[Trigger, Phase]] = {
    Phase.COUNTDOWN: _UNTIL_OVER | {Trigger.GO_ON: Phase.CUE},
    Phase.CUE: _UNTIL_OVER | _OBJECTION | {Trigger.CARD: Phase.TURNING},
    Phase.TURNING: _UNTIL_OVER | {Trigger.SHOWN: Phase.LISTENING},
    Phase.LISTENING: _UNTIL_OVER | {Trigger.REPEAT: Phase.ASKING},
    Phase.OPEN: _UNTIL_OVER | {
        Trigger.RIGHT: Phase.CUE,
        Trigger.FAULT: Phase.WAITING,
        Trigger.UNSURE: Phase.ASKING,
        Trigger.UNSURE_TWICE: Phase.DECIDING,
        Trigger.WITHDRAWN: Phase.LISTENING,
    },
    Phase.ASKING: _UNTIL_OVER | {Trigger.CARD: Phase.LISTENING},
    Phase.DECIDING: _UNTIL_OVER | {Trigger.GO_ON: Phase.CUE},
    Phase.WAITING: _UNTIL_OVER | _OBJECTION | {Trigger.GO_ON: Phase.CUE, Trigger.EXPLAIN: Phase.EXPLAINING},
    Phase.EXPLAINING: _UNTIL_OVER | _OBJECTION | {Trigger.GO_ON: Phase.CUE},
    Phase.WINNING: _UNTIL_OVER | _OBJECTION,
    Phase.DISPUTED: _UNTIL_OVER | {Trigger.GO_ON: Phase.CUE},
    Phase.PAUSED: _UNTIL_OVER | _OBJECTION | {Trigger.GO_ON: Phase.CUE, Trigger.FINISH_ASKED: Phase.CONFIRMING},
    Phase.CONFIRMING: _UNTIL_OVER | {Trigger.GO_ON: Phase.CUE},
    Phase.OVER: {},
}  # fmt: skip


class Action(Enum):
    """An action is what the referee does for a key or an answer."""

    START_CLOCK = auto()
    GO_ON = auto()
    OVERRULE = auto()
    OVERRULE_EARLIER = auto()
    PLAY_AGAIN = auto()  # the call was someone else's
    BE_GENTLE = auto()  # from now on, and the card is played again
    UNDO = auto()
    RULE_RIGHT = auto()
    RULE_FAULT = auto()
    DISPUTE = auto()
    DISPUTE_OR_PAUSE = auto()  # the first while the last verdict is fresh
    REPEAT = auto()
    PAUSE = auto()
    PAUSE_OR_GO_ON = auto()
    ASK_TO_FINISH = auto()
    FINISH = auto()
    DEFER = auto()  # obey it once the verdict is no longer open
    PASS_ON = auto()  # the answer is to whatever the display asks


_IN_PLAY = {
    Command.DISPUTE: Action.DISPUTE,
    Command.OVERRULE: Action.OVERRULE,
    Command.OVERRULE_EARLIER: Action.OVERRULE_EARLIER,
    Command.SOMEONE_ELSE: Action.PLAY_AGAIN,
    Command.BE_GENTLE: Action.BE_GENTLE,
    Command.UNDO: Action.UNDO,
    Command.WAS_RIGHT: Action.RULE_RIGHT,
    Command.WAS_FAULT: Action.RULE_FAULT,
    Command.PAUSE: Action.PAUSE,
    Command.FINISH: Action.ASK_TO_FINISH,
}
_AT_REST = _IN_PLAY | {Command.GO_ON: Action.GO_ON, Command.REPEAT: Action.REPEAT}

COMMANDS: dict[Phase, dict[Command, Action]] = {
    Phase.COUNTDOWN: _IN_PLAY | {Command.GO_ON: Action.GO_ON},
    Phase.CUE: _IN_PLAY | {Command.REPEAT: Action.REPEAT},
    Phase.TURNING: _IN_PLAY | {Command.SHOWN: Action.START_CLOCK},
    Phase.LISTENING: _IN_PLAY | {Command.REPEAT: Action.REPEAT},
    Phase.OPEN: _IN_PLAY | dict.fromkeys((Command.PAUSE, Command.FINISH, Command.DISPUTE), Action.DEFER),
    Phase.ASKING: _IN_PLAY | {Command.REPEAT: Action.REPEAT},
    Phase.DECIDING: _AT_REST,
    Phase.WAITING: _AT_REST,
    Phase.EXPLAINING: _AT_REST,
    Phase.WINNING: _AT_REST,
    Phase.DISPUTED: _AT_REST,
    Phase.PAUSED: _AT_REST | {Command.PAUSE: Action.PAUSE_OR_GO_ON},
    Phase.CONFIRMING: {
        Command.FINISH: Action.FINISH,
        Command.WAS_RIGHT: Action.FINISH,
        Command.WAS_FAULT: Action.GO_ON,
        Command.GO_ON: Action.GO_ON,
        Command.PAUSE: Action.PAUSE,
        Command.REPEAT: Action.REPEAT,
    },
    Phase.OVER: {},
}

_STOP = {Answer.STOP: Action.DISPUTE_OR_PAUSE, Answer.PAUSE: Action.PAUSE}
_RULING = {
    Answer.YES: Action.RULE_RIGHT,
    Answer.NO: Action.RULE_FAULT,
    Answer.GO_ON: Action.GO_ON,
    Answer.PAUSE: Action.PAUSE,
}
_AFTER_A_FAULT = _STOP | {Answer.YES: Action.GO_ON, Answer.NO: Action.DISPUTE, Answer.GO_ON: Action.GO_ON}

# Only these answers are listened for. A child who takes the pile may well cry "no", so that only asks.
# The winner may well cry "yes", which must not cut the others' time to object.
ANSWERS: dict[Phase, dict[Answer, Action]] = {
    Phase.COUNTDOWN: _STOP,
    Phase.CUE: _STOP,
    Phase.TURNING: _STOP,
    Phase.LISTENING: _STOP,
    Phase.OPEN: dict.fromkeys((*_STOP, Answer.NO), Action.DEFER),
    Phase.ASKING: _STOP,
    Phase.DECIDING: _RULING | _STOP,
    Phase.WAITING: _AFTER_A_FAULT,
    Phase.EXPLAINING: _AFTER_A_FAULT,
    Phase.WINNING: _STOP | {Answer.NO: Action.DISPUTE, Answer.GO_ON: Action.GO_ON},
    Phase.DISPUTED: _RULING,
    Phase.PAUSED: {Answer.GO_ON: Action.GO_ON, Answer.STOP: Action.DISPUTE},
    Phase.CONFIRMING: {Answer.YES: Action.FINISH, Answer.NO: Action.GO_ON, Answer.GO_ON: Action.GO_ON},
    Phase.OVER: dict.fromkeys((Answer.YES, Answer.NO, Answer.GO_ON), Action.PASS_ON),
}


def meaning(key: Command | Answer, phase: Phase, pause: Pause | None, sheet: Scoresheet, auto: bool) -> Action | None:
    """What the key or the answer would do now: nothing, if the screen shows no verdict that it can act on."""
    action = ANSWERS[phase].get(key) if isinstance(key, Answer) else COMMANDS[phase].get(key)
    last, table_is_asked = sheet.last, sheet.in_doubt or phase == Phase.DISPUTED
    match action:
        case Action.OVERRULE:
            possible = last is not None and not last.by_default
        case Action.OVERRULE_EARLIER:
            possible = sheet.has_earlier
        case Action.PLAY_AGAIN:
            possible = sheet.last_card_is_judged
        case Action.BE_GENTLE:
            possible = last is not None and last.is_a_stammer and not last.game.player.help.gentle
        case Action.UNDO:
            possible = sheet.can_undo
        case Action.RULE_RIGHT:
            possible = table_is_asked
        case Action.RULE_FAULT:
            possible = table_is_asked or (last is not None and last.by_default and sheet.last_card_is_judged)
        case Action.DISPUTE:  # Only the table that has just stopped the game is listened to for a second "stop".
            is_heard = key != Answer.STOP or pause == Pause.VOICE
            possible = sheet.can_dispute and is_heard and phase != Phase.DISPUTED
        case Action.DEFER if key == Answer.NO:
            possible = last is not None and last.verdict.ruling == Ruling.FAULT
        case Action.GO_ON if isinstance(key, Answer):
            possible = not (auto and pause == Pause.SILENCE)
        case Action.PASS_ON:
            possible = not auto
        case _:
            possible = True
    return action if possible else None
