"""Fit the weights that turn hearing's evidence into probabilities, and cross-validate them by speaker."""

import argparse
import shelve
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from rich.progress import track
from scipy import optimize, sparse

from benchmarks import folds
from benchmarks.recordings import Recording, Recordings
from benchmarks.table import NAMES
from kakerlak import paths
from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.hearing.classifier import with_likeness
from kakerlak.hearing.evidence import Evidence, Features
from kakerlak.hearing.heard import Kind, Other
from kakerlak.hearing.memory import Comparison, voice_terms
from kakerlak.hearing.model import download
from kakerlak.hearing.weights import Weights, kind_of, terms
from training.scenes import Example, examples

# So many games give about 5,000 sounds, in two to seven minutes of one core.
GAMES = 42
# What the pipeline proposes depends on the weights. So a first round, on this many times fewer games, starts from
# weights that hear only talk, and the second round starts from its result.
FIRST_ROUND_DIVISOR = 6
FIRST_WEIGHTS = Weights({f"{kind}: bias": -5.0 for kind in ("word", "slurp", "mmm", "filler", "stammer")}, {})
# The penalty on the square of each standardised weight. The spectrum has many features and few speakers to fit them on.
PENALTY = 1.0
SPECTRUM_PENALTY = 30.0
# A term that never varies is a bias, and is scaled so that it is hardly penalised.
BIAS_SCALE = 0.1
# The share of the fit that each stage gets: nothing is learnt, the level of calls is, and the takes are too.
STAGE_SHARES = (0.2, 0.3, 0.5)
# The scenes have more noises than a game, so that there are enough to fit on, and each counts for less.
NOISE_IMPORTANCE = 0.5
# The same holds for false starts and for two calls in one proposal, of which one mistake gives several.
PART_IMPORTANCE = 0.2
# Below this margin, in nats, Vosk has no trace of a word.
FAINTEST_MARGIN = -4
# The upper ends of the bins in which the probabilities are checked against the truth.
BINS = (0.01, 0.1, 0.5, 0.9, 0.99, 1.0)
GROUPS = {"word": VEGETABLES} | {kind: (kind,) for kind in (Call.SLURP, Call.MMM, NoCall.FILLER, NoCall.STAMMER)}


@dataclass(frozen=True)
class Choice:
    """One choice between candidates, each with its terms and its share of the truth."""

    candidates: Sequence[Features]
    truth: Sequence[float]
    kinds: Sequence[Kind]
    source: Recording | None
    importance: float = 1


def sound_choices(example: Example) -> list[Choice]:
    """Each example counts at three stages of an evening, so that the weights hold however much has been learnt."""
    evidence, source = example.evidence, example.source
    learnt = with_likeness(evidence, Comparison(evidence.take, example.known), example.player)
    stages = {replace(evidence, usual_db=None): STAGE_SHARES[0], evidence: STAGE_SHARES[1], learnt: STAGE_SHARES[2]}
    choices = []
    for stage, share in stages.items():
        found = terms(stage)
        kinds = [kind_of(each) for each in found]
        truth = np.array([example.truth.get(kind, 0) * _is_audible(kind, stage) for kind in kinds])
        importance = share * truth.sum() * _importance(example)
        truth = truth / truth.sum() if truth.any() else np.array([example.truth.get(kind, 0) for kind in kinds])
        choices.append(Choice(list(found.values()), truth.tolist(), kinds, source and source.recording, importance))
    return choices


def _importance(example: Example) -> float:
    if Other.NOISE in example.truth:
        return NOISE_IMPORTANCE
    is_part_of_an_attempt = Other.TALK in example.truth and example.source and example.source.player
    return PART_IMPORTANCE if is_part_of_an_attempt else 1


def _is_audible(kind: Kind, evidence: Evidence) -> bool:
    """A word of which no evidence has a trace is a call that hearing missed, and the judge allows for those itself."""
    if kind not in VEGETABLES:
        return True
    margin = evidence.fit(evidence.best_words[kind])
    return margin > FAINTEST_MARGIN or evidence.likeness.get(kind, {}).get("has own", 0) > 0


def voice_choices(example: Example) -> list[Choice]:
    source = example.source
    if not (source and isinstance(source.kind, Call) and example.truth == {source.kind: 1} and example.known):
        return []
    rows = Comparison(example.evidence.take, example.known).voices(NAMES, source.kind)
    candidates = [dict(zip(voice_terms(source.kind), row, strict=True)) for row in rows]
    return [Choice(candidates, [name == source.player for name in NAMES], [source.kind] * len(NAMES), source.recording)]


