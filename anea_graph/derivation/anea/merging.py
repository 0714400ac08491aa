"""Joining the groups that mean the same. A wrong join costs a whole type, and a missed one only a click."""

import numpy as np

from .groups import Group, Weighed

# What adds to the whitened cosine of two labels' prototypes.
EXCHANGE = 0.7  # times the lesser mean confidence of one group's terms under the other's label
SYNONYMS, DEFINE_EACH_OTHER = 0.35, 0.5
BEGIN_ALIKE, NEAR_WORDS = 0.5, 0.55  # Bauteil, Bauelement; near words that end alike are siblings: Hardware
SMALL, FEW_HEADS = 0.2, 8  # with more, the smaller group may be a type of its own: Gestein beside Mineral
SAME = 1.08


def merged(weighed: Weighed, given: list[Group], found: list[Group]) -> list[Group]:
    """Join each new group to an earlier one that means the same: Befehl to Anweisung."""
    kept: list[Group] = []
    for group in found:
        if twin := next((other for other in given + kept if likeness(weighed, group, other) >= SAME), None):
            twin.join(group)
        else:
            kept.append(group)
    return kept


def likeness(weighed: Weighed, one: Group, other: Group) -> float:
    taxonomy, pair = weighed.taxonomy, (one, other)
    first, second = map(weighed.label, pair)
    prototypes = weighed.space.whitened(weighed.candidates.prototypes[[group.names[0] for group in pair]])
    exchange = min(weighed.mean(one, other.confidence), weighed.mean(other, one.confidence))
    heads = min(len(set(weighed.profiles.families[group.rows])) for group in pair)
    words = weighed.space.whitened(weighed.space.words([first, second]))
    stated = max(
        SYNONYMS * taxonomy.are_synonyms(first, second),
        DEFINE_EACH_OTHER * (taxonomy.define_each_other(first, second) == 2),
        BEGIN_ALIKE * (first[:3] == second[:3] and np.vecdot(*words) >= NEAR_WORDS),
    )
    return float(np.vecdot(*prototypes) + EXCHANGE * exchange + stated + SMALL * (heads < FEW_HEADS))
