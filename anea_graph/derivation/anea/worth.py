"""What it is worth to put each term under each label."""

from dataclasses import dataclass

import numpy as np

from ...german.vectors import Matrix, unit
from .groups import Group, Weighed
from .profiles import STRONG
from .selection import Flags

COST = 0.003  # a category must earn this share of what all labels together could
USUAL_CAUTION = 3  # makes even odds of the default least confidence
MIN_LINKED = 2  # terms that the lexicon itself puts closely below a label
# A label that is a term's last part tells little that the word does not, so it earns less in the choice.
# Once it is chosen, it is where a reader looks for the term.
LAST_PART_IN_CHOICE, LAST_PART_AS_HOME = 0.8, 2


@dataclass
class Worth:
    """Terms by labels; 0 where the term is no kind of the label."""

    in_choice: Matrix
    as_home: Matrix
    cost: float  # of a category

    def of(self, group: Group) -> float:
        return float(by_group(self.in_choice, [group])[group.rows].sum())

    def withhold(self, terms: Flags, labels: Flags) -> None:
        cells = np.ix_(terms, labels)
        self.in_choice[cells] = self.as_home[cells] = 0


def passes(confidence: Matrix, least: float, caution: Matrix | float = USUAL_CAUTION) -> Flags:
    """Whether the odds are at least `caution` times those of the least confidence."""
    return confidence * (1 - least) >= caution * least * (1 - confidence)


def appraise(weighed: Weighed, weights: Matrix) -> Worth:
    """What is firmly linked to a user's category is worth nothing to another label."""
    candidates, fixed = weighed.candidates, len(weighed.seed.categories)
    members = passes(weighed.evidence.confidence, weighed.job.settings.min_confidence)
    values = members * _values(weighed, members) * (weights * weighed.undecided)[:, None]
    cost = COST * float(values.max(axis=1, initial=0).sum())
    linked = members & (candidates.paths >= STRONG)
    usable = weighed.free & (linked.sum(axis=0) >= MIN_LINKED)
    values[:, fixed:] *= ~linked[:, :fixed].any(axis=1, keepdims=True) & usable[fixed:]
    in_choice, as_home = (
        values * np.where(candidates.last_parts, np.float32(factor), 1)
        for factor in (LAST_PART_IN_CHOICE, LAST_PART_AS_HOME)
    )
    return Worth(in_choice, as_home, cost)


def by_group(values: Matrix, groups: list[Group]) -> Matrix:
    """Terms by groups: the greatest value under any of a group's labels."""
    return np.array([values[:, group.columns].max(axis=1) for group in groups]).reshape(-1, len(values)).T


def _values(weighed: Weighed, members: Flags) -> Matrix:
    """The surer and the closer, the more. At even odds, the review costs what it gains."""
    confidence, fit = weighed.evidence.confidence, weighed.evidence.fit.copy()
    if weighed.job.settings.uses("vagueness"):
        fit *= np.clip(1 - unit(weighed.profiles.sums(members)) @ weighed.space.emptiness, 0.05, 1)
    values: Matrix = np.maximum(2 * confidence - 1, 0.02 * confidence) * fit
    return values
