"""A multinomial logistic regression whose candidates share groups of weights, with a ridge penalty."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy import linalg, optimize

from kakerlak.hearing.terms import Terms


class Choice(NamedTuple):
    """One choice between candidates, any of whose true ones is right."""

    candidates: Sequence[Terms]
    true: Sequence[bool]
    weight: float = 1


def fit(choices: Sequence[Choice], penalty: Callable[[str], float], left_out: Collection[str] = ()) -> Terms:
    """`penalty` gives each group's cost of a squared standardised weight. A group or term that is `left_out` gets 0."""
    width, rows = max(len(each.candidates) for each in choices), defaultdict(dict)
    absent, true = np.full((len(choices), width), -np.inf), np.zeros((len(choices), width), bool)
    for number, choice in enumerate(choices):
        absent[number, : len(choice.true)], true[number, : len(choice.true)] = 0, choice.true
        for place, candidate in enumerate(choice.candidates, number * width):
            for group in filter(candidate.get, candidate):
                rows[group][place] = candidate[group]
    names, blocks, ridges = {group: sorted(set().union(*rows[group].values())) for group in sorted(rows)}, [], []
    for group, own in names.items():  # A term that hardly varies is a bias, and is hardly penalised.
        terms = np.array([[row.get(name, 0) for name in own] for row in rows[group].values()], float)
        terms *= [{group, name}.isdisjoint(left_out) for name in own]
        blocks.append((np.array([*rows[group]]), terms))
        ridges.append(penalty(group) * np.maximum(terms.std(axis=0), 0.1 * np.abs(terms).mean(axis=0) + 1e-3) ** 2)
    ridge, ends = np.concatenate(ridges), np.cumsum([*map(len, ridges)])[:-1]
    curvature = linalg.block_diag(*(terms.T @ terms / 50 for _, terms in blocks)) + np.diag(ridge)
    to_weights, counts = linalg.inv(linalg.cholesky(curvature)), np.array([[each.weight] for each in choices])

    def loss(whitened: np.ndarray) -> tuple[float, np.ndarray]:
        """The search runs over whitened weights, which speeds it."""
        weights, scores = to_weights @ whitened, absent.copy()
        for (places, terms), part in zip(blocks, np.split(weights, ends), strict=True):
            scores.ravel()[places] += terms @ part
        odds = np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-30 * true
        total, of_true = odds.sum(axis=1, keepdims=True), (odds * true).sum(axis=1, keepdims=True)
        errors = (counts * odds * (1 / total - true / of_true)).ravel()
        gradient = np.concatenate([errors[places] @ terms for places, terms in blocks]) + ridge * weights
        return (counts * np.log(total / of_true)).sum() + ridge @ weights**2 / 2, gradient @ to_weights

    best = optimize.minimize(loss, 0 * ridge, jac=True, method="L-BFGS-B", options={"maxiter": 150, "ftol": 1e-6}).x
    parts = zip(names.items(), np.split((to_weights @ best).round(4), ends), strict=True)
    return {group: dict(zip(own, part.tolist(), strict=True)) for (group, own), part in parts}
