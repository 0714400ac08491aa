"""Giving each group its most fitting name."""

import numpy as np

from ...german.vectors import Matrix, unit
from .groups import Group, Weighed
from .selection import Flags
from .weights import UNLISTED_RANK

NAMES = 5
# What a name must have over a group, as shares of what the label that gathered it has.
MIN_CONFIDENCE = 0.3
MIN_PATHS, MIN_PATHS_IF_NEARER = 0.65, 0.3  # the latter if its class is the nearer one to the group
MIN_BEARERS, BEARING = 0.8, 0.15  # of the terms with this confidence
# Weights in a name's score, beside its word's nearness to the group.
CONFIDENCE, LAST_PART, SIZE, TYPICALITY, RARITY = 2.0, 0.8, 0.15, 0.9, 0.04
GATHERER = 0.2  # against the label that gathered the terms, which is sure of them for that very reason


def name(weighed: Weighed, group: Group, unused: Flags) -> None:
    """Rank labels by how near their word is to the group's, how sure, how clear a class and how plain.

    Paths run upwards, so the label that gathers the most terms is often one step too vague: Störung holds
    all that Krankheit does, and a little more.
    """
    candidates, space = weighed.candidates, weighed.space
    confidence = weighed.mean(group, weighed.evidence.confidence)
    columns = np.flatnonzero(unused & (confidence >= MIN_CONFIDENCE * confidence[group.column]))
    labels = [candidates.labels[column] for column in columns]
    words, centre = space.words(labels), unit(weighed.mean(group, weighed.profiles.words))
    scores = (
        words @ centre
        + space.whitened(words) @ space.whitened(centre)
        + CONFIDENCE * confidence[columns]
        + LAST_PART * weighed.mean(group, candidates.last_parts)[columns]
        + SIZE * np.log1p(candidates.sizes[columns])
        + TYPICALITY * candidates.typicality[columns]
        - RARITY * np.log([weighed.job.general.rank(label) or UNLISTED_RANK for label in labels])
        - GATHERER * (columns == group.column)
    )
    too_narrow = _too_narrow(weighed, group, centre)[columns]
    group.names = columns[np.lexsort((-scores, too_narrow))[:NAMES]].tolist()


def _too_narrow(weighed: Weighed, group: Group, centre: Matrix) -> Flags:
    """Vectors alone would name all parts of the body Bein, and all chemicals Flüssigkeit."""
    paths, shares = weighed.mean(group, weighed.candidates.paths), weighed.shares(group)
    bearers = shares @ (weighed.evidence.confidence[group.rows] >= BEARING) / shares.sum()
    nearness = weighed.candidates.prototypes @ centre
    least = np.where(nearness > nearness[group.column], MIN_PATHS_IF_NEARER, MIN_PATHS)
    narrow: Flags = (paths < least * paths[group.column]) | (bearers < MIN_BEARERS * bearers[group.column])
    return narrow
