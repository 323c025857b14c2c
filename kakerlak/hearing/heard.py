"""What hearing reports to the judge."""

from dataclasses import dataclass

from kakerlak.game.cards import Answer, Call, Name, NoCall


@dataclass(frozen=True)
class Heard:
    """One utterance. A later report with the same `start` takes its place, until one is `final`. Times are seconds."""

    start: float
    end: float
    heard: Call | NoCall
    sure: bool
    decided_at: float = 0
    final: bool = True
    name: Name = Name.PLAIN
    also: tuple[Call, ...] = ()  # other calls that it may have been
    finished: Call | None = None  # the call that a stammer or a filler ended in
    call_like: bool = False  # for `other`: it may have been a call, or have hidden one
    explanation: str = ""
    answer: Answer | None = None  # only while the pipeline expects answers
