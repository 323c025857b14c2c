"""All that is known of one sound, as the named numbers that the weights apply to."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kakerlak.game.cards import Call, Name
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.margins import BEAM, Margins
from kakerlak.hearing.spotter import Proposal
from kakerlak.hearing.take import Take
from kakerlak.language.languages import Word

# A call takes about this long, and this much more for each of its phones.
WORD_SECONDS = 0.25
PHONE_SECONDS = 0.055
# The usual call's level is not known at first. A difference from it says no more beyond this.
FURTHEST_DB = 20

Features = dict[str, float]


def _above(value: float, knee: float, most: float = math.inf) -> float:
    """A hinge, which lets a linear model weigh the values above the knee otherwise than those below."""
    return min(max(0, value - knee), most)


def _usual_seconds(word: Word) -> float:
    return WORD_SECONDS + PHONE_SECONDS * len(grammar.slots(word.pronunciations[0]))


@dataclass(frozen=True, eq=False)
class Evidence:
    """What Vosk, the spectrum, the levels and the known takes say of one sound. It knows nothing of the game."""

    proposal: Proposal
    take: Take
    margins: Margins
    words: Sequence[Word]
    spectrum: Features  # z-scores
    detected: Features  # the spectral detector's log-odds
    usual_db: float | None  # the level of the table's calls
    likeness: Mapping[Call, Features] = field(default_factory=dict)

    @cached_property
    def best_words(self) -> dict[Call, Word]:
        """For each call that has words, the one that fits best."""
        ranked = sorted(self.words, key=self.fit)
        return {word.call: word for word in ranked}

    def fit(self, word: Word) -> float:
        """The word's margin, alone or amid talk."""
        return max(self.margins.of_word(word), self.margins.of_word(word, grammar.AMID_TALK))

    def marked_word(self, marker: str) -> tuple[Word, float]:
        """The word that fits best after a false start, a filler or another call, and its margin."""
        return self.margins.best_word([word for word in self.words if word.name != Name.NEAR], marker)

    def of_word(self, word: Word) -> Features:
        """The evidence for one word. All words share their weights, so house words need no fitting."""
        alone, amid_talk = self.margins.of_word(word), self.fit(word)
        rival = max(self.fit(other) for call, other in self.best_words.items() if call != word.call)
        length = math.log(self.proposal.seconds / _usual_seconds(word))
        return {
            "margin": alone,
            "margin above -4": _above(alone, -4),
            "margin above 2": _above(alone, 2),
            "margin amid talk": amid_talk,
            "margin amid talk above -1": _above(amid_talk, -1),
            "margin after a call": _above(self.margins.of_word(word, grammar.AFTER_CALL) - alone, 0, BEAM),
            "lead": max(-BEAM, min(BEAM, amid_talk - rival)),
            "too long": _above(length, 0.25),
            "too short": _above(-length, 0.25),
        }

    @cached_property
    def of_readings(self) -> Features:
        """What Vosk makes of the sound as a whole."""
        margins = self.margins
        hum, filler = margins.of_sound(grammar.HUMMING), margins.of_sound(grammar.FILLING)
        return {
            "hum": math.asinh(hum / 2),
            "filler": math.asinh(filler / 2),
            "hum over filler": math.asinh((hum - filler) / 2),
            "slurp": math.asinh(margins.of_sound(grammar.SLURPING) / 2),
            "voice": math.asinh(margins.of_voice / 2),
        }

    def gain(self, marker: str) -> float:
        """How much better a word fits when a false start, a filler or another call may come before it."""
        margin = self.marked_word(marker)[1]
        return min(_above(margin - self.best_margin, -7, BEAM), _above(margin, -7))

    @cached_property
    def best_margin(self) -> float:
        return self.margins.best_word(self.words)[1]

    @cached_property
    def of_gains(self) -> Features:
        markers = {"false start": grammar.AFTER_FALSE_START, "filler": grammar.AFTER_FILLER, "call": grammar.AFTER_CALL}
        return {f"gain by {name}": self.gain(marker) for name, marker in markers.items()}

    @cached_property
    def of_stammer(self) -> Features:
        word, margin = self.marked_word(grammar.AFTER_FALSE_START)
        others = [self.fit(other) for call, other in self.best_words.items() if call != word.call]
        return self.of_gains | {
            "margin": _above(margin, -6),
            "another word too": _above(max(others), -8),
            "call over false start": _above(self.gain(grammar.AFTER_CALL) - self.gain(grammar.AFTER_FALSE_START), -3),
            "too long": _above(self.proposal.seconds - _usual_seconds(word), 0.5),
            "too short": _above(_usual_seconds(word) - self.proposal.seconds, -0.25),
            "best word": _above(self.best_margin, -6),
            "large gain": _above(self.gain(grammar.AFTER_FALSE_START), 7),
            "break": min(self.take.break_db, 14),
            "break and gain": min(self.take.break_db, self.gain(grammar.AFTER_FALSE_START), 10),
        }

    @cached_property
    def of_levels(self) -> Features:
        """How the sound stands out from the background, from its neighbours and from the table's calls."""
        proposal = self.proposal
        over_usual = 0 if self.usual_db is None else proposal.peak_db - self.usual_db
        over_ongoing = proposal.peak_db - proposal.ongoing_db
        talk_goes_on = _above(proposal.ongoing_db - proposal.noise_db, -3, 3)
        return {
            "over ongoing": math.log(min(max(over_ongoing, 1), 25)),
            "barely over talk": _above(-over_ongoing, -14) * talk_goes_on,
            "over before": max(-6, min(proposal.peak_db - proposal.before_db, 14)),
            "over after": min(proposal.peak_db - proposal.after_db, 22),
            "usual unknown": float(self.usual_db is None),
            "under usual": _above(-over_usual, 3, FURTHEST_DB - 3),
            "very short": _above(-math.log(proposal.seconds), -math.log(0.3)),
            "very long": _above(proposal.seconds, 1.1),
        }
