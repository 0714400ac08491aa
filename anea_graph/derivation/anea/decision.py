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
VOUCHING = (
    0.35  # the say of a group's name in a term's confidence, beside that of the labels that gathered it
)


def decide(weighed: Weighed, weights: Matrix) -> list[Group]:
    """The user's categories first, then the new ones by their worth."""
    settings, fixed = weighed.job.settings, len(weighed.seed.categories)
    room = (settings.max_categories or MAX_CATEGORIES) - fixed
    worth = appraise(weighed, passes(weighed.evidence.confidence, settings.min_confidence), weights)
    groups = _gathered(weighed, worth, [*range(fixed), *_chosen(weighed, worth, room + SPARE)])
    given = groups[:fixed]
    found = _named(weighed, given, sorted(filter(worth.of, groups[fixed:]), key=worth.of, reverse=True))
    while True:
        place(weighed, given + found, worth, weights)
        if small := [group for group in found if len(group.rows) < settings.min_size]:
            found.remove(small[-1])
        elif len(found) > max(room, 0):
            found.pop(least_missed(by_group(worth.in_choice, found)))
        else:
            return given + sorted(found, key=worth.of, reverse=True)


def _chosen(weighed: Weighed, worth: Worth, limit: int) -> list[int]:
    """Activities get only what is left, since any other label says more of them: Therapie, Prüfung."""
    activities = len(weighed.free) - 1
    offers = (worth.in_choice * weighed.free)[:, :activities]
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


def _named(weighed: Weighed, given: list[Group], found: list[Group]) -> list[Group]:
    uses = weighed.job.settings.uses
    for _ in range(2):  # two groups may turn out the same only by their better names
        if uses("merging"):
            found = merged(weighed, given, found)
        if uses("naming"):
            name_all(weighed, found)
    for group in found:
        by_name = weighed.evidence.confidence[:, group.names[0]]
        group.confidence = (1 - VOUCHING) * group.confidence + VOUCHING * by_name
    return found
