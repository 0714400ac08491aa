"""A candidate category's quality Q, and the filter."""

from collections.abc import Mapping
from math import log2
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ...german.vectors import Matrix, mean_cosine
from ..settings import Settings

type Members = dict[str, int]  # term -> its distance to the label
type WordVectors = Mapping[str, Matrix]


class Quality(NamedTuple):
    T: float  # how alike the terms are
    L: float  # how like the label they are
    d: float
    Q: float


def quality(label: str, members: Members, vectors: WordVectors) -> Quality:
    if not members:
        return Quality(0.0, 0.0, 1.0, 0.0)
    terms = np.array([vectors[term] for term in sorted(members)])
    between, to_label = mean_cosine(terms), float((terms @ vectors[label]).mean())
    distance = fmean([d for d in members.values() if d] or [1])
    q = between * to_label * (between + to_label) * max(log2(len(members)), 1) * distance
    return Quality(between, to_label, distance, q)


def passes_filter(scores: Quality, size: int, terms_to_annotate: int, settings: Settings) -> bool:
    return (
        settings.min_term_similarity <= scores.T
        and settings.min_label_similarity <= scores.L
        and settings.min_size <= size <= settings.max_share * terms_to_annotate
    )
