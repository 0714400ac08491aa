"""How much each term matters: frequent in the texts, and far more so than in general German."""

from collections import Counter

import numpy as np

from ...german.vectors import Matrix, Vectors
from ..terms import FoundTerm

FREQUENCY_POWER = 0.7
COMMON, FULLY_SPECIFIC = 0.5, 3  # powers of ten above the general frequency
CHANCE, COMPOUND_CHANCE = 0.5, 1  # mentions that any head, and any compound, might have
UNLISTED_RANK = 600_000


def term_weights(terms: list[FoundTerm], words: int, general: Vectors, by_specificity: bool = True) -> Matrix:
    """A compound is as specific as its head. If it recurs, it may be more so: Springform."""
    weights = np.array(
        [term.count**FREQUENCY_POWER * (1 if term.head else 0.5) for term in terms], np.float32
    )
    if not by_specificity:
        return weights
    mentions: Counter[str] = Counter()
    for term in terms:
        mentions[term.family] += term.count
    of_heads = _specificity([(t.family, mentions[t.family] - CHANCE) for t in terms], words, general)
    own = _specificity([(t.lemma, t.count - COMPOUND_CHANCE) for t in terms], words, general)
    return weights * np.maximum(of_heads, own) ** 2


def _specificity(mentions: list[tuple[str, float]], words: int, general: Vectors) -> Matrix:
    here = np.array([max(count, 1e-3) / words for _, count in mentions], np.float32)
    ranks = np.array([general.rank(word) or UNLISTED_RANK for word, _ in mentions], np.float32)
    elsewhere = 0.08 / (ranks + 10)  # Zipf's law
    specificity: Matrix = np.clip((np.log10(here / elsewhere) - COMMON) / (FULLY_SPECIFIC - COMMON), 0.05, 1)
    return specificity
