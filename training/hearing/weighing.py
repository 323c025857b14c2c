"""Fits the weights that turn the evidence into probabilities, and that tell the players' voices apart."""

import collections
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchmarks.table import NAMES, Made
from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.hearing import terms
from kakerlak.hearing.background import BLOCK_SECONDS
from kakerlak.hearing.classifier import Classifier, TurnContext
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import ONLY_TALK, Heard, Kind, Other
from kakerlak.hearing.likeness import Likeness
from kakerlak.hearing.pipeline import just_before
from kakerlak.hearing.spotter import Shape
from kakerlak.hearing.takes import Entry, Origin, Takes
from kakerlak.hearing.terms import Candidate, Terms
from kakerlak.hearing.weights import Weights
from training.hearing import regression
from training.hearing.examples import Label, label_of
from training.hearing.games import HeardGame
from training.hearing.regression import Choice
from training.hearing.scenes import Event

# The penalty on the square of a standardised weight. The spectrum and the texture have many terms and few speakers.
PENALTY = 12.0
PENALTIES = {"spectrum": 200.0, "texture": 300.0}
# Each sound counts with the takes of the turns before it. This share counts once more, as if nothing were known.
UNAIDED_SHARE = 0.35
# This share of the known takes is filed under the wrong word, as a mishearing or a careless enrolment leaves them.
MISLABELLED_SHARE = 0.02
# This share of the sounds may meet their own recording among the takes, and that share does not know the table's level.
REPEATED_SHARE = 0.25
LEVEL_UNKNOWN_SHARE = 0.7


def _event(made: Made) -> Event:
    shape = Shape.WORD if made.kind in VEGETABLES else Shape(made.kind)
    return Event(shape, round(made.start / BLOCK_SECONDS), round(made.end / BLOCK_SECONDS), made.dbfs)


def truth_of(evidence: Evidence, game: HeardGame) -> tuple[Label, set[Kind], list[Made]]:
    """The sound's label, the kinds that it may rightly be heard as, and the players' sounds that it has most of."""
    span = evidence.proposal.span
    start, end = span.start * BLOCK_SECONDS, span.end * BLOCK_SECONDS
    near = [each for each in game.made if each.start < end and start < each.end]
    label = label_of(span, [_event(each) for each in near])
    shared = [
        each
        for each in near
        if each.player and 2 * (min(end, each.end) - max(start, each.start)) > min(end - start, each.end - each.start)
    ]
    kinds: set[Kind] = set()
    for name in label.classes:
        if name in ("word", "part"):
            kinds |= {each.word for each in shared if each.word}
        if name != "word":
            kinds.add({"hesitant": NoCall.FILLER, "part": Other.TALK}.get(name, name))
    if label.hides_a_call and kinds & set(Other):
        kinds |= {each.kind for each in shared}
    return label, kinds or {Other.TALK}, shared


def _is_odd(made: Made, game: HeardGame) -> bool:
    """Whether it is a player's own word for a call, which nothing but her takes can tell."""
    return made.word is not None and game.vocabulary.text(made.word) != made.recording.text


def _fumble_choice(first: Heard, second: Evidence, game: HeardGame, classifier: Classifier) -> Choice | None:
    """Whether the first sound is the filler or the false start of the call that the second is."""
    assert first.evidence
    (_, _, before), (label, _, made) = truth_of(first.evidence, game), truth_of(second, game)
    if not made or label.classes[0] in (Shape.TALK, Shape.NOISE, Shape.FILLER):
        return None
    filler = any(each.kind == NoCall.FILLER and each.player == made[0].player and each != made[0] for each in before)
    false_start = made[0].kind == NoCall.STAMMER and made[0] in before
    found = terms.of_fumbles(first.evidence, second, classifier.words, first.own_voice)
    return Choice([{}, found[NoCall.FILLER], found[NoCall.STAMMER]], [not (filler or false_start), filler, false_start])


