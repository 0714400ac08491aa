"""The five classifiers, and their vote."""

import warnings
from collections.abc import Mapping, Sequence
from itertools import batched
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits
lazy from sklearn.calibration import CalibratedClassifierCV
lazy from sklearn.ensemble import RandomForestClassifier
lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.metrics import f1_score
lazy from sklearn.neighbors import KNeighborsClassifier
lazy from sklearn.neural_network import MLPClassifier
lazy from sklearn.svm import SVC

from .features import Features, Matrix, Rows
lazy from .textcnn import TextCNN

VOTERS = ("rf", "knn", "svm", "mlp", "textcnn")
CLASSIFIERS = (*VOTERS, "vote")
_CHUNK = 1000  # phrases whose word vectors are held at a time


class Classifiers:
    """Each is trained when it is first asked."""

    def __init__(self, features: Features, train: Mapping[str, str]) -> None:
        self._features = features
        self._rows = features.rows(list(train))
        labels, self._classes = np.unique(list(train.values()), return_inverse=True)
        self.labels: list[str] = labels.tolist()
        # Made here, because a limit on threads holds only for the libraries that are already loaded.
        self._untrained = _untrained(self._classes)
        self._trained: dict[str, Any] = {}

    def probabilities(self, name: str, phrases: Sequence[str]) -> Matrix:
        """A row for each phrase and a column for each label. The vote is the mean of all five."""
        voters = VOTERS if name == "vote" else (name,)
        chunks = map(self._features.rows, batched(phrases, _CHUNK, strict=False))
        # Threads gain nothing on matrices this small, and make the sums depend on the number of cores.
        with threadpool_limits(1):
            return np.vstack([np.mean([self._ask(v, rows) for v in voters], axis=0) for rows in chunks])

    def macro_f1(self, name: str, labelled: Mapping[str, str]) -> float:
        guesses = [self.labels[best] for best in self.probabilities(name, list(labelled)).argmax(axis=1)]
        return float(f1_score(list(labelled.values()), guesses, average="macro", zero_division=0))

    def _ask(self, name: str, rows: Rows) -> Any:
        def shaped(rows: Rows) -> Any:
            return rows if name == "textcnn" else np.hstack([rows.vectors, rows.others])

        if name not in self._trained:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                self._trained[name] = self._untrained[name].fit(shaped(self._rows), self._classes)
        return self._trained[name].predict_proba(shaped(rows))


def _untrained(classes: Any) -> dict[str, Any]:
    folds = min(5, int(np.bincount(classes).min()))
    return {
        "rf": RandomForestClassifier(100, random_state=0),
        "knn": KNeighborsClassifier(min(5, len(classes))),
        "svm": CalibratedClassifierCV(SVC(), cv=folds, ensemble=False),
        "mlp": MLPClassifier((100, 50), random_state=0),
        "textcnn": TextCNN(),
    }
