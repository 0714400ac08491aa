"""Logistic regression over named features, kept as a plain table of weights.

Every score of the default method is a row of log odds, one for each type, against "no entity".
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.feature_extraction import DictVectorizer
lazy from sklearn.linear_model import LogisticRegression

type Odds = NDArray[np.float64]
type Weights = dict[str, list[float]]

BIAS = "bias"
_SUREST = 0.01  # no single piece of evidence may rule a type out


def score(weights: Weights, features: Iterable[str]) -> Odds:
    return np.add.reduce([weights[BIAS], *(weights[name] for name in features if name in weights)])


def probabilities(odds: Odds) -> Odds:
    """Of each type, and last of no entity."""
    raised = np.exp(np.append(odds, 0) - max(0, odds.max()))
    return raised / raised.sum()


def log_odds(shares: Odds) -> Odds:
    logs = np.log(np.maximum(shares, _SUREST))
    return logs[:-1] - logs[-1]


def sure(index: int, types: int, probability: float = 0.95) -> Odds:
    shares = np.full(types + 1, (1 - probability) / types)
    shares[index] = probability
    return log_odds(shares)


def rounded(odds: Odds) -> list[float]:
    return [round(value, 2) for value in odds.tolist()]


def train(
    examples: Sequence[Mapping[str, float]],
    classes: Sequence[int],
    weights: Sequence[float],
    types: int,
    freedom: float,
) -> Weights:
    """Class number `types` is no entity. The lower `freedom` is, the nearer the weights stay to zero."""
    # A faint example of each class keeps the table whole where the papers show none.
    every = range(types + 1)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([*examples, *({BIAS: 0} for _ in every)])
    regression = LogisticRegression(alpha=1 / freedom, tol=1e-3, max_iter=150)
    # With one thread the sums, and so the model, do not depend on the machine's cores.
    with threadpool_limits(1), warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        regression.fit(matrix, [*classes, *every], sample_weight=[*weights, *(0.1 for _ in every)])
    table = np.vstack([regression.coef_.T, regression.intercept_])
    table = -table if types == 1 else table[:, :-1] - table[:, -1:]
    rows = dict(zip(vectorizer.feature_names_, table, strict=False))
    return {name: rounded(row) for name, row in rows.items() if abs(row).max() >= 0.02} | {
        BIAS: rounded(table[-1])
    }


def balanced(classes: Sequence[int], weights: Sequence[float]) -> list[float]:
    """Scale the weights so that all classes weigh the same."""
    totals = np.bincount(classes, weights)
    return (np.array(weights) * totals.sum() / max(1, len(set(classes))) / totals[list(classes)]).tolist()
