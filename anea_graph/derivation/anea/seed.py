"""A user's decisions, as fixed points to fill in round."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ...codebook.model import CATEGORY_DELETED, Codebook, Term
from ...german.dictionary import Dictionary
from ...german.spelling import fold
from ...german.vectors import Matrix, unit
from ..carrying import Finder, is_set_aside
from ..terms import FoundTerm
from .empty import EMPTY
from .profiles import Candidates, Profiles
from .selection import Flags, Places
from .space import Space

REFUSED, UNDECIDED = -1, -2
LABEL_WEIGHT = 2  # beside the terms, in a prototype
NEAR, NEAR_LINK = 0.65, 0.4  # a term this close to a decided one is linked this strongly
MIN_AGREEMENT = 0.8  # of the decided terms with a head or a label, for its other terms to follow them
KINDS_PER_TERM = 5  # a user's example says more of a class than one of the lexicon's


class Seed:
    def __init__(self, codebook: Codebook | None, terms: list[FoundTerm], dictionary: Dictionary) -> None:
        self.categories = codebook.categories if codebook else []
        left_out = codebook.left_out if codebook else []
        self.set_aside = [term for term in left_out if is_set_aside(term)]
        refused = [*(codebook.rejected if codebook else []), *self.set_aside]

        self.decided: dict[str, int] = {}  # lemma -> its category's place, REFUSED or UNDECIDED
        self.unseen: list[FoundTerm] = []  # the texts lack them, but they show what a category means
        find = Finder(terms, dictionary)
        groups: list[tuple[int, list[Term]]] = [
            *enumerate(c.terms for c in self.categories),
            (REFUSED, refused),
        ]
        for place, group in groups:
            for term in group:
                seen = {found.lemma for found in find(term)}
                if not seen and term.term not in self.decided:
                    reading = dictionary.analyse(term.term)
                    self.unseen.append(
                        FoundTerm(term.term, reading.head if reading else None, Counter([term.term]))
                    )
                # A guess that nobody has reviewed stays, but as an example it would draw worse ones.
                is_guess = place != REFUSED and term.confidence is not None and not term.path
                self.decided |= dict.fromkeys(seen or [term.term], UNDECIDED if is_guess else place)
        self.nouns = [self._noun(category.label, find, dictionary) for category in self.categories]

    def _noun(self, label: str, find: Finder, dictionary: Dictionary) -> str:
        """A label's base form. It is weighed like a term, since what it is a kind of shows its breadth."""
        if not (readings := {reading.head: reading for reading in dictionary.readings(label)}):
            return label
        reading = readings[dictionary.usual(list(readings))]
        if found := find.spelt(reading.lemma):
            return found.lemma
        if reading.lemma not in self.decided:
            self.unseen.append(FoundTerm(reading.lemma, reading.head, Counter([reading.lemma])))
            self.decided[reading.lemma] = UNDECIDED  # no example, and nothing to place
        return reading.lemma

    def homes(self, profiles: Profiles) -> Places:
        return np.array([self.decided.get(term.lemma, UNDECIDED) for term in profiles.terms])

    def taken_labels(self) -> set[str]:
        deleted = {(term.reason or "").removeprefix(f"{CATEGORY_DELETED}, ") for term in self.set_aside}
        # A label that the user renamed or merged away lives on among the other labels.
        names = (name for category in self.categories for name in (category.label, *category.other_labels))
        return {fold(label) for label in (*deleted, *names, *self.nouns)}

    def with_categories(self, candidates: Candidates, profiles: Profiles, space: Space) -> Candidates:
        """Put a column for each of the user's categories before the lexicon's candidates."""
        if not self.categories:
            return candidates
        homes = self.homes(profiles)
        members, decided = homes[:, None] == np.arange(len(self.categories)), (homes != UNDECIDED)[:, None]
        labels = [category.label for category in self.categories]
        prototypes = unit(members.T @ profiles.blended + LABEL_WEIGHT * space.prototypes(self.nouns))

        heads = np.where(decided, members, _by_head(members, decided, profiles))
        paths = np.maximum(heads, _by_nearness(members, prototypes, profiles))
        families = [len(set(profiles.families[rows])) for rows in members.T]
        sizes = space.sizes(self.nouns) + KINDS_PER_TERM * np.array(families, np.float32)
        paths = np.where(decided, members, paths)
        own = Candidates.of(self.nouns, space, paths, heads, heads)
        return replace(own, labels=labels, prototypes=prototypes, sizes=sizes) + candidates


def _by_head(members: Flags, decided: Flags, profiles: Profiles) -> Flags:
    """A term follows the decided terms that have its head."""
    counts = np.zeros((profiles.families.max() + 1, members.shape[1] + 1))
    np.add.at(counts, profiles.families, np.hstack([members, decided]))
    agreed = counts[:, :-1] >= np.maximum(MIN_AGREEMENT * counts[:, -1:], 1)
    telling = np.array([[term.head not in EMPTY] for term in profiles.terms])
    follows: Flags = agreed[profiles.families] & telling
    return follows


def _by_nearness(members: Flags, prototypes: Matrix, profiles: Profiles) -> Matrix:
    """A few examples have few neighbours to vote for them, so the terms most like them are linked too."""
    vectors = profiles.blended
    to_members = [(vectors @ vectors[rows].T).max(axis=1, initial=0) for rows in members.T]
    nearness = np.maximum(np.stack(to_members, axis=1), vectors @ prototypes.T)
    links: Matrix = np.float32(NEAR_LINK) * (
        nearness >= np.maximum(NEAR, nearness.max(axis=1, keepdims=True))
    )
    return links
