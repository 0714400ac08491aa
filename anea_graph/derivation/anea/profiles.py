"""The terms and the candidate labels as matrices: a row for each term, a column for each label."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...german.spelling import is_acronym
from ...german.vectors import Matrix, unit
from ..job import Job
from ..terms import FoundTerm
from ..verbs import ends_in_verb, is_infinitive
from .empty import EMPTY
from .hypernyms import Path, Taxonomy
from .kinds import Kind
from .selection import Flags
from .space import Space, group_sums

MIN_SUPPORT = 3  # terms that must lead to a candidate label
MAX_CANDIDATES = 800
UNUSED = 200_000  # a place in the frequency list
STRONG, WEAK = 0.6, 0.3  # an edge or a path that can be relied on, and one that is worth naming

# What a term's vector is blended from, beside its own.
HEAD, HYPERNYMS, DEFINITION = 0.5, 0.7, 0.3

GENERAL_TERMS = 20  # added to the texts' own in their mean, since that of a few terms is their kind

type Paths = dict[str, dict[str, Path]]  # by head, then by the page that they lead to


@dataclass
class Profiles:
    terms: list[FoundTerm]
    last_parts: list[str]  # the term itself, if it is no compound
    words: Matrix
    whitened: Matrix  # the same, with equal say for all directions
    blended: Matrix  # near for terms of one kind, where their own vectors are near for terms of one topic
    defined: Flags  # whether the lexicon gives the head a hypernym
    families: NDArray[np.intp]  # the same number for terms with the same head

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each spelling."""
        return {spelling: row for row, term in enumerate(self.terms) for spelling in term.spellings}

    @cached_property
    def damping(self) -> Matrix:
        """A column to divide by, so that a head with many compounds does not drown the rest."""
        return np.sqrt(np.bincount(self.families)[self.families, None], dtype=np.float32)

    def without_subject(self, vectors: Matrix) -> Matrix:
        """Take from each term's vector what all have in common: a Pfanne and an Ei are both of cooking."""
        shares = 1 / self.damping[:, 0]
        rest: Matrix = vectors - shares @ vectors / (shares.sum() + GENERAL_TERMS)
        return rest

    def sums(self, shares: NDArray[Any]) -> Matrix:
        """Add up the terms for each column of shares."""
        sums: Matrix = shares.T @ (self.blended / self.damping)
        return sums


@dataclass
class Candidates:
    labels: list[str]
    prototypes: Matrix
    sizes: Matrix
    typicality: Matrix
    paths: Matrix  # terms by labels: the strength of the path, from 0 for none to 1
    heads: Flags  # terms by labels: the label is the term's head
    last_parts: Flags  # or any of its last parts: Ventil for Sicherheitsventil, which has a page
    kinds: list[Kind | None]  # the broad kind that each label stands for

    @cached_property
    def broad(self) -> Flags:
        return np.array([kind is not None for kind in self.kinds])

    @classmethod
    def of(cls, labels: list[str], space: Space, paths: Matrix, heads: Flags, last_parts: Flags) -> Self:
        classes = space.prototypes(labels), space.sizes(labels), space.typicality(labels)
        return cls(labels, *classes, paths, heads, last_parts, [None] * len(labels))

    def __add__(self, others: Candidates) -> Candidates:
        return Candidates(
            self.labels + others.labels,
            np.vstack([self.prototypes, others.prototypes]),
            np.hstack([self.sizes, others.sizes]),
            np.hstack([self.typicality, others.typicality]),
            np.hstack([self.paths, others.paths]),
            np.hstack([self.heads, others.heads]),
            np.hstack([self.last_parts, others.last_parts]),
            self.kinds + others.kinds,
        )


def profile(job: Job, terms: list[FoundTerm], space: Space, taxonomy: Taxonomy) -> Profiles:
    def last_part(term: FoundTerm) -> str:
        return taxonomy.last_parts.get(term.lemma, term.lemma) if term.head == term.lemma else term.family

    _, first, families = np.unique([term.family for term in terms], return_index=True, return_inverse=True)
    heads = [terms[place].head or "" for place in first]
    above = [
        [
            upper
            for upper in taxonomy.graph.above.get(head, [])
            if taxonomy.edges[head, upper].strength >= STRONG
        ]
        for head in heads
    ]
    uppers = space.prototypes(upper for titles in above for upper in titles)
    hypernyms = unit(group_sums(uppers, range(len(uppers)), [len(titles) for titles in above]))
    nothing = np.zeros_like(hypernyms[0])
    definitions = np.array([taxonomy.choices[h].meaning if h in taxonomy.choices else nothing for h in heads])

    def known_spelling(term: FoundTerm) -> str:
        """General German may have only the plural: Streptokokken."""
        return next((word for word in (term.lemma, *term.spellings) if job.general.rank(word)), term.lemma)

    shifts = np.outer([not t.head and ends_in_verb(t.lemma, job.general) for t in terms], space.to_action)
    words = unit(space.words(map(known_spelling, terms)) + shifts)
    last_parts = [last_part(term) for term in terms]
    blended = words + HEAD * (space.words(last_parts) + shifts)
    if job.settings.uses("blending"):
        blended += (HYPERNYMS * hypernyms + DEFINITION * definitions)[families]
    defined = np.count_nonzero(hypernyms, axis=1)[families] > 0
    return Profiles(terms, last_parts, words, space.whitened(words), unit(blended), defined, families)


def find_candidates(job: Job, terms: list[FoundTerm], space: Space, paths: Paths) -> Candidates:
    rows: dict[str, list[int]] = {head: [] for head in paths}
    for row, term in enumerate(terms):
        rows.get(term.head or "", []).append(row)
    support: Counter[str] = Counter()
    for head, found in paths.items():
        support.update({title: len(rows[head]) for title, path in found.items() if path.strength >= WEAK})
    nouns = [
        title
        for title in sorted(support, key=lambda title: (-support[title], title))
        if support[title] >= min(MIN_SUPPORT, job.settings.min_size) and _can_label(title, job)
    ]
    labels = nouns[:MAX_CANDIDATES]
    columns = {label: column for column, label in enumerate(labels)}
    strengths = np.zeros((len(terms), len(labels)), np.float32)
    heads, last_parts = np.zeros((2, *strengths.shape), bool)
    for head, found in paths.items():
        reached = {columns[title]: path.strength for title, path in found.items() if title in columns}
        strengths[np.ix_(rows[head], list(reached))] = list(reached.values())
        for title in found.keys() & columns.keys():
            if head.lower().endswith(title.lower()):
                last_parts[rows[head], columns[title]] = True
                heads[rows[head], columns[title]] = title == head
    return Candidates.of(labels, space, strengths, heads, last_parts)


def _can_label(title: str, job: Job) -> bool:
    """A label is a common noun in its base form: no acronym, no verb, and no mere ending such as -ektomie."""
    in_use = (job.general.rank(title) or UNUSED) < UNUSED or title in job.counts.words
    is_noun = title in job.dictionary and title not in job.dictionary.names and not is_acronym(title)
    return in_use and is_noun and title not in EMPTY and not is_infinitive(title, job.general)
