"""The one place where tests make up what hearing reports."""

from kakerlak.game.cards import Call, NoCall
from kakerlak.hearing.heard import Heard


def heard(what, start=0.5, sure=True, seconds=0.4, **more):
    """`what` is a call or a `NoCall`. The referee's tests also pass `final`, `name` and `answer`."""
    return Heard(start, start + seconds, Call(what) if what in list(Call) else NoCall(what), sure, **more)
