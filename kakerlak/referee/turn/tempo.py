"""How long the referee waits in each phase that ends by itself. All times are seconds on the sample clock."""

import math
from dataclasses import dataclass

# The countdown starts from this number, and each number lasts this long. Guessed.
COUNTDOWN_FROM = 3
COUNT_SECONDS = 0.6

# A brisk cue is just long enough to see the last card leave. Guessed.
BRISK_CUE_SECONDS = 0.08

# Any other cue leaves time to look up, and lets the click of a key die away. Guessed.
CUE_SECONDS = 0.6

# A wait lasts this much longer for a sound at the table to end, so that a laugh does not drown the next call. Guessed.
PATIENCE_SECONDS = 1.5

# A referee that cannot be interrupted is silent for this long after the verdict of a fault, so that it hears a "stop"
# that begins within 1.5 s. The rest is for the way through the microphone, and for hearing to notice the sound.
# Measured: 1.9 s was too short.
OBJECTION_SECONDS = 2.1

# Nobody objects before the next card is up, so a "stop" this long into a turn is about the last verdict. Guessed.
LATE_OBJECTION_SECONDS = 1.2

# Play goes on this long after the verdict of a fault, which puts the next card about 3 s after it. Guessed.
FAULT_SECONDS = 2.7

# A referee that can be interrupted speaks at once, and goes on this long after the verdict. By then the cards have
# been counted, and have reached the player. Guessed.
BRISK_FAULT_SECONDS = 1.9

# At the calm pace, the picture of a fault stays this long after its reason has been said. Guessed.
CALM_SECONDS = 1.2

# The next card is cued this long after a fault's verdict at the latest, unless the referee is still speaking.
LONGEST_FAULT_SECONDS = 5.6

# The winning call can be disputed for this long. Guessed.
WINNING_SECONDS = 2.5

# A question that may lapse does so after this much silence from the referee, and all stays as it was. Guessed.
QUESTION_SECONDS = 8.0

# Where nobody is at the keys, a pause by voice ends after this long, since it may have been a television's. Guessed.
UNATTENDED_PAUSE_SECONDS = 15.0


@dataclass
class Wait:
    """A wait ends at a set time. It lasts longer while the referee speaks, and a while longer if someone else does."""

    began: float
    until: float
    after_speech: float = 0  # the time that must follow the referee's own voice
    patience: float = 0  # the most that sounds at the table can add
    latest: float = math.inf  # Only the referee's own voice holds it up beyond this.

    def is_over(self, now: float, referee_speaks: bool, table_is_heard: bool) -> bool:
        """It has to be asked at every block."""
        if referee_speaks:
            self.until = max(self.until, min(self.latest, now + self.after_speech))
            return False
        return now >= min(self.latest, self.until + self.patience * table_is_heard)

    def share_left(self, now: float) -> float:
        return (self.until - now) / (self.until - self.began) if now < self.until else 0


def countdown(now: float) -> Wait:
    return Wait(now, now + COUNTDOWN_FROM * COUNT_SECONDS)


def cue(now: float, brisk: bool, patient: bool) -> Wait:
    return Wait(now, now + (BRISK_CUE_SECONDS if brisk else CUE_SECONDS), patience=PATIENCE_SECONDS if patient else 0)


def room_to_object(now: float, judged_at: float) -> Wait:
    return Wait(now, judged_at + OBJECTION_SECONDS, patience=PATIENCE_SECONDS)


def explanation(now: float, judged_at: float, calm: bool, brisk: bool) -> Wait:
    after_speech = CALM_SECONDS if calm else 0
    until = max(now + after_speech, judged_at + (BRISK_FAULT_SECONDS if brisk else FAULT_SECONDS))
    return Wait(now, until, after_speech, PATIENCE_SECONDS, latest=judged_at + LONGEST_FAULT_SECONDS)


def winning(now: float) -> Wait:
    return Wait(now, now + WINNING_SECONDS, patience=PATIENCE_SECONDS)


def unattended_pause(now: float) -> Wait:
    return Wait(now, now + UNATTENDED_PAUSE_SECONDS, patience=PATIENCE_SECONDS)


def question(now: float) -> Wait:
    return Wait(now, now + QUESTION_SECONDS, QUESTION_SECONDS, PATIENCE_SECONDS)
