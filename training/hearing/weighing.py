"""Fits the weights that turn the evidence into probabilities, and that tell the players' voices apart."""

import random
import statistics
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.hearing import terms
from kakerlak.hearing.classifier import Classifier, TurnContext
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import Kind, Other
from kakerlak.hearing.likeness import Likeness
from kakerlak.hearing.masking import of_masking
from kakerlak.hearing.shapes import Shape
from kakerlak.hearing.starts import MAY_BEGIN_WITH, of_starts
from kakerlak.hearing.takes import Entry
from kakerlak.hearing.terms import Candidate, Terms
from kakerlak.hearing.weights import UNFITTED, Weights
from simulation.examined import ExaminedGame
from simulation.families import FAMILIES
from simulation.lessons import classifier_of, known, lessons
from simulation.table import NAMES
from simulation.truth import Truth, calls_in, makers_of, truth_of
from simulation.turns import USUAL_COMPANY, Company, Made, Mistake
from training.hearing import regression
from training.hearing.regression import Choice

# Each sound counts with the takes of the turns before it. This share counts once more, as if nothing were known.
UNAIDED_SHARE = 0.3
# This share of the known takes is filed under the wrong word, as a mishearing or a careless enrolment leaves them.
MISLABELLED_SHARE = 0.01
# No real call comes twice. So this is all that a game's takes count for where each word has one recording, and only
# this share of the slurps and hums may meet their own. To hide a word's would show which word was said.
REPEATED_SHARE = 0.15
# The games have a remark or a loud noise far more often than a real table has, so those turns count less.
RARE_WEIGHT = 0.25
# The games have few Danish words that are not in the game, and a Danish table says many. Guessed.
OTHER_DANISH_WEIGHT = 5


def kinds_of(truth: Truth, made: Sequence[Made]) -> set[Kind]:
    """What the sound may rightly be heard as. A part of a word may pass for that word."""
    if truth.classes[0] == "part":
        [part] = truth.held
        whole = (each.call for each in made if each == part or (part.fumble and each.fumble == part.fumble))
        return {*Other, *filter(None, whole)}
    if truth.held and (first := truth.held[0]).shape == Shape.FILLER:
        others = () if first.shape in truth.classes else Other
        return {NoCall.FILLER, *(each.call for each in truth.held if each.call), *others}
    others = {Other(each) for each in truth.classes if each in list(Other)}
    return {each.call for each in truth.held if each.call} | others or {Other.TALK}


def _of_hidden_call(
    evidence: Evidence, truth: Truth, made: Sequence[Made], candidates: Mapping[Candidate, Terms], context: TurnContext
) -> Choice:
    """Of two calls at once, the one on top is the one that hearing would take the sound for.

    A turn with rare company counts in full, since few others hide a call.
    """
    words = {each.kind: own for each, own in candidates.items() if "known word" in own}

    def fit_of(call: Call) -> tuple[float, float]:
        if call not in words:
            return evidence.kind[call], 0
        return evidence.kind["word"], words[call]["word"]["match"] + 2 * words[call]["known word"].get("centre", 0)

    calls, over = calls_in(evidence.proposal.span.start, evidence.proposal.span.end, made), None
    if truth.classes[0] not in list(Other) and (first := truth.held[0].call):
        over = max(sorted({first, *calls}), key=fit_of)
    masking = of_masking(evidence, candidates, over, context.usual_dbfs)
    return Choice([{}, *masking.values()], [calls <= {over}, *(each.call in calls for each in masking)])


