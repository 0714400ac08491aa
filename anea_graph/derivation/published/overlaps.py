"""The three steps that turn overlapping candidates into categories that share no term."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean

from .quality import Members, WordVectors, quality

type Candidates = dict[str, Members]  # by label


def drop_equal_term_sets(candidates: Candidates, q: Mapping[str, float]) -> Candidates:
    best: dict[frozenset[str], str] = {}
    for label in _by_quality(candidates, q):
        best.setdefault(frozenset(candidates[label]), label)
    return {label: candidates[label] for label in best.values()}


def drop_large_overlaps(candidates: Candidates, q: Mapping[str, float]) -> Candidates:
    ranked = _by_quality(candidates, q)

    def best_rival(label: str) -> str:
        terms = candidates[label].keys()
        return next(rival for rival in ranked if 2 * len(terms & candidates[rival].keys()) >= len(terms))

    return {label: candidates[label] for label in ranked if best_rival(label) == label}


def settle_shared_terms(candidates: Candidates, vectors: WordVectors, min_size: int) -> Candidates:
    homes = defaultdict(list)
    for label, members in candidates.items():
        for term in members:
            homes[term].append(label)
    shared = {term for term, labels in homes.items() if len(labels) > 1}
    settled = {
        label: {term: d for term, d in members.items() if term not in shared or term == label}
        for label, members in candidates.items()
    }
    waiting = {term for term in shared if term not in homes[term]}

    def similarity(term: str, label: str) -> float:
        to_terms = [float(vectors[term] @ vectors[other]) for other in settled[label]]
        return fmean(to_terms or [0]) + float(vectors[term] @ vectors[label])

    q = {label: quality(label, members, vectors).Q for label, members in settled.items()}
    for source in _by_quality(settled, q):
        for term in sorted(waiting & candidates[source].keys()):
            waiting.remove(term)
            home = max(homes[term], key=lambda label: similarity(term, label))
            settled[home][term] = candidates[home][term]
    return {label: members for label, members in settled.items() if len(members) >= min_size}


def _by_quality(candidates: Candidates, q: Mapping[str, float]) -> list[str]:
    return sorted(candidates, key=lambda label: (-q[label], label))
