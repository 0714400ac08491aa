"""Choosing the set of labels that describes the most of the field's terms, most closely."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...german.vectors import Matrix

Places = NDArray[np.intp]
Flags = NDArray[np.bool_]

TAKEOVER = 0.7  # how much it counts to describe better what another label already has
MIN_SPLIT = 5  # a label with fewer terms counts only those that have no other
SAME_TERMS = 0.55  # two labels mean the same if each would take this share of the other's heads


@dataclass
class Market:
    """What each label offers. A set of labels is worth the sum of each term's best value, less its cost."""

    values: Matrix  # terms by labels; 0 where the term is no kind of the label
    cost: float  # of a category: the reviewer's and the annotators' attention
    rivals: Flags  # labels by labels: the two mean the same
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
        while chosen and (sizes := self._sizes(chosen)).min() < self.min_size:
            chosen.pop(int(sizes.argmin()))
        return chosen

    def _best_beside(self, chosen: list[int]) -> int | None:
        terms, labels = self._cells
        held = self.values[:, chosen].max(axis=1, initial=0)[terms]
        better = np.maximum(self._offers - held, 0)
        count = self.values.shape[1]
        sizes = np.bincount(labels, better > 0, count)
        gains = np.bincount(
            labels, better * np.where(held > 0, TAKEOVER * (sizes[labels] >= MIN_SPLIT), 1), count
        )
        gains *= (sizes >= self.min_size) & ~self.rivals[chosen].any(axis=0)
        return int(gains.argmax()) if gains.max(initial=0) > self.cost else None

    def _sizes(self, chosen: list[int]) -> Places:
        homes = assign(self.values[:, chosen])
        return np.bincount(homes[homes >= 0], minlength=len(chosen))

    def __post_init__(self) -> None:
        self._cells = self.values.nonzero()
        self._offers = self.values[self._cells]


def assign(values: Matrix) -> Places:
    """Each term's best column, or -1."""
    if not values.size:
        return np.full(len(values), -1)
    return np.where(values.max(axis=1) > 0, values.argmax(axis=1), -1)


def find_rivals(members: Flags, damping: Matrix) -> Flags:
    """Count heads rather than terms: Software is no other word for Server, however many servers there are."""
    weighted = members / damping
    shared = weighted.T @ weighted
    shares = shared / np.maximum(shared.diagonal(), 1e-9)
    rivals: Flags = np.minimum(shares, shares.T) > SAME_TERMS
    return rivals
