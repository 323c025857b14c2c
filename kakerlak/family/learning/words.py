"""What the guides say."""

from kakerlak.family.learning.calibration import Trouble
from kakerlak.family.learning.samples import Ask, Flaw
from kakerlak.game.cards import Call
from kakerlak.narration.phrases import Phrases


def stores_calls(_: Phrases, name: str) -> str:
    return _("I will keep short clips of the calls of {name} on this computer, until you delete them.", name=name)


def stores_slurps(_: Phrases) -> str:
    return _("I will keep short clips of your slurps on this computer. Your talk is not kept.")


def request(_: Phrases, ask: Ask | Call) -> str:
    if isinstance(ask, Call):
        return _("Slurp like a cockroach!") if ask == Call.SLURP else _("Say {call}!", call=_.word(ask))
    return {
        Ask.QUIET: _("Be as quiet as mice."),
        Ask.TALK: _("Tell me what you like to eat."),
        Ask.SSS: _("Hiss like a snake!"),
    }[ask]


def label(_: Phrases, ask: Ask | Call) -> str:
    return _.word(ask) if isinstance(ask, Call) else {Ask.QUIET: _("quiet"), Ask.TALK: _("talk"), Ask.SSS: "sss"}[ask]


def flaw(_: Phrases, which: Flaw) -> str:
    return {
        Flaw.NOTHING: _("I heard nothing."),
        Flaw.DEAD: _("The microphone is muted or not allowed."),
        Flaw.SOFT: _("That was too soft."),
        Flaw.CLIPPED: _("That was too loud."),
        Flaw.SHORT: _("That was too short."),
        Flaw.LONG: _("That was too long."),
        Flaw.NOT_QUIET: _("I heard someone."),
        Flaw.NO_SLURP: _("That sounded like a voice, not a slurp."),
        Flaw.NO_WORD: _("That did not sound like a word."),
        Flaw.MISHEARD: _("I didn't catch that."),
    }[which]


def trouble(_: Phrases, which: Trouble) -> str:
    return {
        Trouble.SOFT: _("The microphone is very soft: move closer, or turn it up in the sound settings."),
        Trouble.CLIPPING: _("The microphone is so loud that it distorts: turn it down in the sound settings."),
        Trouble.NARROW: _("The microphone misses high sounds, as Bluetooth headsets do: use the laptop's own."),
        Trouble.SUPPRESSION: _("The computer seems to erase slurps: turn noise suppression off in the sound settings."),
    }[which]
