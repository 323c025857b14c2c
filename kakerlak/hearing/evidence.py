"""The second stage of hearing: all that can be known of one sound without knowing the players."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from kakerlak.game.cards import Call
from kakerlak.hearing import spectrum
from kakerlak.hearing.embedder import Embedder, Embedding
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.margins import Margins
from kakerlak.hearing.model.published import PublishedModel
from kakerlak.hearing.model.recogniser import Recogniser
from kakerlak.hearing.pitch import Pitch
from kakerlak.hearing.proposals import Proposal
from kakerlak.hearing.take import Take
from kakerlak.language.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Evidence:
    """What Vosk, the heads and the spectrum say of one sound."""

    proposal: Proposal
    take: Take
    margins: Margins
    kind: dict[str, float]  # see `Kinds`
    embedding: Embedding
    matches: dict[str, tuple[float, float]]  # with each pronunciation: see `Segments.match`
    nearest: dict[str, np.ndarray]  # the same: see `Segments.nearest`
    spectrum: dict[str, float]
    second_opinion: tuple[Call | None, ...] = ()  # the call that a published model hears, where one is in use


class Examiner:
    """Gathers the evidence. Vosk takes longest, and so decodes in a thread of its own."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        recogniser: Recogniser,
        embedder: Embedder,
        published: PublishedModel | None = None,
    ) -> None:
        self._recogniser, self._embedder, self._published = recogniser, embedder, published
        listed = (*(word.pronunciations for word in vocabulary.words), *vocabulary.language.answers.values())
        self._phones = {each: grammar.usual_phones(each) for pronunciations in listed for each in pronunciations}
        self._decoder = ThreadPoolExecutor(1)

    def examine(self, proposal: Proposal) -> Evidence:
        scores = self._decoder.submit(self._recogniser.scores, proposal.sound)
        pitch = Pitch.of(proposal.sound)
        take = replace(proposal.take, pitch_hz=pitch.hertz)
        kind = self._embedder.kind_of(take, proposal.before)
        embedding, features = self._embedder(take), spectrum.features(take, pitch)
        written = {key: self._embedder.of_phones(each) for key, each in self._phones.items()}
        matches = {key: embedding.segments.match(each) for key, each in written.items()}
        nearest = {key: embedding.segments.nearest(each) for key, each in written.items()}
        second_opinion = (self._published.hear(proposal.sound),) if self._published else ()
        margins = Margins(scores.result())
        return Evidence(proposal, take, margins, kind, embedding, matches, nearest, features, second_opinion)
