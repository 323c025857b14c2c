"""The keys and the help settings, the same in the window and the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from kakerlak.game.players import Help
from kakerlak.referee.messages import Command, Phase, Scene
from kakerlak.referee.phrases import Phrases

T = TypeVar("T")
KEYS = {
    " ": Command.GO_ON,
    "\n": Command.GO_ON,
    "o": Command.OVERRULE,
    "e": Command.OVERRULE_EARLIER,
    "s": Command.SOMEONE_ELSE,
    "u": Command.UNDO,
    "p": Command.PAUSE,
    "f": Command.FINISH,
    "r": Command.REPEAT,
    "j": Command.WAS_RIGHT,
    "y": Command.WAS_RIGHT,
    "n": Command.WAS_FAULT,
}


@dataclass(frozen=True)
class Control:
    key: str  # as the player reads it
    label: str
    command: Command


def offered(_: Phrases, scene: Scene) -> list[Control]:
    """The commands that make sense now. The first ones matter most."""
    labels = {
        Command.GO_ON: _("Go on"),
        Command.WAS_RIGHT: _("It was right"),
        Command.WAS_FAULT: _("It was a fault"),
        Command.OVERRULE: _("Overrule"),
        Command.OVERRULE_EARLIER: _("Overrule the one before"),
        Command.SOMEONE_ELSE: _("Someone else said it"),
        Command.UNDO: _("Undo"),
        Command.REPEAT: _("Repeat"),
        Command.PAUSE: _("Pause"),
        Command.FINISH: _("Finish now"),
    }
    if scene.phase == Phase.DECIDING:
        commands = [Command.WAS_RIGHT, Command.WAS_FAULT, Command.SOMEONE_ELSE, Command.PAUSE]
    elif scene.phase == Phase.PAUSED:
        commands = [Command.GO_ON, Command.UNDO, Command.OVERRULE_EARLIER, Command.FINISH]
    elif scene.phase == Phase.WAITING:
        commands = [Command.GO_ON, Command.OVERRULE, Command.SOMEONE_ELSE, Command.REPEAT, Command.PAUSE]
    else:
        commands = [Command.OVERRULE, Command.SOMEONE_ELSE, Command.UNDO, Command.REPEAT, Command.PAUSE]
    keys = {command: key.upper() for key, command in reversed(KEYS.items())}
    keys |= {Command.GO_ON: _("Space"), Command.WAS_RIGHT: _("Y")}
    return [Control(keys[command], labels[command], command) for command in commands]


def after(choices: Sequence[T], now: T) -> T:
    return choices[(choices.index(now) + 1) % len(choices)] if now in choices else choices[0]


def help_choices(_: Phrases, help: Help) -> list[tuple[str, str, Help]]:
    """Each setting's name, how it stands, and the help as it is after a click on it."""
    yes_no = {True: _("yes"), False: _("no")}
    time = _("{seconds:g} s", seconds=help.seconds) if help.seconds else _("no limit")
    taken = str(help.most_taken) if help.most_taken else _("all")
    return [
        (_("Time"), time, replace(help, seconds=after((3, 4, 6, None), help.seconds))),
        (_("Takes at most"), taken, replace(help, most_taken=after((None, 10, 5, 3, 2), help.most_taken))),
        (_("Hints"), yes_no[help.hints], replace(help, hints=not help.hints)),
        (_("Gentle"), yes_no[help.gentle], replace(help, gentle=not help.gentle)),
        (
            _("Cards at start"),
            f"{help.card_share:.0%}",
            replace(help, card_share=after((1, 0.9, 0.8, 0.7, 0.5), help.card_share)),
        ),
    ]
