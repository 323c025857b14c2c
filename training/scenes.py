"""Labelled evidence for fitting the weights: simulated turns, heard through the game's own pipeline."""

import hashlib
import random
import shelve
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.microphones import Defect
from benchmarks.recordings import Recordings
from benchmarks.table import FALSE_START_SECONDS, NAMES, Company, Made, Mistake, Setting, Table
from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Call, NoCall
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import Heard, Kind, Other
from kakerlak.hearing.memory import Known, latest
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.recogniser import Recogniser, Scores, own_model
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.spectrum import SpectralDetector
from kakerlak.hearing.weights import Weights
from kakerlak.language.vocabulary import Vocabulary

# A game is short, so that the fit sees many rooms and many sets of house words.
TURNS = 30
# Only the regulars say new takes of a word, so their games go on until each has made every call several times.
REGULARS_TURNS = 75
# No more sounds than this can be heard in one turn.
RECENT_SOUNDS = 8
# The rare sounds come more often than in a game, so that their weights can be fitted. Slurps and hums do too.
MISTAKES = {None: 72, Mistake.FILLER: 10, Mistake.STAMMER: 10, Mistake.SILENCE: 3, Mistake.CORRECTED: 5}
CALLS = {Call.SVAMP: 1, Call.PORRE: 1, Call.CHILI: 1, Call.GULEROD: 1, Call.SLURP: 1.5, Call.MMM: 1.3}
COMPANY = {Company.ALONE: 0.56, Company.TALK: 0.17, Company.NOISE: 0.13, Company.HECKLER: 0.14}
# After this share of turns comes a sound that is no call, as loud as one: another word, a noise or a remark.
DECOYS = 0.3
DECOY_KINDS = {"word": 3, "repeat": 1, "noise": 4, "talk": 1}
# The next card comes this long after a call has ended.
CARD_SECONDS = 0.9
SILENT_TURN_SECONDS = 3.0
# A proposal is labelled as a word if it holds this share of it, and as a slurp, hum or filler if it holds this much.
WHOLE_SHARE = 0.55
HELD_SECONDS = 0.25
# It is labelled as talk if it is longer than the call by this much.
SPARE_SECONDS = 0.9
# A recording has this much at each end that is too soft to be found.
EDGE_SECONDS = 0.08

Truth = dict[Kind, float]


class CachedRecogniser(Recogniser):
    """Keeps Vosk's scores on disk, since decoding takes most of the time and each round hears the same sounds."""

    def __init__(self, model: Path, vocabulary: Vocabulary, cache: shelve.Shelf[Scores]) -> None:
        super().__init__(own_model(model, vocabulary), grammar.phrases(vocabulary))
        files = (model / "am" / "final.mdl").read_bytes(), *grammar.graph(vocabulary).files().values()
        self._cache, self._prefix = cache, hashlib.sha1(b"".join(files)).digest()

    def scores(self, sound: Sound) -> Scores:
        key = hashlib.sha1(self._prefix + sound.tobytes()).hexdigest()
        if key not in self._cache:
            self._cache[key] = super().scores(sound)
        return self._cache[key]


@dataclass(frozen=True, eq=False)
class Example:
    """One proposal, with what was truly in it and what had been learnt by then."""

    evidence: Evidence
    truth: Truth  # Two calls at once share it.
    source: Made | None  # None for the background
    player: str  # whose turn it was
    known: Sequence[Known]


def random_setting(seed: int) -> Setting:
    """Rooms and microphones of every kind, more varied than those that are measured on."""
    rng = random.Random(seed)
    return Setting(
        regulars=seed % 3 == 2,
        paces=(1, 1, 1) if seed % 6 == 2 else (rng.uniform(0.85, 1), rng.uniform(1, 1.15), rng.uniform(1.15, 1.35)),
        television_db=rng.uniform(-22, -14) if seed % 5 in (1, 3) else None,
        noise_db=rng.triangular(-34, -15, -20),
        echo_db=rng.triangular(-14, 0, -2),
        company_db=(-13, -4),
        gain_db=rng.uniform(-12, 6),
        defect=rng.choice(list(Defect)) if rng.random() < 0.3 else Defect.NONE,
        company=COMPANY,
    )


def _shared_seconds(made: Made, start: float, end: float) -> float:
    return max(0, min(end, made.end) - max(start, made.start))


