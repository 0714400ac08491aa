"""Which groups are no category of their own: fragments of another, and those that earn too little."""

from ...german.vectors import mean_cosine
from .groups import Group, Weighed
from .selection import least_missed
from .worth import Worth, by_group

# A fragment has no more terms and last parts than this, and earns no more than this many times its cost.
FRAGMENT_TERMS, FRAGMENT_LAST_PARTS, FRAGMENT_WORTH = 12, 3, 10
CONTAINED = 0.6  # its terms' mean confidence in the group that takes it in
LEAST_EARNING = 1.5  # worth times kinship, in costs
LEAST_KINSHIP = 0.25  # so a weighty group stays, however little the vectors know of its terms


def folded(weighed: Weighed, groups: list[Group], worth: Worth) -> list[Group]:
    """Let each fragment go up in a larger group that holds its terms: Riss in Schaden."""
    kept = list(groups)
    for group in sorted(groups, key=lambda group: len(group.rows)):
        if not _is_fragment(weighed, group, worth):
            continue
        larger = (other for other in kept if weighed.kind(other) or len(other.rows) > len(group.rows))
        shares = {other: float(weighed.mean(group, other.confidence)) for other in larger}
        if holding := [other for other in shares if shares[other] >= CONTAINED]:
            max(holding, key=lambda other: (not weighed.kind(other), shares[other])).join(group)
            kept.remove(group)
    return kept


def dispensable(weighed: Weighed, groups: list[Group], worth: Worth, limit: int) -> Group | None:
    """The next group to drop."""
    settings = weighed.job.settings
    if small := [group for group in groups if len(group.rows) < settings.min_size]:
        return small[-1]
    if settings.uses("kinship"):
        earnings = {group: worth.of(group) * _kinship(weighed, group) for group in groups}
        if poor := [group for group in groups if earnings[group] < LEAST_EARNING * worth.cost]:
            return min(poor, key=earnings.__getitem__)
    return groups[least_missed(by_group(worth.in_choice, groups))] if len(groups) > limit else None


def _is_fragment(weighed: Weighed, group: Group, worth: Worth) -> bool:
    last_parts = {weighed.profiles.last_parts[row] for row in group.rows}
    is_small = len(group.rows) <= FRAGMENT_TERMS and len(last_parts) <= FRAGMENT_LAST_PARTS
    return is_small and not weighed.kind(group) and worth.of(group) <= FRAGMENT_WORTH * worth.cost


def _kinship(weighed: Weighed, group: Group) -> float:
    """A term's cosines to the group's others, added up. Lauf, Zulauf and Probelauf share only letters."""
    return max((len(group.rows) - 1) * mean_cosine(weighed.profiles.whitened[group.rows]), LEAST_KINSHIP)
