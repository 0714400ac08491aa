"""How likely each sense of a page is in these texts."""

import re
from dataclasses import dataclass
from itertools import groupby
from math import exp, log2

import numpy as np

from ...german.spelling import is_acronym
from ...german.vectors import Matrix, Vectors, unit
from ...lexicon.entry import StoredSense
from ..heads import FUNCTION_WORDS
from ..terms import FoundTerm
from .space import Space

LEADING_TERMS = 400  # they stand for the texts' subjects
NEAREST_TERMS = 10
GLOSS_WORDS = 14  # a definition says the essentials first

# All on the scale of a cosine.
LATER_SENSE = 0.07
MARKED_USE = 0.1
GIVEN_AREA = 0.2
DOUBT = 0.15  # a sense this far behind the best is e times less likely

RIVALRY = 0.3  # at 1, the chances of a page's senses would add up to 1

_MARKED = re.compile("umgangs|veralt|übertr|salopp|abwert|region|landsch|bildl|scherz|derb|selten|histor")
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Choice:
    senses: list[StoredSense]  # the best first
    chances: list[float]  # that the texts use each; several may be in use
    meaning: Matrix  # the best one's definition as a vector


class SenseChooser:
    def __init__(
        self, terms: list[FoundTerm], weights: Matrix, space: Space, general: Vectors, areas: tuple[str, ...]
    ) -> None:
        self._space, self._general, self._areas = space, general, set(areas)
        self._lemmas = {term.lemma for term in terms}
        self._heads = {term.head for term in terms}
        vectors = space.words(term.lemma for term in terms)
        leading = np.argsort(-weights, kind="stable")[:LEADING_TERMS]
        self._leading = vectors[leading]
        self._leading_heads = [terms[place].family for place in leading]
        self._subject = unit(weights @ vectors)

    def choose(self, pages: dict[str, list[StoredSense]], by_fit: bool = True) -> dict[str, Choice]:
        pages = {title: self._possible(title, senses) for title, senses in pages.items()}
        senses = [(title, place, sense) for title in pages for place, sense in enumerate(pages[title])]
        meanings = self._space.sums([self._words(sense) for _, _, sense in senses])
        fits = np.zeros(len(senses))
        if by_fit and (
            doubtful := [row for row, (title, _, _) in enumerate(senses) if len(pages[title]) > 1]
        ):
            fits[doubtful] = self._fit([senses[row][0] for row in doubtful], meanings[doubtful])
            fits[doubtful] += [self._prior(*senses[row][1:]) for row in doubtful]

        choices, fit = {}, fits.tolist()
        for title, group in groupby(range(len(senses)), key=lambda row: senses[row][0]):
            rows = sorted(group, key=lambda row: -fit[row])
            odds = [exp((fit[row] - fit[rows[0]]) / DOUBT) for row in rows]
            chances = [value / sum(odds) ** RIVALRY for value in odds]
            choices[title] = Choice([senses[row][2] for row in rows], chances, meanings[rows[0]])
        return choices

    def _possible(self, title: str, senses: list[StoredSense]) -> list[StoredSense]:
        """Two letters stand for something else in each field, so the texts must have the long form too."""
        if len(title) > 2 or not is_acronym(title):
            return senses
        return [
            sense
            for sense in senses
            if sense.source == "table" or not self._lemmas.isdisjoint(_WORD.findall(sense.gloss)[:3])
        ]

    def _words(self, sense: StoredSense) -> list[str]:
        words = _WORD.findall(sense.gloss)[:GLOSS_WORDS]
        content = [word for word in words if (self._general.rank(word) or 0) > FUNCTION_WORDS]
        return [*content, *(title for title, _ in sense.hypernyms[:4]), *sense.areas]

    def _fit(self, titles: list[str], meanings: Matrix) -> Matrix:
        """A head means what the texts are about. A page above it means what it means as a class."""
        # A head's own compounds would favour the sense that its vector has in general German.
        _, ids = np.unique(titles + self._leading_heads, return_inverse=True)
        to_terms = (meanings @ self._leading.T) * (ids[: len(titles), None] != ids[len(titles) :])
        to_texts = (np.sort(to_terms)[:, -NEAREST_TERMS:].mean(axis=1) + meanings @ self._subject) / 2
        to_class = np.vecdot(meanings, self._space.prototypes(titles))
        is_head = [title in self._heads for title in titles]
        return np.where(is_head, to_texts + to_class / 4, to_texts / 2 + to_class)

    def _prior(self, place: int, sense: StoredSense) -> float:
        unusual = any(map(_MARKED.search, sense.usage)) + 2 * (sense.pos == "name")
        wanted = GIVEN_AREA * (not self._areas.isdisjoint(sense.areas)) + (sense.source == "table")
        return wanted - LATER_SENSE * log2(1 + place) - MARKED_USE * unusual
