"""Joining the groups that mean the same."""

import numpy as np

from ...german.vectors import unit
from .groups import Group, Weighed
from .naming import NAMES

# Cosines of two groups that mean the same: if each name defines the other, if they are synonyms, and else.
NEAR_CENTRE, NEARER_CENTRE, SAME_CENTRE = 0.55, 0.8, 0.84
SAME_CLASS, SYNONYMS = 0.78, 0.93  # of their names' prototypes: if only one defines the other, and else
SAME_WORD = 0.6  # of names that begin alike, whitened: Zeichenkette, Zeichenfolge
ADMITTED = 0.3  # mean confidence of one group's terms under the other's name
EXCHANGEABLE = 0.77  # the lesser of the two such means, plus the names' cosine
FEW_HEADS = 8  # with more, the narrower group is a kind in its own right: Gemüse beside Lebensmittel


def merged(weighed: Weighed, groups: list[Group]) -> list[Group]:
    """Join each group to an earlier one that means the same: Befehl to Anweisung, Software to Programm."""
    kept: list[Group] = []
    for group in groups:
        twins = (k for k in kept if _same_by_lexicon(weighed, group, k) or _same_by_use(weighed, group, k))
        if twin := next(twins, None):
            twin.rows = np.union1d(twin.rows, group.rows)
            twin.confidence = np.maximum(twin.confidence, group.confidence)
            twin.names = list(dict.fromkeys([twin.names[0], group.names[0], *twin.names]))[:NAMES]
        else:
            kept.append(group)
    return kept


def _same_by_lexicon(weighed: Weighed, *pair: Group) -> bool:
    """The less the lexicon says for it, the nearer the two groups' terms must be."""
    names = [weighed.label(group) for group in pair]
    edges = weighed.taxonomy.define_each_other(*names)
    nearness = np.vecdot(*(unit(weighed.mean(group, weighed.profiles.blended)) for group in pair))
    alike = np.vecdot(*(weighed.candidates.prototypes[group.names[0]] for group in pair))
    if edges == 2:
        return bool(nearness >= NEAR_CENTRE)
    if alike >= SYNONYMS or (max(nearness, alike) >= NEARER_CENTRE and weighed.taxonomy.are_synonyms(*names)):
        return True
    heads = min(len(set(weighed.profiles.families[group.rows])) for group in pair)
    return bool(edges and nearness >= SAME_CENTRE and alike >= SAME_CLASS and heads < FEW_HEADS)


def _same_by_use(weighed: Weighed, one: Group, other: Group) -> bool:
    """The names are near as words, and each would hold the other's terms: Tumor, Geschwulst."""
    space, confidence = weighed.space, weighed.evidence.confidence
    first, second = weighed.label(one), weighed.label(other)
    cosine = np.vecdot(*space.whitened(space.words([first, second])))
    crossed = [weighed.mean(a, confidence[:, b.names[0]]) for a, b in ((one, other), (other, one))]
    if min(crossed) >= ADMITTED and min(crossed) + cosine >= EXCHANGEABLE:
        return True
    # Near words that only end alike are siblings: Hardware, Software.
    return bool(max(crossed) >= ADMITTED and cosine >= SAME_WORD and first[:3] == second[:3])
