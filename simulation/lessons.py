"""What hearing knows in an examined game, where it learns from the true labels and not from verdicts."""

from collections.abc import Iterator, Sequence

from kakerlak.game.cards import Call
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.takes import Entry, Known, Origin, Takes
from kakerlak.hearing.weights import Weights
from simulation.examined import ExaminedGame
from simulation.truth import truth_of
from simulation.turns import Company, Made


def classifier_of(game: ExaminedGame, weights: Weights) -> Classifier:
    embeddings = {each.take: each.embedding for each in game.evidence}
    return Classifier(game.fixed.vocabulary, weights, embeddings.__getitem__)


def lessons(game: ExaminedGame) -> Iterator[tuple[Made, Entry] | None]:
    """What each turn teaches: the take of a right call that no other player's got in the way of."""
    for number, turn in enumerate(game.fixed.turns):
        found = None
        for evidence in game.of_turn(number) if not turn.mistake and turn.company != Company.HECKLER else ():
            truth = truth_of(evidence.proposal.span.start, evidence.proposal.span.end, game.fixed.made)
            if truth.held == (turn.last,) and truth.classes == (turn.last.shape,):
                found = turn.last, Entry(turn.game.player.id, turn.last.call, evidence.take, Origin.HEARD)
        yield found


def known(entries: Sequence[Entry]) -> tuple[Known, ...]:
    return Takes().adding(*entries).in_use({call: call for call in Call})
