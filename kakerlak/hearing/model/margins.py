"""Vosk's scores as margins: the log-likelihood of one reading less that of its best rival, in nats."""

from kakerlak.game.cards import Name
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.recogniser import Scores
from kakerlak.language.languages import Word

# Vosk reports no reading that is further than this behind the best. conf/model.conf sets it.
BEAM = 12
# Players seldom say a near word, and such words are short and match much by chance. Guessed.
NEAR_WORD_COST = 4


class Margins:
    """The margins of one sound."""

    def __init__(self, scores: Scores) -> None:
        no_words = (grammar.ANYTHING, grammar.NOISE, grammar.HUMMING, grammar.FILLING, grammar.SLURPING)
        out_of_sight = max(scores.values(), default=0) - BEAM
        self._scores, self._no_word = scores, max(scores.get((each,), out_of_sight) for each in no_words)

    def of_token(self, *reading: str) -> float:
        """The margin of a reading over all that has no word of the grammar in it."""
        return self._scores[reading] - self._no_word if reading in self._scores else -BEAM

    def of_word(self, word: Word, *marker: str) -> float:
        margin = self.of_token(*marker, grammar.token(word))
        return max(-BEAM, margin - NEAR_WORD_COST) if word.name == Name.NEAR else margin
