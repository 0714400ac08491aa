"""Joining the groups that mean the same. A wrong join costs a whole type, and a missed one only a click."""

from .groups import Group, Weighed
from .hypernyms import Taxonomy

# What adds to the whitened cosine of two labels' prototypes.
EXCHANGE = 0.7  # times the lesser mean confidence of one group's terms under the other's label
SYNONYMS, DEFINE_EACH_OTHER = 0.35, 0.5
BEGIN_ALIKE, NEAR_WORDS = 0.5, 0.55  # Bauteil, Bauelement; near words that end alike are siblings: Hardware
SMALL, FEW_HEADS = 0.2, 8  # with more, the smaller group may be a type of its own: Gestein beside Mineral
SAME = 1.08


def merged(weighed: Weighed, groups: list[Group]) -> list[Group]:
    """Join each group to an earlier one that means the same: Befehl to Anweisung."""
    kept: list[Group] = []
    for group in groups:
        if twin := _twin(weighed, group, kept):
            twin.join(group)
        else:
            kept.append(group)
    return kept


def _twin(weighed: Weighed, group: Group, others: list[Group]) -> Group | None:
    space, groups = weighed.space, [group, *others]
    classes = space.whitened(weighed.candidates.prototypes[[each.names[0] for each in groups]])
    words = space.whitened(space.words(map(weighed.label, groups)))
    for other, as_class, as_word in zip(others, classes[1:] @ classes[0], words[1:] @ words[0], strict=True):
        by_names = _by_names(weighed.taxonomy, weighed.label(group), weighed.label(other), as_word)
        if as_class + by_names + _by_terms(weighed, group, other) >= SAME:
            return other
    return None


def _by_names(taxonomy: Taxonomy, one: str, other: str, cosine: float) -> float:
    return max(
        SYNONYMS * taxonomy.are_synonyms(one, other),
        DEFINE_EACH_OTHER * taxonomy.define_each_other(one, other),
        BEGIN_ALIKE * (one[:3] == other[:3] and cosine >= NEAR_WORDS),
    )


def _by_terms(weighed: Weighed, one: Group, other: Group) -> float:
    exchange = min(float(weighed.mean(one, other.confidence)), float(weighed.mean(other, one.confidence)))
    heads = min(len(set(weighed.profiles.families[group.rows].tolist())) for group in (one, other))
    return EXCHANGE * exchange + SMALL * (heads < FEW_HEADS)
