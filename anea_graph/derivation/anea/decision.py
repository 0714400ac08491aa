"""From the evidence to groups of terms: which labels there are, and which terms each one holds."""

import numpy as np

from ...german.vectors import Matrix
from .groups import Group, Weighed
from .merging import merged
from .naming import name_all
from .placing import passes, place
from .selection import Market, assign, least_missed
from .worth import Worth, appraise, by_group

MAX_CATEGORIES = 25
SPARE = 6  # more labels are chosen, since some will be joined or turn out too small


def decide(weighed: Weighed, weights: Matrix) -> list[Group]:
    """The user's categories first, then the new ones by their worth."""
    settings, fixed = weighed.job.settings, len(weighed.seed.categories)
    room = max((settings.max_categories or MAX_CATEGORIES) - fixed, 0)
    worth = appraise(weighed, passes(weighed.evidence.confidence, settings.min_confidence), weights)
    groups = _gathered(weighed, worth, [*range(fixed), *_chosen(weighed, worth, room + SPARE)])
    given, found = groups[:fixed], list(filter(worth.of, groups[fixed:]))
    # A group that is joined or dropped frees its name, and by new names two more may turn out the same.
    for limit in room + SPARE, room, room:
        found.sort(key=worth.of, reverse=True)
        if settings.uses("naming"):
            name_all(weighed, found)
        if settings.uses("merging"):
            found = merged(weighed, found)
        place(weighed, given + found, worth, weights)
        while dropped := _dispensable(found, worth, settings.min_size, limit):
            found.remove(dropped)
            place(weighed, given + found, worth, weights)
    return given + sorted(found, key=worth.of, reverse=True)


def _chosen(weighed: Weighed, worth: Worth, limit: int) -> list[int]:
    """Activities get only what is left, since any other label says more of them: Therapie, Prüfung."""
    activities = len(weighed.candidates.labels) - 1
    given = worth.in_choice[:, : len(weighed.seed.categories)].max(axis=1, keepdims=True, initial=0)
    offers = np.maximum(worth.in_choice[:, :activities] - given, 0)
    chosen = Market(offers, worth.cost, weighed.job.settings.min_size).choose(limit)
    worth.withhold(np.flatnonzero(offers[:, chosen].any(axis=1)), activities)
    return chosen + [activities] * bool(worth.in_choice[:, activities].sum() > worth.cost)


def _gathered(weighed: Weighed, worth: Worth, columns: list[int]) -> list[Group]:
    """A group for each of these labels, with the terms that are worth the most under it."""
    homes = assign(worth.as_home[:, columns])
    return [
        Group(np.flatnonzero(homes == home), [column], weighed.evidence.confidence[:, column], [column])
        for home, column in enumerate(columns)
    ]


def _dispensable(groups: list[Group], worth: Worth, min_size: int, limit: int) -> Group | None:
    if small := [group for group in groups if len(group.rows) < min_size]:
        return small[-1]
    return groups[least_missed(by_group(worth.in_choice, groups))] if len(groups) > limit else None
