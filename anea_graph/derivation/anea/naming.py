"""Giving each group its most fitting name."""

import numpy as np

from ...german.vectors import unit
from .groups import Group, Weighed
from .profiles import WEAK
from .selection import Flags
from .weights import UNLISTED_RANK

NAMES = 5
VOUCHING = 0.35  # a name's say in a term's confidence, beside that of the labels that gathered the group
# A name's confidence over a group, as a share of that of the label that gathered it.
TO_OFFER, SURE = 0.45, 0.75
# Weights in a name's score, beside its word's nearness to the group and the terms' mean log-confidence.
CLASS, SIZE, RARITY, PATHS = 1.3, 0.3, 0.12, 0.1


def name_all(weighed: Weighed, groups: list[Group]) -> None:
    """No two groups get one name."""
    unused, confidence = weighed.free.copy(), weighed.evidence.confidence
    unused[[column for group in groups for column in group.columns]] = False
    for group in (group for group in groups if group.rows.size):
        unused[group.columns] = True
        possible = [kind in (None, weighed.kind(group)) for kind in weighed.candidates.kinds]
        group.names = _names(weighed, group, unused & possible)
        unused[group.names[0]] = False
        gathered, named = confidence[:, group.columns].max(axis=1), confidence[:, group.names[0]]
        group.confidence = (1 - VOUCHING) * gathered + VOUCHING * named


def _names(weighed: Weighed, group: Group, unused: Flags) -> list[int]:
    """Rank labels by how near their word and their class are to the group, how sure, and how plain.

    Paths run upwards, so the label that gathers the most terms is often one step too vague: Störung holds
    all that Krankheit does, and a little more.
    """
    candidates, space, confidence = weighed.candidates, weighed.space, weighed.evidence.confidence
    means, shares = weighed.mean(group, confidence), weighed.shares(group)
    sureness = means / means[group.columns[0]]
    columns = np.flatnonzero(unused & (sureness >= TO_OFFER))
    labels = [candidates.labels[column] for column in columns]
    words, centre = space.words(labels), unit(weighed.mean(group, weighed.profiles.words))
    as_word, as_class = (
        space.whitened(vectors) @ space.whitened(centre)
        for vectors in (words, candidates.prototypes[columns])
    )
    broad = candidates.broad[columns]  # a broad kind's labels are all as sure and as plain, and come first
    cells = np.ix_(group.rows, columns)
    scores = words @ centre + as_word
    scores += ~broad * (
        CLASS * as_class
        # By the logarithm, a name that fails a few terms loses much: not Virus for all germs.
        + shares @ np.log(confidence[cells] + 0.02) / shares.sum()
        # Of two near names, the one that the terms lead to: Jahreszeit, and not Sommer.
        + PATHS * np.log(shares @ (candidates.paths[cells] >= WEAK) / shares.sum() + 0.1)
        + SIZE * np.log1p(candidates.sizes[columns])
        - RARITY * np.log([weighed.job.general.rank(label) or UNLISTED_RANK for label in labels])
    )
    # A typical member is near as a word, but neither sure nor near as a class: Bein among parts of the body.
    member = (sureness[columns] < SURE) & (as_class < as_class[columns == group.columns[0]])
    return [int(column) for column in columns[np.lexsort((-scores, member, ~broad))[:NAMES]]]
