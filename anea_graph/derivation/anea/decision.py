"""From the evidence to groups of terms: which labels there are, and which terms each one holds."""

import numpy as np

from ...german.spelling import fold
from ...german.vectors import Matrix, unit
from .groups import Group, Weighed
from .merging import merged
from .naming import name
from .profiles import ACTIVITIES, STRONG
from .selection import Flags, Market, assign, find_rivals

MAX_CATEGORIES = 25
COST = 0.003  # a category must earn this share of what all labels together could
MIN_LINKED = 2  # terms that the lexicon itself puts closely below a label
BREADTH = -0.05  # the power of a label's number of heads in a value, since a narrow label says more
MIN_BREADTH = 10  # a label with fewer heads earns nothing more for being narrow
# A label that is a term's last part tells little that the word does not, so it earns less in the choice.
# Once it is chosen, it is where a reader looks for the term.
LAST_PART_IN_CHOICE, LAST_PART_AS_HOME = 0.8, 2

# A wrong term costs the reviewer the same whatever its weight, and a right one gains by its weight.
# So a light term needs better odds than the settings' least confidence, up to this many times.
MAX_CAUTION = 4.5
USUAL_CAUTION = 1.5  # makes even odds of the default, for choosing the labels
FULL_WEIGHT, USUAL_TERMS = 0.6, 1000  # among this many, about that of a term of the field that occurs once


def decide(weighed: Weighed, weights: Matrix) -> list[Group]:
    """The user's categories first, then the new ones by their worth."""
    settings, seed, candidates = weighed.job.settings, weighed.seed, weighed.candidates
    members = _passes(weighed.evidence.confidence, settings.min_confidence, USUAL_CAUTION)
    undecided = np.array([term.lemma not in seed.decided for term in weighed.profiles.terms])
    values = members * _values(weighed, members) * (weights * undecided)[:, None]
    rivals = find_rivals(members, weighed.profiles.damping) & settings.uses("merging")

    fixed = len(seed.categories)
    homes = assign(values[:, :fixed])
    given = [_group(weighed, homes == column, column) for column in range(fixed)]

    taken = seed.taken_labels()
    unused = np.array([fold(label) not in taken for label in candidates.labels], bool)
    unused &= ~rivals[:fixed].any(axis=0)
    activities_wanted, unused[ACTIVITIES] = unused[ACTIVITIES], False
    linked = (members & (candidates.paths >= STRONG)).sum(axis=0) >= MIN_LINKED
    offers = values * (homes < 0)[:, None] * (linked & unused)
    cost = COST * float(values.max(axis=1, initial=0).sum())
    for_choice = offers * np.where(candidates.last_parts, np.float32(LAST_PART_IN_CHOICE), 1)
    room = (settings.max_categories or MAX_CATEGORIES) - fixed
    chosen = Market(for_choice, cost, rivals, settings.min_size).choose(room)
    found = _named_groups(weighed, offers, chosen, unused)

    caution = _caution(weights) if settings.uses("caution") else USUAL_CAUTION
    left_over = _settle(given + found, undecided, settings.min_confidence, caution)
    found = [group for group in found if len(group.rows) >= settings.min_size]

    def worth(group: Group) -> float:
        return float(values[group.rows, group.column].sum())

    # Activities come last, since any other label says more of them: Therapie, Prüfung.
    sure = _passes(weighed.evidence.confidence[:, ACTIVITIES], settings.min_confidence, caution)
    activities = _group(weighed, left_over & sure & members[:, ACTIVITIES], ACTIVITIES)
    if activities_wanted and len(activities.rows) >= settings.min_size and worth(activities) > cost:
        found.append(activities)
        if len(found) > room:
            found.remove(min(found, key=worth))
    return given + found


def _named_groups(weighed: Weighed, offers: Matrix, chosen: list[int], unused: Flags) -> list[Group]:
    uses = weighed.job.settings.uses
    homes = assign(
        offers[:, chosen] * np.where(weighed.candidates.last_parts[:, chosen], LAST_PART_AS_HOME, 1)
    )
    found = [_group(weighed, homes == place, column) for place, column in enumerate(chosen)]
    found.sort(key=lambda group: -offers[group.rows, group.column].sum())
    unused[chosen] = False
    for group in found if uses("naming") else ():
        unused[group.column] = True
        name(weighed, group, unused)
        unused[group.names[0]] = False
    found = merged(weighed, found) if uses("merging") else found
    for group in found:  # the labels that gathered a group vouch for its terms, but so must its name
        group.confidence = (group.confidence + weighed.evidence.confidence[:, group.names[0]]) / 2
    return found


def _caution(weights: Matrix) -> Matrix:
    """The more terms there are, the less of the reviewer's attention is left for a light one."""
    full_weight = FULL_WEIGHT * (len(weights) / USUAL_TERMS) ** 0.5
    return np.clip(full_weight / weights, 1, MAX_CAUTION)


def _group(weighed: Weighed, members: Flags, column: int) -> Group:
    return Group(np.flatnonzero(members), column, weighed.evidence.confidence[:, column], [column])


def _values(weighed: Weighed, members: Flags) -> Matrix:
    """What it is worth to put each term under each label. At even odds, the review costs what it gains."""
    confidence, profiles = weighed.evidence.confidence, weighed.profiles
    values: Matrix = np.maximum(2 * confidence - 1, 0.02 * confidence) * weighed.evidence.fit
    values *= np.maximum((members / profiles.damping**2).sum(axis=0), MIN_BREADTH) ** BREADTH
    if weighed.job.settings.uses("vagueness"):
        values *= np.clip(1 - unit(profiles.sums(members)) @ weighed.space.emptiness, 0.05, 1)
    return values


def _settle(groups: list[Group], undecided: Flags, least: float, caution: Matrix | float) -> Flags:
    """A term stays where it is sure enough for its weight, or else goes to the surest group where it is.

    Gives the terms that are left over.
    """
    confidence = np.array([group.confidence for group in groups]).reshape(-1, len(undecided))
    claims = confidence * (_passes(confidence, least, caution) & undecided)
    for place, group in enumerate(groups):
        claims[place, group.rows] += claims[place, group.rows] > 0
    homes = assign(claims.T)
    for place, group in enumerate(groups):
        group.rows = np.flatnonzero(homes == place)
    return undecided & (homes < 0)


def _passes(confidence: Matrix, least: float, caution: Matrix | float) -> Flags:
    """Whether the odds are at least `caution` times those of the least confidence."""
    return confidence * (1 - least) >= caution * least * (1 - confidence)
