"""The paper's baseline: clusters of word vectors, without names."""

from collections import defaultdict

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from ...codebook.model import Category, Term
from ...german.vectors import Matrix, mean_cosine
from ..job import Job, Outcome
from ..reasons import NO_HEAD
from .terms_to_annotate import NOT_TO_ANNOTATE, default_number, terms_to_annotate

CUTS = (0.5, 0.6, 0.7, 0.8)


def clustering(job: Job) -> Outcome:
    number = job.settings.terms or default_number(job.terms)
    lemmas = [term.lemma for term in terms_to_annotate(job.terms, number)]
    vectors = job.vectors.embed(lemmas)
    categories = [
        Category(
            label=f"Gruppe {position}",
            terms=[Term(lemmas[member], reason="its vector is in this cluster") for member in members],
            scores={"T": mean_cosine(vectors[members])},
        )
        for position, members in enumerate(best_clusters(vectors, job.settings.min_size), 1)
    ]
    reasons = dict.fromkeys(lemmas, "its cluster is too small")
    left_out = {
        term.lemma: Term(
            term.lemma, reason=reasons.get(term.lemma, NOT_TO_ANNOTATE if term.head else NO_HEAD)
        )
        for term in job.terms
    }
    return Outcome(categories, left_out)


def best_clusters(vectors: Matrix, min_size: int) -> list[list[int]]:
    """The clusters, largest first, of the cut with the largest sum of T · n."""
    if len(vectors) < min_size:
        return []
    distances = squareform(np.clip(1 - vectors @ vectors.T, 0, None), checks=False)
    tree = linkage(distances, method="average")

    def cut(similarity: float) -> list[list[int]]:
        clusters = defaultdict(list)
        for member, cluster in enumerate(fcluster(tree, 1 - similarity, criterion="distance")):
            clusters[cluster].append(member)
        return sorted((c for c in clusters.values() if len(c) >= min_size), key=len, reverse=True)

    return max(map(cut, CUTS), key=lambda clusters: sum(mean_cosine(vectors[c]) * len(c) for c in clusters))
