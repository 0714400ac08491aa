"""Voting: keep together the terms that several runs keep together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from scipy.cluster.hierarchy import DisjointSet

type Run = Mapping[str, Collection[str]]  # label -> terms


def vote(runs: Sequence[Run], min_size: int) -> dict[str, list[str]]:
    """Groups that end up under the same label become one category, since a label names only one."""
    labels = [{term: label for label, terms in run.items() for term in terms} for run in runs]
    linked = DisjointSet(sorted({term for run in labels for term in run}))
    for one, other in combinations(labels, 2):
        first: dict[tuple[str, str], str] = {}
        for term in sorted(one.keys() & other.keys()):
            linked.merge(first.setdefault((one[term], other[term]), term), term)

    categories: dict[str, list[str]] = defaultdict(list)
    for group in linked.subsets():
        if len(group) >= min_size:
            carried = Counter(run[term] for run in labels for term in group if term in run)
            categories[min(carried, key=lambda label: (-carried[label], label))] += sorted(group)
    return dict(categories)
