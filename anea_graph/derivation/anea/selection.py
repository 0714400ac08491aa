"""Choosing the set of labels that describes the most of the field's terms, most closely."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...german.vectors import Matrix

type Places = NDArray[np.intp]
type Flags = NDArray[np.bool_]

MIN_SPLIT = 5  # a label with fewer terms counts only those that have no other


@dataclass
class Market:
    """What each label offers. A set of labels is worth the sum of each term's best value, less its cost."""

    values: Matrix  # terms by labels; 0 where the term is no kind of the label
    cost: float  # of a category: the reviewer's and the annotators' attention
    min_size: int

    def choose(self, limit: int) -> list[int]:
        """Take the best label again and again, then let each give way to a better one."""
        chosen: list[int] = []
        while len(chosen) < limit and (best := self._best_beside(chosen)) is not None:
            chosen.append(best)
        for label in list(chosen):
            chosen.remove(label)
            if (best := self._best_beside(chosen)) is not None:
                chosen.append(best)
        return chosen

    def _best_beside(self, chosen: list[int]) -> int | None:
        terms, labels = self._cells
        held = self.values[:, chosen].max(axis=1, initial=0)[terms]
        better = np.maximum(self._offers - held, 0)
        count = self.values.shape[1]
        sizes = np.bincount(labels, better > 0, count)
        gains = np.bincount(labels, better * ((held == 0) | (sizes[labels] >= MIN_SPLIT)), count)
        gains *= sizes >= self.min_size
        return int(gains.argmax()) if gains.max(initial=0) > self.cost else None

    def __post_init__(self) -> None:
        self._cells = self.values.nonzero()
        self._offers = self.values[self._cells]


def assign(values: Matrix) -> Places:
    """Each term's best column, or -1."""
    if not values.size:
        return np.full(len(values), -1)
    return np.where(values.max(axis=1) > 0, values.argmax(axis=1), -1)


def least_missed(values: Matrix) -> int:
    """The column whose terms would lose the least by going to their next best."""
    second, best = np.sort(np.pad(values, ((0, 0), (0, 1))), axis=1)[:, -2:].T
    return int(np.bincount(values.argmax(axis=1), best - second, values.shape[1]).argmin())
