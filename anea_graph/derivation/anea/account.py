"""The method's decisions with their reasons, in the codebook's terms."""

from collections import Counter

import numpy as np
from msgspec.structs import replace

from ...codebook.model import Category, Term
from ...german.vectors import mean_cosine
from ..job import Outcome
from ..reasons import A_UNIT, ALIKE, NO_HEAD, TOO_RARE, UNLIKE, UNSURE, USED_ALIKE
from .groups import Group, Weighed
from .naming import NAMES
from .profiles import WEAK, Paths

MIN_RUNNER_UP = 0.1
LIKE = 3  # terms named as the reason for one without a path
AREAS = 5


class Account:
    def __init__(self, weighed: Weighed, paths: Paths, groups: list[Group]):
        self._weighed, self._taxonomy, self._paths, self._groups = weighed, weighed.taxonomy, paths, groups
        self._terms = weighed.profiles.terms
        self._homes = weighed.seed.homes(weighed.profiles)
        self._labels = [weighed.label(group) for group in groups]
        self._confidence = weighed.confidence_in(groups)
        self._ranked = np.argsort(-self._confidence, axis=1, kind="stable")[:, :2].tolist()

    def outcome(self, units: set[str]) -> Outcome:
        job, seed = self._weighed.job, self._weighed.seed
        categories = [
            replace(c, terms=c.terms + self._placed(place)) for place, c in enumerate(seed.categories)
        ]
        categories += [self._category(place) for place in range(len(categories), len(self._groups))]

        placed = {int(row) for group in self._groups for row in group.rows}
        left_out = {
            t.lemma: Term(t.lemma, reason=A_UNIT if t.lemma in units else TOO_RARE) for t in job.terms
        }
        left_out |= {
            term.lemma: self._left_out(row) for row, term in enumerate(self._terms) if row not in placed
        }
        undecided = {lemma: term for lemma, term in left_out.items() if lemma not in seed.decided}
        return Outcome(categories, undecided, self._areas(placed))

    def _category(self, place: int) -> Category:
        group, label, terms = self._groups[place], self._labels[place], self._placed(place)
        names = [self._weighed.candidates.labels[column] for column in group.names]
        if kind := self._weighed.kind(group):
            names += kind.synonyms
        vectors = self._weighed.job.vectors.embed([label, *(term.term for term in terms)])
        scores = {
            "T": mean_cosine(vectors[1:]),
            "L": float((vectors[1:] @ vectors[0]).mean()),
            "confidence": float(self._confidence[group.rows, place].mean()),
        }
        others = [name for name in dict.fromkeys(names) if name not in self._labels][: NAMES - 1]
        return Category(label=label, other_labels=others, scores=scores, terms=terms)

    def _placed(self, place: int) -> list[Term]:
        group, label, blended = self._groups[place], self._labels[place], self._weighed.profiles.blended
        linked = self._weighed.candidates.paths[:, group.names[0]] * self._confidence[:, place]
        members = np.union1d(group.rows, np.flatnonzero(self._homes == place))
        anchors = members[linked[members] > 0.3]
        anchors = anchors if len(anchors) > LIKE else members
        anchor_vectors, placed = blended[anchors], []
        for row in group.rows:
            term = self._term(row, place)
            term.confidence = round(float(self._confidence[row, place]), 2)
            path = self._paths.get(self._terms[row].head or "", {}).get(label)
            if path and path.strength >= WEAK:
                term.path = list(path.titles)
                if len(path.titles) > 1:
                    term.sense = self._taxonomy.edges[path.titles[0], path.titles[1]].gloss or term.sense
            elif self._weighed.guessed[row]:
                term.reason = USED_ALIKE
            else:
                nearest = anchors[np.argsort(-(anchor_vectors @ blended[row]), kind="stable")[: LIKE + 1]]
                like = [self._terms[other].lemma for other in nearest if other != row][:LIKE]
                term.reason = f"{ALIKE} {', '.join(like) or 'its kinds'}"
            placed.append(term)
        return placed

    def _left_out(self, row: int) -> Term:
        term = self._term(row, None)
        if term.runner_up:
            term.reason = UNSURE
        else:
            term.reason = UNLIKE if self._terms[row].head else NO_HEAD
        return term

    def _term(self, row: int, home: int | None) -> Term:
        found = self._terms[row]
        choice = self._taxonomy.choices.get(found.head or "")
        others = (p for p in self._ranked[row] if p != home and self._confidence[row, p] >= MIN_RUNNER_UP)
        runner_up = next((self._labels[place] for place in others), None)
        return Term(found.lemma, sense=(choice and choice.senses[0].gloss) or None, runner_up=runner_up)

    def _areas(self, placed: set[int]) -> list[str]:
        if given := self._weighed.job.settings.areas:
            return list(given)
        choices = self._taxonomy.choices
        heads = {self._terms[row].head or "" for row in placed} & choices.keys()
        counts = Counter(area for head in heads for area in choices[head].senses[0].areas)
        return sorted((area for area in counts if counts[area] > 1), key=lambda a: (-counts[a], a))[:AREAS]
