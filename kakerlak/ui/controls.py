"""The keys and the help settings, the same in the window and the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from kakerlak.game.players import Help
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Command, Phase, Scene

T = TypeVar("T")
KEYS = {
    " ": Command.GO_ON,
    "\n": Command.GO_ON,
    "d": Command.DISPUTE,
    "o": Command.OVERRULE,
    "e": Command.OVERRULE_EARLIER,
    "s": Command.SOMEONE_ELSE,
    "g": Command.BE_GENTLE,
    "u": Command.UNDO,
    "p": Command.PAUSE,
    "f": Command.FINISH,
    "r": Command.REPEAT,
    "j": Command.WAS_RIGHT,
    "y": Command.WAS_RIGHT,
    "n": Command.WAS_FAULT,
}

# A terminal gives letters and no keys. These are the letters that Russian and Greek keyboards have on the keys above.
LETTERS_BY_POSITION = str.maketrans("вщуыгзаконтелрпчδοεσθπφρξυντκηγχ", "doesupfrjyntkhgx" * 2)

# A click on a help setting steps through these values.
SECONDS_CHOICES = (3, 4, 6, None)
MOST_TAKEN_CHOICES = (None, 10, 5, 3, 2)
CARD_SHARE_CHOICES = (1, 0.9, 0.8, 0.7, 0.5)


@dataclass(frozen=True)
class Control:
    """A control is a command as a display offers it, with a label and a key."""

    key: str  # as the player reads it
    label: str
    command: Command


def offered(_: Phrases, scene: Scene) -> list[Control]:
    """The few commands that get a button now, the most important first. The other keys work all the same."""
    labels = {
        Command.GO_ON: _("Go on"),
        Command.DISPUTE: _("Disagree? Shout “stop”!"),
        Command.SOMEONE_ELSE: _("Someone else said it"),
        Command.BE_GENTLE: _("Gentle referee"),
        Command.REPEAT: _("Repeat"),
        Command.PAUSE: _("Pause"),
        Command.FINISH: _("Skip") if scene.school else _("Finish now"),
    }
    if scene.phase == Phase.CONFIRMING:
        labels |= {Command.WAS_RIGHT: _("Yes, finish"), Command.WAS_FAULT: _("No, play on")}
    elif scene.table_is_asked:
        labels |= {Command.WAS_RIGHT: _("Yes, it was right"), Command.WAS_FAULT: _("No, it was a fault")}
    elif scene.pause:
        labels |= {Command.DISPUTE: _("We disagree")}
    elif scene.school:
        labels |= {Command.GO_ON: _("Yes, we are ready!") if len(scene.school.pupils) > 1 else _("Yes, I am ready!")}
    keys = {command: key.upper() for key, command in KEYS.items()}
    keys |= {Command.GO_ON: _("Space"), Command.WAS_RIGHT: _("Y")}
    commands = [command for command in _wanted(scene) if command in scene.commands]
    return [Control(keys[command], labels[command], command) for command in commands]


def _wanted(scene: Scene) -> list[Command]:
    if scene.phase == Phase.PAUSED:
        shows_the_verdict = scene.pause is not None and scene.pause.asked_for
        return [Command.GO_ON, *[Command.DISPUTE] * shows_the_verdict, Command.FINISH]
    if scene.phase == Phase.CONFIRMING:
        return [Command.WAS_RIGHT, Command.WAS_FAULT]
    if scene.table_is_asked:
        return [Command.WAS_RIGHT, Command.WAS_FAULT, Command.SOMEONE_ELSE, Command.PAUSE]
    if scene.school:
        return [Command.GO_ON] if scene.phase == Phase.WINNING else [Command.REPEAT, Command.FINISH, Command.PAUSE]
    if scene.fault_up:
        if Command.BE_GENTLE in scene.commands:  # It comes first, so that it stays in its place during the next turn.
            return [Command.BE_GENTLE, Command.DISPUTE, Command.PAUSE]
        return [Command.DISPUTE, Command.GO_ON, Command.PAUSE]
    if scene.phase == Phase.WINNING:
        return [Command.DISPUTE, Command.PAUSE]
    return [Command.PAUSE, Command.BE_GENTLE]


def after(choices: Sequence[T], now: T) -> T:
    """The choice that follows the present one, round and round."""
    return choices[(choices.index(now) + 1) % len(choices)] if now in choices else choices[0]


def help_choices(_: Phrases, help: Help) -> list[tuple[str, str, Help]]:
    """Each setting's name, how it stands, and the help as it is after a click on it."""
    yes_no = {True: _("yes"), False: _("no")}
    time = _("{seconds:g} s", seconds=help.seconds) if help.seconds else _("no limit")
    taken = str(help.most_taken) if help.most_taken else _("all")
    return [
        (_("Time"), time, replace(help, seconds=after(SECONDS_CHOICES, help.seconds))),
        (_("Penalty cards"), taken, replace(help, most_taken=after(MOST_TAKEN_CHOICES, help.most_taken))),
        (_("Hints"), yes_no[help.hints], replace(help, hints=not help.hints)),
        (_("Gentle referee"), yes_no[help.gentle], replace(help, gentle=not help.gentle)),
        (
            _("Cards at start"),
            f"{help.card_share:.0%}",
            replace(help, card_share=after(CARD_SHARE_CHOICES, help.card_share)),
        ),
    ]
