"""How long the referee waits in each phase that ends by itself. All times are seconds on the sample clock."""

from dataclasses import dataclass

# The countdown starts from this number, and each number lasts this long.
COUNTDOWN_FROM = 3
COUNT_SECONDS = 0.6

# A brisk cue is just long enough to see the last card leave. The next card then comes within 0.6 s of a right call.
BRISK_CUE_SECONDS = 0.08

# Any other cue leaves time to look up, and lets the click of a key die away.
CUE_SECONDS = 0.6

# A card waits this much longer for a sound at the table to end, so that a laugh does not drown the next call.
PATIENCE_SECONDS = 1.5

# Play goes on this long after the verdict of a fault, which puts the next card within 3 s of it.
FAULT_SECONDS = 2.7

# Once the referee is silent, the table has at least this long to begin an objection.
QUICK_OBJECTION_SECONDS = 0.5
CALM_OBJECTION_SECONDS = 1.2

# The winning call can be disputed for this long.
WINNING_SECONDS = 2.5

# A question that nobody answers is dropped after this long, and all stays as it was.
QUESTION_SECONDS = 8.0


@dataclass
class Wait:
    """A wait ends at a set time. It lasts longer while the referee speaks, and a little while someone else does."""

    began: float
    until: float
    after_voice: float = 0  # the silence that must follow the referee's own voice
    patience: float = 0  # the most that a sound at the table can add

    def note_own_voice(self, now: float) -> None:
        self.until = max(self.until, now + self.after_voice)

    def is_over(self, now: float, table_is_heard: bool) -> bool:
        return now >= (self.until + self.patience if table_is_heard else self.until)

    def share_left(self, now: float) -> float:
        return max(0, (self.until - now) / (self.until - self.began))
