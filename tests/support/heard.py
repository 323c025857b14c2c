"""The one place where tests make up what hearing reports."""

from kakerlak.game.cards import Call, NoCall
from kakerlak.hearing.heard import KINDS, Heard, Other


def with_probabilities(start=0.5, seconds=0.4, rest=Other.TALK, masking=0.02, **given):
    """Probabilities are given by the kinds' names, and `rest` gets what is left. All else goes to `Heard`."""
    probabilities = {kind: given.pop(kind, 0.0) for kind in KINDS}
    if "evidence" in given:
        given["take"] = given["evidence"].take
    probabilities[rest] += 1 - sum(probabilities.values())
    return Heard(start, start + seconds, probabilities, masking=masking, **given)


def heard(what, start=0.5, sure=True, seconds=0.4, **more):
    """`what` is a call or a `NoCall`. A sound that is not sure may a little have been any call."""
    if what == NoCall.OTHER:
        return with_probabilities(start, seconds, **{"masking": 0 if sure else 1} | more)
    probabilities = {what: 1.0} if sure else dict.fromkeys(Call, 0.015) | {what: 0.7}
    return with_probabilities(start, seconds, **probabilities, **more)