def _is_in(made: Made, heard: Heard) -> bool:
    """Whether the proposal holds enough of this attempt to be taken for it."""
    length = made.end - made.start
    needed = WHOLE_SHARE * length
    if made.recording.kind in ("slurp", "mmm", "filler"):
        needed = min(needed, HELD_SECONDS)
    elif made.kind == NoCall.STAMMER and heard.start > made.start + HELD_SECONDS:
        return False
    with_edges = _shared_seconds(made, heard.start - EDGE_SECONDS, heard.end + EDGE_SECONDS)
    return with_edges >= needed and heard.end - heard.start < length + SPARE_SECONDS


def _is_false_start(made: Made, heard: Heard) -> bool:
    """Whether the proposal holds only the start of a stammer, which must not pass for the word."""
    return made.kind == NoCall.STAMMER and made.start < heard.end < made.start + FALSE_START_SECONDS[1] + EDGE_SECONDS


def _best_of_each(proposals: Sequence[Heard], made: Sequence[Made]) -> Iterator[tuple[Heard, Truth, Made | None]]:
    """Labels each attempt's best proposal as that attempt, and each proposal that holds no attempt as talk or noise.

    The other proposals of an attempt are left out, since the pipeline would suppress them too.
    """
    attempts = [each for each in made if each.player]
    for attempt in attempts:
        holding = [heard for heard in proposals if _is_in(attempt, heard)]
        if holding:
            best = max(holding, key=lambda heard: heard.probabilities[attempt.kind])
            at_once = [
                each for each in attempts if _is_in(each, best) and _shared_seconds(each, attempt.start, attempt.end)
            ]
            if max(at_once, key=lambda each: each.dbfs) is attempt:
                yield (
                    best,
                    {kind: count / len(at_once) for kind, count in Counter(each.kind for each in at_once).items()},
                    attempt,
                )
    for heard in proposals:
        shared = {each: _shared_seconds(each, heard.start, heard.end) for each in made}
        inside = [each for each in attempts if _is_in(each, heard)]
        one_after_another = len(inside) > 1 and not _shared_seconds(inside[0], inside[1].start, inside[1].end)
        false_start = any(_is_false_start(each, heard) for each in attempts)
        if one_after_another or false_start or not any(shared[each] > EDGE_SECONDS for each in attempts):
            source = max(filter(shared.get, made), key=lambda each: shared[each] * 10 ** (each.dbfs / 10), default=None)
            yield heard, {Other.NOISE if source and source.kind == Other.NOISE else Other.TALK: 1}, source


def _play_turn(table: Table, recordings: Recordings, name: str) -> float:
    """Schedules a turn's sounds, and gives the time of the next card."""
    rng = table.rng
    right = rng.choices(list(CALLS), list(CALLS.values()))
    last = table.play(name, right, rng.choices(list(MISTAKES), list(MISTAKES.values()))[0])
    ends = last.end if last else table.now + SILENT_TURN_SECONDS
    table.keep_company(name, right, ends)
    if rng.random() < DECOYS:
        kind = rng.choices(list(DECOY_KINDS), list(DECOY_KINDS.values()))[0]
        decoys = [each for each in recordings.of(kind) if each.text not in table.vocabulary.house_words]
        ends = table.disturb(rng.choice(decoys or recordings.of("word")), ends + CARD_SECONDS, rng.uniform(-6, 4)).end
    return ends + CARD_SECONDS


def examples(
    recordings: Recordings, model: Path, weights: Weights, seed: int, cache: shelve.Shelf[Scores]
) -> Iterator[Example]:
    """The examples of one game. Takes are learnt from the truth, but a recording is never compared with itself."""
    table = Table(recordings, random_setting(seed), seed)
    recogniser = CachedRecogniser(model, table.vocabulary, cache)
    pipeline = Pipeline(Classifier(table.vocabulary, recogniser, SpectralDetector.load(model), weights))
    seen: list[Heard] = []
    pipeline.classifier.observer = seen.append
    learnt: dict[Made, Known] = {}
    for turn in range(REGULARS_TURNS if table.setting.regulars else TURNS):
        name = NAMES[turn % len(NAMES)]
        until = _play_turn(table, recordings, name)
        while table.now < until:
            pipeline.feed(table.block())
        earlier = dict(learnt)
        for heard, truth, source in _best_of_each(seen, table.made[-RECENT_SOUNDS:]):
            assert heard.evidence
            known = [each for made, each in earlier.items() if not source or made.recording != source.recording]
            yield Example(heard.evidence, truth, source, name, latest(known))
            if source and source.player and isinstance(source.kind, Call) and truth == {source.kind: 1}:
                learnt[source] = Known(source.player, source.kind, heard.evidence.take)
        seen.clear()
