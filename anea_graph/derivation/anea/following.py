"""Which of the lexicon's labels a user's category stands for. It takes in their terms."""

from collections.abc import Iterator

import numpy as np

from ...german.vectors import Matrix
from .groups import Weighed
from .kinds import KINDS
from .seed import MIN_AGREEMENT, UNDECIDED
from .selection import Flags

LIKELY = 0.5  # the confidence at which a label holds a term
FIRM = 0.9  # of a term's greatest confidence; with that much, it stays even where another label fits better
ALIKE = 0.6  # cosine of a label's prototype to a category's, at which one example is enough


def follow_labels(weighed: Weighed) -> None:
    """Raise the evidence for each of the user's categories to that for the labels which it stands for."""
    if not weighed.seed.categories:
        return
    confidence, fit, paths = weighed.evidence.confidence, weighed.evidence.fit, weighed.candidates.paths
    firm = np.maximum(FIRM * confidence.max(axis=1), LIKELY)
    for place, columns in enumerate(_followed(weighed)):
        for column in columns:
            sure = confidence[:, column]
            confidence[:, place] = np.maximum(confidence[:, place], sure)
            fit[:, place] = np.maximum(fit[:, place], fit[:, column] * (sure >= LIKELY))
            paths[:, place] = np.maximum(paths[:, place], sure >= firm)


def _followed(weighed: Weighed) -> Iterator[list[int]]:
    """The label of each category's name, and those that hold its terms and few that were put elsewhere."""
    seed, evidence, prototypes = weighed.seed, weighed.evidence, weighed.candidates.prototypes
    lemmas, labels = np.array([t.lemma for t in weighed.profiles.terms]), np.array(weighed.candidates.labels)
    homes, of_lexicon = seed.homes(weighed.profiles), np.arange(len(labels)) >= len(seed.categories)
    agreeing = MIN_AGREEMENT * (evidence.confidence[homes != UNDECIDED] >= LIKELY).sum(axis=0)
    for place, name in enumerate(seed.nouns):
        confidence, fit = evidence.confidence[homes == place], evidence.fit[homes == place]
        holds, needed = confidence >= LIKELY, np.where(prototypes @ prototypes[place] >= ALIKE, 1, 2)
        # A label that holds the name itself is too broad: whoever wrote Antibiotikum wants no other drug.
        too_broad = (evidence.confidence[lemmas == name] >= LIKELY).any(axis=0)
        allowed = of_lexicon & ~too_broad & (holds.sum(axis=0) >= np.maximum(needed, agreeing))
        named = np.flatnonzero(of_lexicon & (labels == name)).tolist()
        named += [weighed.candidates.kinds.index(kind) for kind in KINDS if name in kind.names]
        yield _covering((2 * confidence - 1) * fit * holds, allowed, named)


def _covering(values: Matrix, allowed: Flags, chosen: list[int]) -> list[int]:
    """Add the closest label for the examples that have none: Vogel for Amsel and Meise, and not Tier."""
    while (gains := values[~values[:, chosen].any(axis=1)].sum(axis=0) * allowed).any():
        chosen = [*chosen, int(gains.argmax())]
    return chosen
