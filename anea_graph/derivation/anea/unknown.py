"""Words that neither the lexicon nor general German has, such as brand names.

Once the groups stand, their terms show where such a word belongs: it is used and spelt like the known drugs.
"""

import numpy as np
from scipy import sparse

from ...german.vectors import Matrix, unit
from ..lemmas import VERY_RARE
from . import signs
from .groups import Group, Weighed
from .seed import REFUSED
from .selection import Places

# What each adds to the log-odds; docs/method.md says how these were found.
SIGNS, NEARNESS = 0.4, 6
USUAL_TERMS = 3  # added to those that have a sign, so that one or two prove little
ALTERNATIVES = 26  # with fewer groups, the word may be of a kind that has none


def guess_unknown_words(weighed: Weighed, groups: list[Group]) -> None:
    """Give those that are in no group a new confidence in each."""
    terms, general = weighed.profiles.terms, weighed.job.general
    members = _members(weighed, groups)
    rarity = np.array([0 if t.head else min(map(general.rarity, (t.lemma, *t.spellings))) for t in terms])
    # Acronyms and identifiers are used alike whatever they stand for.
    is_word = np.array([term.lemma.istitle() and term.lemma.isalpha() for term in terms])
    rows = np.flatnonzero(np.isinf(rarity) & is_word & weighed.undecided & (members[:, -1] > 0))
    if not (rows.size and groups):
        return
    members[rows] = 0
    odds = np.exp(_scores(weighed, members, rows) + SIGNS * _lifts((rarity > VERY_RARE) @ members, members))
    chances = odds / (odds.sum(axis=1, keepdims=True) + max(ALTERNATIVES - odds.shape[1], 0))
    weighed.guessed[rows] = True
    for place, group in enumerate(groups):
        group.confidence = group.confidence.copy()
        group.confidence[rows] = chances[:, place]


def _members(weighed: Weighed, groups: list[Group]) -> Matrix:
    """Terms by groups, with a last column for the terms that are in none."""
    homes = weighed.seed.homes(weighed.profiles)
    homes[weighed.undecided | (homes == REFUSED)] = len(groups)
    for home, group in enumerate(groups):
        homes[group.rows] = home
    members: Matrix = (homes[:, None] == np.arange(len(groups) + 1)).astype(float)
    return members


def _scores(weighed: Weighed, members: Matrix, rows: Places) -> Matrix:
    """Those rows by groups. Such a word's vector is only built from its parts or its ending."""
    profiles, vectors = weighed.profiles, weighed.profiles.whitened
    lifts = _lifts(signs.companions(profiles, rows) @ members, members)
    for table in (signs.surroundings(profiles, weighed.job.counts), signs.trigrams(profiles.terms)):
        lifts += _by_signs(table, members, rows)
    centres = unit(members.T @ vectors)
    centres[-1] = 0
    scores: Matrix = SIGNS * lifts + NEARNESS * vectors[rows] @ centres.T
    return scores


def _by_signs(table: sparse.csr_array, members: Matrix, rows: Places) -> Matrix:
    """What the terms with the same signs say. A term's signs overlap, hence the root of their number."""
    counts, own = table.T @ members, table[rows]
    telling = np.maximum(own @ counts.any(axis=1, keepdims=True), 1)
    lifts: Matrix = own @ _lifts(counts, members) / np.sqrt(telling)
    return lifts


def _lifts(counts: Matrix, members: Matrix) -> Matrix:
    """How much more often than among all terms each group is among those counted, as a logarithm."""
    usual = np.maximum(members.sum(axis=0), 1) / max(members.sum(), 1)
    shares = (counts + USUAL_TERMS * usual) / (counts.sum(axis=-1, keepdims=True) + USUAL_TERMS)
    lifts: Matrix = np.log(shares / usual)
    return lifts
