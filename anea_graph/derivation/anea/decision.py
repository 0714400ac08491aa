"""From the evidence to groups of terms: which labels there are, and which terms each one holds."""

import numpy as np

from ...german.vectors import Matrix
from .broad import agreeing
from .groups import Group, Weighed
from .kinds import KINDS
from .merging import absorbed, merged
from .naming import name_all
from .placing import place
from .pruning import dispensable, folded
from .selection import Market, assign
from .unknown import guess_unknown_words
from .worth import Worth, appraise, by_group

MAX_CATEGORIES = 25
SPARE = 6  # more labels are chosen, since some will be joined or turn out too small


def decide(weighed: Weighed, weights: Matrix) -> list[Group]:
    """The user's categories first, then the new ones by their worth."""
    settings, fixed = weighed.job.settings, len(weighed.seed.categories)
    room = max((settings.max_categories or MAX_CATEGORIES) - fixed, 0)
    worth = appraise(weighed, weights)
    columns = [*range(fixed), *_chosen(weighed, worth, room + SPARE)]
    if settings.uses("agreement"):  # only now, or it would favour the vaguest label of each broad kind
        weighed.evidence.confidence = agreeing(
            weighed.evidence.confidence, weighed.profiles, weighed.candidates
        )
        worth = appraise(weighed, weights)
    groups = _gathered(weighed, worth, columns)
    given = groups[:fixed]

    def settled(found: list[Group], limit: int, folding: bool) -> list[Group]:
        found.sort(key=worth.of, reverse=True)
        if settings.uses("naming"):
            name_all(weighed, found)
        found = absorbed(weighed, found)
        if folding:
            found = folded(weighed, found, worth)
        found = [g for g in found if not weighed.kind(g) or worth.of(g) > worth.cost]
        if settings.uses("merging"):
            found = merged(weighed, found)
        place(weighed, given + found, worth, weights)
        while dropped := dispensable(weighed, found, worth, limit):
            found.remove(dropped)
            place(weighed, given + found, worth, weights)
        return found

    found = settled(list(filter(worth.of, groups[fixed:])), room + SPARE, folding=False)
    if settings.uses("broad kinds"):
        found += _broad_groups(weighed, worth, given + found)
    # A group that is joined or dropped frees its name, and by new names two more may turn out the same.
    for _ in range(2):
        found = settled(found, room, settings.uses("folding"))
    found.sort(key=worth.of, reverse=True)
    if settings.uses("unknown words"):  # last, so that no guess decides a label
        guess_unknown_words(weighed, given + found)
        place(weighed, given + found, worth, weights)
    return given + found


def _chosen(weighed: Weighed, worth: Worth, limit: int) -> list[int]:
    given = worth.in_choice[:, : len(weighed.seed.categories)].max(axis=1, keepdims=True, initial=0)
    offers = np.maximum(worth.in_choice - given, 0) * ~weighed.candidates.broad
    return Market(offers, worth.cost, weighed.job.settings.min_size).choose(limit)


def _broad_groups(weighed: Weighed, worth: Worth, others: list[Group]) -> list[Group]:
    """The broad kinds get only what is left, since any other label says more: Therapie, Krankheit."""
    kinds = weighed.candidates.kinds
    held = by_group(worth.in_choice, others).any(axis=1)
    for group in others:
        held[group.rows] = True
    worth.withhold(held, weighed.candidates.broad)
    taken = {kind for kind, free in zip(kinds, weighed.free, strict=True) if not free}
    return _gathered(weighed, worth, [kinds.index(kind) for kind in KINDS if kind not in taken])


def _gathered(weighed: Weighed, worth: Worth, columns: list[int]) -> list[Group]:
    """A group for each of these labels, with the terms that are worth the most under it."""
    homes = assign(worth.as_home[:, columns])
    return [
        Group(np.flatnonzero(homes == home), [column], weighed.evidence.confidence[:, column], [column])
        for home, column in enumerate(columns)
    ]
