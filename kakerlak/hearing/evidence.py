"""From scores to an answer. Every threshold of hearing is here; docs/hearing.md says how they were chosen.

A margin is a difference of log-likelihoods, in nats, between one reading and its best rival of another kind.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kakerlak.game.cards import VEGETABLES, Call, Name, NoCall
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.recogniser import Scores
from kakerlak.language.languages import Word

BEAM = 12  # Vosk reports no reading that is further than this behind the best

WORD_LIKELY, WORD_SURE = -2.9, 2.0
WORD_LEAD = 4.0  # over the next call, to be sure
WORD_POSSIBLE, NEAR_WORD_LIKELY = -4.5, 1.0
SHORTEST_CALL_SECONDS, VOICE_POSSIBLE = 0.15, -3.0
DROWNING_SECONDS = 0.8  # a noise this long may have hidden a call
MARKER_LIKELY, MARKER_SURE = 3.0, 9.0  # what a false start or an "øh" must add to the word alone
MARKER_COST = 2.2  # on the word's own thresholds: with a marker, a reading fits more by chance
SURE_BREAK_DB = 12  # without such a dip, a false start may be someone else's word
BREAK_DB, BREAK_NATS, BREAK_MOST = 8, 0.4, 3  # a dip deeper than this speaks for a false start, by so much a dB
LONG_SECONDS, LONG_NATS = 1.0, 6  # each second by which an utterance is longer counts against a word
HELD_LIKELY, HELD_SURE, SHORTEST_HELD_SECONDS = 0.5, 9.0, 0.25  # of a hum or a filler
UNBROKEN_DB = 5  # a hum or a filler with a deeper dip may be sobbing
SLURP_LIKE, SLURP_POSSIBLE, SLURP_LIKELY, SLURP_SURE = -4.0, -3.0, -1.3, 3.2  # log-odds
SLURP_WEIGHTS = {"vosk": 0.1, "spectrum": 0.5, "room": 3.0}
OWN_TAKE = 1.42  # the distance to a player's own takes at which they count neither for nor against a call
OWN_TAKE_NATS, UNLIKE_COST = 22, 4
SOFTEST_DBFS, SOFTEST_ABOVE_BACKGROUND_DB = -55, 7  # nothing softer is sure


@dataclass(frozen=True)
class Answer:
    heard: Call | NoCall
    explanation: str
    sure: bool = False
    name: Name = Name.PLAIN
    also: tuple[Call, ...] = ()
    finished: Call | None = None
    call_like: bool = False


@dataclass(frozen=True)
class Evidence:
    scores: Scores
    words: tuple[Word, ...]
    seconds: float
    break_db: float
    slurp_spectrum: float
    slurp_room: float = 0
    own_takes: Mapping[Call, float] = field(default_factory=dict)

    def _best(self, *sounds: str) -> float:
        out_of_sight = max(self.scores.values(), default=0) - BEAM
        return max(self.scores.get((sound,), out_of_sight) for sound in sounds)

    def _margin(self, reading: tuple[str, ...], rival: float) -> float:
        return self.scores[reading] - rival if reading in self.scores else -BEAM

    def sound_margin(self, sound: str) -> float:
        return self._margin((sound,), self._best(grammar.ANYTHING, grammar.NOISE))

    @property
    def voiced(self) -> float:
        """The margin of speech, a hum or a filler over a noise or a slurp."""
        voices = (reading for reading in self.scores if reading not in ((grammar.NOISE,), (grammar.SLURPING,)))
        return max((self._margin(each, self._best(grammar.NOISE, grammar.SLURPING)) for each in voices), default=-BEAM)

    def word_margins(self, *marker: str) -> dict[Word, float]:
        """The best first."""
        rival = self._best(grammar.ANYTHING, grammar.NOISE, grammar.HUMMING, grammar.FILLING, grammar.SLURPING)
        rival += LONG_NATS * max(0, self.seconds - LONG_SECONDS - 0.6 * len(marker))
        margins = {word: self._margin((*marker, grammar.token(word)), rival) for word in self.words}
        if not marker:
            margins = {word: self._with_own_takes(word, margin) for word, margin in margins.items()}
        return dict(sorted(margins.items(), key=lambda pair: -pair[1]))

    def _likeness(self, call: Call) -> float:
        """To the player's own takes, in nats."""
        return OWN_TAKE_NATS * (OWN_TAKE - self.own_takes.get(call, OWN_TAKE))

    def _with_own_takes(self, word: Word, margin: float) -> float:
        """Where the takes match, spelling hardly matters: "gullo" is this player's gulerod.

        Where they do not, as in a shout, Vosk alone can still hear the word, but is never sure of it.
        """
        if word.name != Name.PLAIN or word.call not in self.own_takes:
            return margin
        with_takes = WORD_LIKELY + (min(margin, BEAM / 2) + BEAM / 2) / 4 + self._likeness(word.call)
        return max(with_takes, min(margin - UNLIKE_COST, WORD_SURE - 1))

    @property
    def slurp_odds(self) -> float:
        vosk = SLURP_WEIGHTS["vosk"] * self.sound_margin(grammar.SLURPING)
        return (
            vosk
            + SLURP_WEIGHTS["spectrum"] * self.slurp_spectrum
            + SLURP_WEIGHTS["room"] * self.slurp_room
            + max(0, self._likeness(Call.SLURP)) / 4
        )

    def answer(self) -> Answer:
        word = self._word()
        return (
            self._marked_word()
            or (word if max(self.word_margins().values()) > 0 else None)
            or self._sound()
            or word
            or self._other()
        )

    def _word(self) -> Answer | None:
        margins = self.word_margins()
        word, margin = next(
            pair for pair in margins.items() if pair[0].name != Name.NEAR or pair[1] >= NEAR_WORD_LIKELY
        )
        if margin < WORD_LIKELY:
            return None
        close = [other.call for other, its in margins.items() if its > margin - WORD_LEAD and other.call != word.call]
        why = f"'{word.text}' has a margin of {margin:.1f} (likely from {WORD_LIKELY:g}, sure from {WORD_SURE:g})"
        why += f", but {close[0]} is nearly as good" if close else ""
        sure = margin >= WORD_SURE and not close and word.name != Name.NEAR
        return Answer(
            word.call, why, sure, word.name, tuple(dict.fromkeys(call for call in close if call in VEGETABLES))
        )

    def _marked_word(self) -> Answer | None:
        """A word after a false start, a filler or another call."""
        markers = (grammar.AFTER_CALL, grammar.AFTER_FALSE_START, grammar.AFTER_FILLER)
        best = {marker: next(iter(self.word_margins(marker).items())) for marker in markers}
        marker = max(markers, key=lambda marker: best[marker][1])
        word, margin = best[marker]
        gain = margin - max(self.word_margins().values()) + min(BREAK_MOST, BREAK_NATS * (self.break_db - BREAK_DB))
        if margin < WORD_LIKELY + MARKER_COST or gain < MARKER_LIKELY or word.name == Name.NEAR:
            return None
        sure = margin >= WORD_SURE + MARKER_COST and gain >= MARKER_SURE
        why = f"came before '{word.text}': {gain:.1f} better than the word alone (sure from {MARKER_SURE:g})"
        if marker == grammar.AFTER_CALL:
            return Answer(word.call, f"another call {why}", name=word.name)
        if marker == grammar.AFTER_FILLER:
            return Answer(NoCall.FILLER, f"a filler {why}", sure, word.name, finished=word.call)
        broken = self.break_db >= SURE_BREAK_DB
        return Answer(NoCall.STAMMER, f"a false start {why}", sure and broken, word.name, finished=word.call)

    def _sound(self) -> Answer | None:
        hum = self.sound_margin(grammar.HUMMING) + max(0, self._likeness(Call.MMM))
        filler = self.sound_margin(grammar.FILLING)
        if (margin := max(hum, filler)) >= HELD_LIKELY and self.seconds >= SHORTEST_HELD_SECONDS:
            sure = margin >= HELD_SURE and abs(hum - filler) >= HELD_SURE and self.break_db < UNBROKEN_DB
            why = f"its margin is {hum:.0f} as a hum and {filler:.0f} as a filler, sure from {HELD_SURE:g}"
            if hum >= filler:
                return Answer(Call.MMM, why, sure)
            return Answer(NoCall.FILLER, why, sure, also=(Call.MMM,) * (hum > max(0, filler - HELD_SURE)))
        if (odds := self.slurp_odds) >= SLURP_LIKELY:
            why = f"the log-odds of a slurp are {odds:.1f} (likely from {SLURP_LIKELY:g}, sure from {SLURP_SURE:g})"
            return Answer(Call.SLURP, why, odds >= SLURP_SURE)
        return None

    def _other(self) -> Answer:
        """Any voice may have made a call that was not understood, or have drowned one."""
        word, margin = next(iter(self.word_margins().items()))
        call_like = self.seconds >= SHORTEST_CALL_SECONDS and (
            self.voiced > VOICE_POSSIBLE or self.slurp_odds >= SLURP_LIKE or self.seconds >= DROWNING_SECONDS
        )
        possible = {
            word.call: margin >= WORD_POSSIBLE and word.name != Name.NEAR,
            Call.SLURP: self.slurp_odds >= SLURP_POSSIBLE and self.voiced < 0,
        }
        also = tuple(call for call in possible if possible[call] and call_like)
        why = (
            f"{'speech' if self.voiced > 0 else 'noise'} that is no call: the nearest word, '{word.text}', has a "
            f"margin of {margin:.1f} (likely from {WORD_LIKELY:g}), and a slurp has log-odds of {self.slurp_odds:.1f}"
        )
        return Answer(NoCall.OTHER, why, sure=not call_like, also=also, call_like=call_like)
