"""A multinomial logistic regression whose candidates share groups of weights, with a ridge penalty."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import linalg, optimize

from kakerlak.hearing.terms import Terms

MOST_ITERATIONS = 150
# A term that hardly varies is a bias, and is scaled so that it is hardly penalised.
BIAS_SCALE = 0.1


@dataclass(frozen=True)
class Choice:
    """One choice between candidates, any of whose true ones is right."""

    candidates: Sequence[Terms]
    true: Sequence[bool]
    weight: float = 1


@dataclass(frozen=True)
class _Group:
    """The terms of one group, with a row for each candidate that has it. They are whitened, which speeds the fit."""

    names: list[str]
    places: np.ndarray
    whitened: np.ndarray
    to_weights: np.ndarray
    ridge: np.ndarray

    @classmethod
    def of(cls, rows: dict[int, dict[str, float]], penalty: float) -> "_Group":
        names = sorted({name for row in rows.values() for name in row})
        terms = np.array([[row.get(name, 0) for name in names] for row in rows.values()], float)
        ridge = penalty * np.maximum(terms.std(axis=0), BIAS_SCALE * np.abs(terms).mean(axis=0) + 1e-3) ** 2
        to_weights = linalg.inv(linalg.cholesky(terms.T @ terms / 50 + np.diag(ridge)))
        return cls(names, np.array(list(rows)), terms @ to_weights, to_weights, ridge)


def fit(
    choices: Sequence[Choice], penalty: Callable[[str], float], left_out: Collection[str] = ()
) -> dict[str, dict[str, float]]:
    """`penalty` gives, for each group, the cost of the square of a standardised weight.

    A group or a term that is `left_out` gets a weight of zero.
    """
    width, rows = max(len(each.candidates) for each in choices), defaultdict(dict)
    absent, true = np.full((len(choices), width), -np.inf), np.zeros((len(choices), width), bool)
    for number, choice in enumerate(choices):
        absent[number, : len(choice.true)], true[number, : len(choice.true)] = 0, choice.true
        for place, candidate in enumerate(choice.candidates, number * width):
            for group, features in candidate.items():
                if features:
                    rows[group][place] = (
                        {name: 0 if {group, name} & {*left_out} else value for name, value in features.items()}
                        if left_out
                        else features
                    )
    groups = {name: _Group.of(rows[name], penalty(name)) for name in sorted(rows)}
    counts = np.array([[each.weight] for each in choices])
    ends = np.cumsum([len(each.names) for each in groups.values()])

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        parts, scores = list(zip(groups.values(), np.split(parameters, ends[:-1]), strict=True)), absent.flatten()
        for group, part in parts:
            scores[group.places] += group.whitened @ part
        scores = scores.reshape(true.shape)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-30 * true
        total, of_true = odds.sum(axis=1, keepdims=True), (odds * true).sum(axis=1, keepdims=True)
        errors = (counts * odds * (1 / total - true / of_true)).ravel()
        value, gradients = (counts * np.log(total / of_true)).sum(), []
        for group, part in parts:
            weights = group.to_weights @ part
            value += group.ridge @ weights**2 / 2
            gradients.append(errors[group.places] @ group.whitened + (group.ridge * weights) @ group.to_weights)
        return value, np.concatenate(gradients)

    options = {"maxiter": MOST_ITERATIONS, "ftol": 1e-6}
    best = optimize.minimize(loss, np.zeros(ends[-1]), jac=True, method="L-BFGS-B", options=options).x
    return {
        name: dict(zip(group.names, (group.to_weights @ part).round(4).tolist(), strict=True))
        for (name, group), part in zip(groups.items(), np.split(best, ends[:-1]), strict=True)
    }