def _in_context(game: HeardGame, rng: random.Random) -> Iterator[tuple[Evidence, TurnContext]]:
    """Each sound, with the takes that the right calls before it would have left.

    A recording is mostly kept from being compared with itself, since no real call comes twice.
    """
    right, learnt = {each.last for each in game.turns if each.mistake is None}, dict[Made, Entry]()
    for _, evidence in game.evidence:
        _, kinds, shared = truth_of(evidence, game)
        begins = evidence.proposal.span.start * BLOCK_SECONDS
        turn = next((each for each in reversed(game.turns) if each.shown_at <= begins), game.turns[0])
        player, left_out = turn.game.player.name, {each.recording for each in shared if rng.random() > REPEATED_SHARE}
        earlier = (each for made, each in learnt.items() if made.end < turn.shown_at and made.recording not in left_out)
        yield evidence, TurnContext(player, Takes().adding(*earlier).in_use({call: call for call in Call}))
        if len(shared) == 1 and shared[0] in right and kinds == {call := shared[0].kind}:
            word = rng.choice(VEGETABLES) if call in VEGETABLES and rng.random() < MISLABELLED_SHARE else call
            learnt[shared[0]] = Entry(player, word, evidence.take, Origin.HEARD)


def _classifier(game: HeardGame, weights: Weights) -> Classifier:
    return Classifier(game.vocabulary, weights, {each.take: each.embedding for _, each in game.evidence}.__getitem__)


def _of_kinds(found: dict[Candidate, Terms], kinds: set[Kind]) -> Choice:
    return Choice(list(found.values()), [each.kind in kinds for each in found])


def choices(game: HeardGame, seed: int) -> Iterator[Choice]:
    """Of what each sound is, with takes and without, of whether it hides a call, and of whose it is."""
    rng, classifier = random.Random(seed), _classifier(game, Weights("", {}))
    for evidence, context in _in_context(game, rng):
        label, kinds, shared = truth_of(evidence, game)
        likeness = Likeness(evidence.take, context.known, classifier.embed)
        alone = replace(evidence, proposal=replace(evidence.proposal, usual_dbfs=None))
        found = classifier.candidates(evidence, frozenset())
        more = terms.of_takes(found, likeness, context.player)
        odd = {each.word for each in shared if _is_odd(each, game)}
        if odd <= {each.call for each in context.known if each.player == context.player}:
            yield _of_kinds({each: found[each] | more[each] for each in found}, kinds)
        if not odd and rng.random() < UNAIDED_SHARE:
            unaided = classifier.candidates(alone, frozenset()) if rng.random() < LEVEL_UNKNOWN_SHARE else found
            yield _of_kinds(unaided, kinds)
        yield Choice([{}, terms.of_masking(evidence)], [not label.hides_a_call, label.hides_a_call])
        if len(shared) == 1 and kinds == {shared[0].kind}:
            kind = shared[0].word or shared[0].kind
            voices = [terms.of_voice(likeness.of_voice(name, kind), kind) for name in NAMES]
            yield Choice(voices, [name == shared[0].player for name in NAMES])


def fumble_choices(game: HeardGame, seed: int, weights: Weights) -> Iterator[Choice]:
    """These need the voices' weights, and so are fitted after them."""
    classifier, earlier = _classifier(game, weights), collections.deque[Heard](maxlen=6)
    for evidence, context in _in_context(game, random.Random(seed)):
        span, likeness = evidence.proposal.span, Likeness(evidence.take, context.known, classifier.embed)
        own_voice = classifier.own_voice(likeness, context, NoCall.FILLER)
        heard = Heard(
            span.start * BLOCK_SECONDS, span.end * BLOCK_SECONDS, ONLY_TALK, own_voice=own_voice, evidence=evidence
        )
        if (first := just_before(heard, earlier)) and (choice := _fumble_choice(first, evidence, game, classifier)):
            yield choice
        earlier.append(heard)


def fit(games: Sequence[HeardGame], features: str) -> Weights:
    def penalty(group: str) -> float:
        return PENALTIES.get(group.split()[-1], PENALTY)

    found = [choice for seed, game in enumerate(games) for choice in choices(game, seed)]
    weights = Weights(features, groups := regression.fit(found, penalty))
    found = [choice for seed, game in enumerate(games) for choice in fumble_choices(game, seed, weights)]
    return Weights(features, groups | (regression.fit(found, penalty) if found else {}))
