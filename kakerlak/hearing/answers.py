"""Hears "yes", "no" and "go on", which the table may say while the game waits or asks."""

from dataclasses import replace

import numpy as np
import vosk

from kakerlak.game.cards import VEGETABLES, Answer, Call, Name
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.margins import Margins
from kakerlak.hearing.model.recogniser import Recogniser
from kakerlak.hearing.weights import Weights, softmax
from kakerlak.language.languages import Language, Word

# An answer can overturn a verdict, so it has to be this probable.
LEAST_PROBABILITY = 0.7
# The answers are short, and so cannot reach the margins of longer words. Each gains this much in log-odds.
SHORT_WORD_NATS = 1.5


class AnswerRecogniser:
    """Decodes a sound once more, with the answers for its grammar, and weighs them as it would house words."""

    def __init__(self, model: vosk.Model, language: Language, weights: Weights) -> None:
        self._weights = weights
        self._answers = dict(zip(Call, Answer, strict=False))  # Each answer takes the place of a call.
        self._words = tuple(
            Word(grammar.answer_token(answer), call, Name.PLAIN, language.answers[answer])
            for call, answer in self._answers.items()
        )
        self._recogniser = Recogniser(model, grammar.answer_phrases())

    def answer(self, evidence: Evidence, as_a_call: Heard) -> Answer | None:
        if as_a_call.sure and as_a_call.heard in VEGETABLES:
            return None
        margins = Margins(self._recogniser.scores(evidence.proposal.sound))
        scores = self._weights.scores(replace(evidence, margins=margins, words=self._words))
        scores |= {word: scores[word] + SHORT_WORD_NATS for word in self._words}
        probabilities = dict(zip(scores, softmax(np.array(list(scores.values()))), strict=True))
        word = max(self._words, key=probabilities.__getitem__)
        return self._answers[word.call] if probabilities[word] >= LEAST_PROBABILITY else None