class Regression:
    """A multinomial logistic regression whose candidates may share weights, with a ridge penalty."""

    def __init__(self, choices: Sequence[Choice], spectrum_features: Sequence[str] = ()) -> None:
        self.choices = choices
        rows = [candidate for choice in choices for candidate in choice.candidates]
        self.names = sorted({name for row in rows for name in row})
        columns = {name: number for number, name in enumerate(self.names)}
        values, places = (
            [value for row in rows for value in row.values()],
            [columns[name] for row in rows for name in row],
        )
        terms = sparse.csr_array((values, places, np.cumsum([0, *map(len, rows)])), dtype=float)
        counts = np.bincount(places, minlength=len(columns))
        variances = (terms * terms).sum(axis=0) / counts - (terms.sum(axis=0) / counts) ** 2
        self._scales = np.where(variances > 1e-9, np.sqrt(variances.clip(0)), BIAS_SCALE)
        self._terms = (terms @ sparse.diags_array(1 / self._scales)).astype(np.float32).toarray()
        self.truth = np.array([choice.truth for choice in choices], float)
        is_spectrum = [name.partition(": ")[2] in spectrum_features for name in self.names]
        self._penalties = np.where(is_spectrum, SPECTRUM_PENALTY, PENALTY)

    def log_probabilities(self, weights: np.ndarray) -> np.ndarray:
        scores = (self._terms @ weights.astype(np.float32)).astype(float).reshape(self.truth.shape)
        scores -= scores.max(axis=1, keepdims=True)
        return scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))

    def fit(self, used: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """The standardised weights that fit the chosen rows best."""
        importance = (used * np.array([choice.importance for choice in self.choices]))[:, None]

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            logs = self.log_probabilities(weights)
            slope = (importance * (np.exp(logs) - self.truth)).astype(
                np.float32
            ).ravel() @ self._terms + 2 * self._penalties * weights
            return self._penalties @ weights**2 - (importance * self.truth * logs).sum(), slope

        def curvature(weights: np.ndarray) -> np.ndarray:
            shares = np.exp(self.log_probabilities(weights)).astype(np.float32)
            terms = self._terms.reshape(*shares.shape, -1)
            centred = terms - np.einsum("ck,ckn->cn", shares, terms)[:, None]
            scaled = (centred * np.sqrt(importance * shares, dtype=np.float32)[..., None]).reshape(self._terms.shape)
            return scaled.T @ scaled + np.diag(2 * self._penalties)

        start = np.zeros(len(self.names)) if start is None else start
        return optimize.minimize(
            loss,
            start,
            jac=True,
            hess=curvature,
            method="trust-exact",
            tol=0.1,
            options={"initial_trust_radius": 5, "maxiter": 25},
        ).x

    def named(self, weights: np.ndarray) -> dict[str, float]:
        return dict(zip(self.names, (weights / self._scales).round(4).tolist(), strict=True))

    def left_out(self, recordings: Recordings) -> np.ndarray:
        """Which choices are of these recordings."""
        sources = set(recordings.all)
        return np.array([choice.source in sources for choice in self.choices])


def report(choices: Sequence[Choice], probabilities: np.ndarray) -> None:
    """Prints both error rates for each kind of attempt, and how well the probabilities are calibrated."""
    kinds, truth = np.array([choice.kinds for choice in choices], str), np.array([choice.truth for choice in choices])
    importance = np.array([choice.importance for choice in choices])
    print(f"{'on speakers left out':22}{'missed %':>10}{'others taken for it %':>24}")
    for name, members in GROUPS.items():
        is_member = np.isin(kinds, members)
        truly = (truth * is_member).max(axis=1) == 1
        missed = (probabilities * truth).max(axis=1) < 1 / 2
        taken = (probabilities * is_member * (truth == 0)).max(axis=1) > 1 / 2
        shares = np.average(missed, weights=importance * truly), np.average(taken, weights=importance)
        print(f"{name:22}{100 * shares[0]:10.1f}{100 * shares[1]:24.1f}")
    bins = np.searchsorted(BINS, probabilities.clip(max=1))
    for number, top in enumerate(BINS):
        in_bin = importance[:, None] * (bins == number) * ~np.isin(kinds, list(Other)) + 1e-12
        said, true = np.average(probabilities, weights=in_bin), np.average(truth, weights=in_bin)
        print(f"Probabilities up to {top:<5} have a mean of {said:.3f}, and {true:.3f} of them came true.")


def _regressions(found: Sequence[Example]) -> tuple[Regression, Regression]:
    sounds = Regression([choice for each in found for choice in sound_choices(each)], list(found[0].evidence.spectrum))
    return sounds, Regression([choice for each in found for choice in voice_choices(each)])


def fit(found: Sequence[Example]) -> Weights:
    sounds, voices = (each.named(each.fit(np.ones(len(each.choices)))) for each in _regressions(found))
    return Weights(sounds, voices)


def cross_validate(found: Sequence[Example], recordings: Recordings, work: Path) -> None:
    """Reports on the speakers that each fold leaves out, and keeps each fold's weights for the benchmarks."""
    sounds, voices = _regressions(found)
    sums, counts, weights = np.zeros(sounds.truth.shape), np.zeros((len(sounds.choices), 1)), None
    for fold in range(folds.FOLDS):
        unseen, folder = folds.left_out(recordings, fold), folds.folder_of(work, fold)
        rows = sounds.left_out(unseen)
        weights = sounds.fit(~rows, weights)
        sums[rows] += np.exp(sounds.log_probabilities(weights))[rows]
        counts[rows] += 1
        folder.mkdir(exist_ok=True)
        Weights(sounds.named(weights), voices.named(voices.fit(~voices.left_out(unseen)))).save(folder)
    scored = [row for row, choice in enumerate(sounds.choices) if counts[row] and choice.importance]
    report([sounds.choices[row] for row in scored], sums[scored] / counts[scored])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.weigh", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the measuring recordings, with their manifest.csv")
    parser.add_argument("--work", type=Path, required=True, help="for cached scores and each fold's weights")
    parser.add_argument("--model", type=Path, default=paths.built_in_model(), help="the model to fit the weights of")
    parser.add_argument("--games", type=int, default=GAMES)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    recordings, model, weights = Recordings(arguments.data), arguments.model, FIRST_WEIGHTS
    with shelve.open(str(arguments.work / "scores")) as cache:
        for games in (arguments.games // FIRST_ROUND_DIVISOR, arguments.games):
            seeds = track(range(games), "hearing games")
            found = [each for seed in seeds for each in examples(recordings, model, weights, seed, cache)]
            weights = fit(found)
    cross_validate(found, recordings, arguments.work)
    weights.save(model)
    (model / download.CHECKSUMS).write_bytes(download.checksums(model).encode())


if __name__ == "__main__":
    main()
