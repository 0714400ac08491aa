"""Giving each term its group, or none."""

import numpy as np

from ...german.vectors import Matrix
from .groups import Group, Weighed
from .selection import assign
from .worth import USUAL_CAUTION, Worth, by_group, passes

# A wrong term costs the reviewer the same whatever its weight, and a right one gains by its weight.
# So a light term needs better odds than the settings' least confidence, up to this many times.
MAX_CAUTION = 9
FULL_WEIGHT, USUAL_TERMS = 1.2, 1000  # among this many, about that of a term of the field that occurs twice


def place(weighed: Weighed, groups: list[Group], worth: Worth, weights: Matrix) -> None:
    """Of the groups where a term is sure enough for its weight, it takes the best, or else the surest."""
    settings = weighed.job.settings
    caution = _caution(weights)[:, None] if settings.uses("caution") else USUAL_CAUTION
    caution = np.maximum(caution, USUAL_CAUTION * weighed.guessed[:, None])  # a guess needs even odds
    confidence = weighed.confidence_in(groups)
    allowed = passes(confidence, settings.min_confidence, caution) & weighed.undecided[:, None]
    values = by_group(worth.as_home, groups)
    homes = assign(np.where(values > 0, 1 + values, confidence) * allowed)
    for home, group in enumerate(groups):
        group.rows = np.flatnonzero(homes == home)


def _caution(weights: Matrix) -> Matrix:
    """The more terms there are, the less of the reviewer's attention is left for a light one."""
    full_weight = FULL_WEIGHT * (len(weights) / USUAL_TERMS) ** 0.5
    return np.clip(full_weight / weights, 1, MAX_CAUTION)
