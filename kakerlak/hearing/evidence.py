"""The second stage of hearing: all that can be known of one sound without knowing the players."""

from dataclasses import dataclass, replace

from kakerlak.game.cards import Call
from kakerlak.hearing import spectrum
from kakerlak.hearing.embedder import Embedder, Embedding
from kakerlak.hearing.model.margins import Margins
from kakerlak.hearing.model.published import PublishedModel
from kakerlak.hearing.model.recogniser import Recogniser
from kakerlak.hearing.pitch import Pitch
from kakerlak.hearing.proposals import Proposal
from kakerlak.hearing.take import Take


@dataclass(frozen=True, eq=False)
class Evidence:
    """What Vosk, the heads and the spectrum say of one sound."""

    proposal: Proposal
    take: Take
    margins: Margins
    embedding: Embedding
    spectrum: dict[str, float]
    second_opinion: tuple[Call | None] | None = None  # the call that a published model hears, where one is in use


@dataclass(frozen=True)
class Examiner:
    """Gathers the evidence."""

    recogniser: Recogniser
    embedder: Embedder
    published: PublishedModel | None = None

    def examine(self, proposal: Proposal) -> Evidence:
        pitch = Pitch.of(proposal.sound)
        take = replace(proposal.take, pitch_hz=pitch.hertz)
        margins = Margins(self.recogniser.scores(proposal.sound))
        second_opinion = (self.published.hear(proposal.sound),) if self.published else None
        return Evidence(proposal, take, margins, self.embedder(take), spectrum.features(take, pitch), second_opinion)
