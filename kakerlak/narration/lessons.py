"""What the referee says and shows in the cooking school."""

from kakerlak.game.cards import Call
from kakerlak.game.ladder import Rule
from kakerlak.game.rules import Ruling, Why
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Judged, Progress, Scene


def level_name(_: Phrases, rule: Rule) -> str:
    return {
        Rule.TRUTH: _("The truth"),
        Rule.LIES: _("The two lies"),
        Rule.SLURP: _("The slurp"),
        Rule.MMM: _("Mmm in turn"),
        Rule.TWO_PILES: _("The two piles"),
        Rule.CLOCK: _("The clock"),
    }[rule]


def rule_text(_: Phrases, rule: Rule) -> str:
    """It is about no card in particular, since it is said before the card turns."""
    return {
        Rule.TRUTH: _("Say what you see."),
        Rule.LIES: _("Is it on the pile, or was it just said? Then say another vegetable!"),
        Rule.SLURP: _("When you see me on a card, slurp!"),
        Rule.MMM: _("The noises take turns: after a slurp comes mmm."),
        Rule.TWO_PILES: _("Look at both piles. What I am eating gets a noise too!"),
        Rule.CLOCK: _("Now the clock runs. Answer before the time is up!"),
    }[rule]


def rules_of_a_real_game(_: Phrases) -> list[str]:
    return [
        _("Call before the time runs out."),
        _("After a fault you take both piles."),
        _("The first to get rid of all their cards wins!"),
    ]


def request(_: Phrases, call: Call) -> str:
    return _("Slurp like a cockroach!") if call == Call.SLURP else _("Say {call}!", call=_.word(call))


def after_a_try(_: Phrases, progress: Progress, tried: Judged) -> str:
    """For a miss, or a try that was not understood. The call is named only once she has missed it."""
    heard = tried.verdict.heard
    if not progress.told:
        return _.verdict(tried)
    if tried.verdict.ruling == Ruling.FAULT and tried.game.expected.why == Why.TRUTH:
        return _("Look again! {request}", request=request(_, progress.call))
    if tried.verdict.ruling == Ruling.FAULT:
        return f"{_.why(tried.game, heard)}. {request(_, progress.call)}"
    if isinstance(heard, Call) and heard != progress.call:
        return _("I heard {heard}. {request}", heard=_.word(heard), request=request(_, progress.call))
    return _("Once more! {request}", request=request(_, progress.call))


def result(_: Phrases, progress: Progress) -> str:
    name = progress.pupil.name
    if not progress.level and len(progress.pupils) == 1:
        return _("School is out, {name}! Are you ready for a real game?", name=name)
    if not progress.level:
        return _("School is out! Are you ready for a real game?")
    return (
        _("Good try, {name}! That one takes practice.", name=name),
        _("One star, {name}!", name=name),
        _("Two stars, {name}! Well done!", name=name),
        _("Three stars, {name}! Not a single miss!", name=name),
    )[progress.stars]


def question(_: Phrases, progress: Progress) -> str:
    """What a "yes" starts, once a level has ended."""
    if progress.stars and progress.level == max(Rule):
        return _("Now you know all the rules! Shall we do the last level again?")
    return _("Shall we take the next level?") if progress.stars else _("Shall we try again?")


def line(_: Phrases, scene: Scene, progress: Progress) -> str:
    """The sentence that goes with a scene. The latest rule stays up while she thinks."""
    if progress.over:
        return result(_, progress)
    if scene.last and scene.last.verdict.ruling != Ruling.RIGHT and scene.last.turn == scene.game.position.turn:
        return after_a_try(_, progress, scene.last)
    return rule_text(_, max(progress.rules))