def _of_sound(
    evidence: Evidence, game: ExaminedGame, turn: int, context: TurnContext, classifier: Classifier, rng: random.Random
) -> Iterator[Choice]:
    """Of what the sound is, with takes and without, how it began, whether it hides a call, and whose it is."""
    span = evidence.proposal.span
    truth = truth_of(span.start, span.end, game.fixed.made)
    likeness, kinds = Likeness(evidence.take, context.known, classifier.embed), kinds_of(truth, game.fixed.made)
    found, odd = classifier.candidates(evidence, context), {each.call for each in truth.held if each.is_odd}
    aided, company = terms.with_takes(found, likeness, context.player), game.fixed.turns[turn].company
    is_amid = truth.hides_a_call or Shape.TALK in truth.classes
    true = [each.kind in kinds and (each.kind not in VEGETABLES or each.amid_talk == is_amid) for each in found]
    is_other_word = truth.classes == (Shape.WORD,) and kinds == {Other.TALK}
    usual = 1 if company in (*USUAL_COMPANY, Company.WORDS_ROUND, Company.TWICE) else RARE_WEIGHT
    weight = OTHER_DANISH_WEIGHT if is_other_word and classifier.is_danish else usual
    repeats = FAMILIES[game.fixed.family].words not in ("take", "repeat")
    if odd <= {each.call for each in context.known if each.player == context.player}:
        yield Choice([*aided.values()], true, weight * (REPEATED_SHARE if repeats else 1))
    if (repeats or rng.random() < UNAIDED_SHARE) and not odd:
        yield Choice(list(found.values()), true, weight)
    first, sounds = truth.held[0] if truth.held else None, game.of_turn(turn)
    is_corrected = game.fixed.turns[turn].mistake == Mistake.CORRECTED  # A slip is a bad start too.
    if first and first.call in MAY_BEGIN_WITH[NoCall.FILLER] and not is_corrected:
        word = next((each.word for each in found if each.kind == first.call and first.call in VEGETABLES), None)
        starts = of_starts(evidence, word, sounds[: sounds.index(evidence)])
        yield Choice([{}, *starts.values()], [truth.start == each for each in ("clean", *starts)], usual)
    yield _of_hidden_call(evidence, truth, game.fixed.made, aided, context)
    if not first:  # Turns with a loud noise count in full here too, so that it is not taken for hers.
        is_hers = context.player in makers_of(span.start, span.end, game.fixed.made)
        no_call = terms.of_no_call(evidence, likeness, context.player, context.usual_dbfs)
        yield Choice([{}, no_call], [not is_hers, is_hers])
    if first and first.player and len(kinds) == 1:
        voices = [terms.of_voice(likeness, name, *kinds) for name in NAMES]
        yield Choice(voices, [name == first.player for name in NAMES], REPEATED_SHARE if repeats else 1)


def _of_game(game: ExaminedGame) -> Iterator[Choice]:
    """Each sound is weighed with the takes and the usual level that the right calls before it would have left."""
    rng, classifier = random.Random(len(game.blocks)), classifier_of(game, Weights("", {}))
    learnt: list[tuple[Made, Entry]] = []
    for number, (turn, lesson) in enumerate(zip(game.fixed.turns, lessons(game), strict=True)):
        usual_dbfs = statistics.median(entry.take.level_dbfs for _, entry in learnt) if len(learnt) > 1 else None
        own = turn.last.recording if turn.last and rng.random() > REPEATED_SHARE else None
        takes = known([entry for made, entry in learnt if made.recording != own or made.call in VEGETABLES])
        context = TurnContext(turn.game.player.id, takes, usual_dbfs=usual_dbfs)
        for evidence in game.of_turn(number):
            yield from _of_sound(evidence, game, number, context, classifier, rng)
        if lesson:
            made, entry = lesson
            is_mislabelled = made.call in VEGETABLES and rng.random() < MISLABELLED_SHARE
            learnt.append((made, replace(entry, word=rng.choice(VEGETABLES)) if is_mislabelled else entry))


def choices(games: list[ExaminedGame]) -> list[tuple[int, Choice]]:
    """Each with the half of the speakers that it is from."""
    return [(game.fixed.half, choice) for game in games for choice in _of_game(game)]


def fit(parts: list[list[tuple[int, Choice]]], features: str, held: int | None, left_out: Collection[str]) -> Weights:
    """One half of the speakers may be `held` out. What is `left_out` gets no weight, which shows what it is worth."""
    found = [choice for part in parts for half, choice in part if half != held]
    return Weights(features, regression.fit(found, penalty, (*left_out, *UNFITTED)))


def penalty(group: str) -> float:
    """On the square of a standardised weight. The spectrum and the texture have many terms and few speakers."""
    return {"spectrum": 300, "texture": 400}.get(group.split()[-1], 6)
