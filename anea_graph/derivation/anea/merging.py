"""Joining the groups that mean the same. A wrong join costs a whole type, and a missed one only a click."""

from itertools import product

from .groups import Group, Weighed
from .hypernyms import Taxonomy
from .kinds import ACTIVITY

# What adds to the whitened cosine of two labels' prototypes. Of two groups, the most alike labels count.
EXCHANGE = 0.7  # times the lesser mean confidence of one group's terms under the other's label
SYNONYMS, DEFINE_EACH_OTHER = 0.35, 0.5
BEGIN_ALIKE, NEAR_WORDS = 0.5, 0.55  # Bauteil, Bauelement; near words that end alike are siblings: Hardware
SMALL, FEW_HEADS = 0.2, 8  # with more, the smaller group may be a type of its own: Gestein beside Mineral
ACTIVITIES = 0.4  # if both groups consist of them; their nouns are defined too loosely to have near classes
SAME = 1.08


def merged(weighed: Weighed, groups: list[Group]) -> list[Group]:
    """Join each group to an earlier one that means the same: Befehl to Anweisung."""
    alike = _alike(weighed, sorted({column for group in groups for column in group.labels}))

    def likeness(one: Group, other: Group) -> float:
        if weighed.kind(one) or weighed.kind(other):
            return 0
        by_labels = max(alike[pair] for pair in product(one.labels, other.labels))
        return by_labels + _by_terms(weighed, one, other)

    kept: list[Group] = []
    for group in groups:
        if twin := next((other for other in kept if likeness(group, other) >= SAME), None):
            twin.join(group)
        else:
            kept.append(group)
    return kept


def absorbed(weighed: Weighed, groups: list[Group]) -> list[Group]:
    """A broad kind takes in the groups that have one of its names."""
    by_name = {name: g for g in groups if (kind := weighed.kind(g)) for name in kind.names}
    kept = []
    for group in groups:
        if (broad := by_name.get(weighed.label(group), group)) is group:
            kept.append(group)
        else:
            broad.join(group)
    return kept


def _alike(weighed: Weighed, columns: list[int]) -> dict[tuple[int, int], float]:
    """How alike each two labels are."""
    space, labels = weighed.space, [weighed.candidates.labels[column] for column in columns]
    classes, words = map(space.whitened, (weighed.candidates.prototypes[columns], space.words(labels)))
    as_classes, as_words = (classes @ classes.T).tolist(), (words @ words.T).tolist()
    return {
        (columns[a], columns[b]): as_classes[a][b]
        + _by_names(weighed.taxonomy, labels[a], labels[b], as_words[a][b])
        for a, b in product(range(len(columns)), repeat=2)
    }


def _by_names(taxonomy: Taxonomy, one: str, other: str, cosine: float) -> float:
    return max(
        SYNONYMS * taxonomy.are_synonyms(one, other),
        DEFINE_EACH_OTHER * taxonomy.define_each_other(one, other),
        BEGIN_ALIKE * (one[:3] == other[:3] and cosine >= NEAR_WORDS),
    )


def _by_terms(weighed: Weighed, one: Group, other: Group) -> float:
    exchange = min(float(weighed.mean(one, other.confidence)), float(weighed.mean(other, one.confidence)))
    heads = min(len(set(weighed.profiles.families[group.rows].tolist())) for group in (one, other))
    actions = weighed.evidence.confidence[:, weighed.candidates.kinds.index(ACTIVITY)]
    both_act = float(weighed.mean(one, actions) * weighed.mean(other, actions))
    return EXCHANGE * exchange + SMALL * (heads < FEW_HEADS) + ACTIVITIES * both_act
