"""Rating studies: scoring a codebook against people's ratings, and building a silver codebook from them."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import product
from statistics import fmean
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert
lazy from scipy.cluster.hierarchy import DisjointSet

from ..atomic import StrPath
from ..codebook.file import as_codebook, check_replaceable, save_codebook, sealed
from ..codebook.model import Category, Codebook, Term
from ..corpus.records import json_records
from ..errors import InputError
from ..german.spelling import clean, fold
from ..progress import log
from ..reading import name_of, utf8_blocks

MIN_RATED_TERMS = 3  # a category with fewer rated terms says too little to count
MIN_SILVER_SIZE = 5
MAX_GROUP = 1000  # terms; each pair of them gets an entry
_SHAPE = '{"terms": ["Pumpe", "Motor"], "label": "Maschine", "term_scores": [8, 7], "label_scores": [9, 8]}'

type Score = Annotated[float, Meta(ge=0, le=9)]
type Matrix = dict[tuple[str, str], float]


class RatedGroup(Struct):
    terms: Annotated[list[str], Meta(max_length=MAX_GROUP)]
    term_scores: list[Score]
    label: str | None = None
    label_scores: list[Score] = []

    def __post_init__(self) -> None:
        """A study's answers come out of spreadsheets, with stray spaces and empty cells."""
        self.terms = [term for term in map(_tidy, self.terms) if term]
        self.label = _tidy(self.label or "")


class RatingScores(Struct):
    TS: float | None  # how related a category's terms are, from 0 to 9
    LS: float | None  # how well its label fits them
    AS: float | None  # the mean of the two
    study_terms: int
    categories: int
    categories_scored: int
    labels_scored: int


def score_ratings(codebook: Codebook | StrPath, ratings: StrPath) -> RatingScores:
    """Average each category's entries in the rating matrices. Pairs that nobody rated are skipped."""
    codebook = as_codebook(codebook)
    between, to_label = _matrices(_read(ratings), fold)
    term_scores, label_scores, covered = [], [], set()
    for category in codebook.categories:
        spellings = {fold(spelling) for term in category.terms for spelling in term.spellings}
        rated = sorted(spelling for spelling in spellings if (spelling, spelling) in between)
        if len(rated) < MIN_RATED_TERMS:
            continue
        covered.update(rated)
        term_scores.append(fmean(fmean(_entries(between, [term], rated)) for term in rated))
        if fits := _entries(to_label, rated, [fold(category.label)]):
            label_scores.append(fmean(fits))
    if not term_scores:
        log.warning("No category has %d terms that %s rates, so none is scored.", MIN_RATED_TERMS, ratings)
    elif not label_scores:
        log.warning("%s has no label_scores for these categories' labels, so there is no LS.", ratings)
    ts, ls = (fmean(scores) if scores else None for scores in (term_scores, label_scores))
    both = None if ts is None or ls is None else (ts + ls) / 2
    return RatingScores(
        ts, ls, both, len(covered), len(codebook.categories), len(term_scores), len(label_scores)
    )


def silver_codebook(ratings: StrPath, output: StrPath | None = None, overwrite: bool = False) -> Codebook:
    """Group the terms that people rated as related, each group under its best rated label."""
    groups = _read(ratings)
    between, to_label = _matrices(groups, str)
    threshold = silver_threshold([score for group in groups for score in group.term_scores])
    linked = DisjointSet(sorted({term for term, _ in between}))
    for pair, score in between.items():
        if score >= threshold:
            linked.merge(*pair)

    labels = sorted({label for _, label in to_label})
    categories: list[Category] = []
    for terms in sorted(map(sorted, linked.subsets()), key=lambda terms: (-len(terms), terms)):
        if len(terms) >= MIN_SILVER_SIZE:
            fits = {label: _entries(to_label, terms, [label]) for label in labels}
            rated = [label for label in labels if len(fits[label]) >= 2]
            label = max(rated, key=lambda label: fmean(fits[label]), default=f"Gruppe {len(categories) + 1}")
            labels = [other for other in labels if other != label]
            categories.append(Category(label=label, terms=[Term(term) for term in terms]))
    if not categories:
        raise InputError(
            f"{ratings} links no {MIN_SILVER_SIZE} terms at a score of {threshold:g} or more, "
            "so it suggests no category. Give more ratings."
        )
    codebook = sealed(Codebook(settings={"method": "silver", "threshold": threshold}, categories=categories))
    if output is not None:
        check_replaceable(output, overwrite)
        save_codebook(codebook, output)
    return codebook


def silver_threshold(scores: list[float]) -> float:
    """The most frequent of 6, 7 and 8, or its mean with a neighbour whose count is within one."""
    counts = Counter(scores)
    best, second, _ = sorted((6, 7, 8), key=lambda score: -counts[score])
    return (best + second) / 2 if abs(best - second) == 1 and counts[best] - counts[second] <= 1 else best


def _read(path: StrPath) -> list[RatedGroup]:
    groups = []
    for place, record in json_records(utf8_blocks(path), name_of(path)):
        try:
            groups.append(convert(record, RatedGroup, strict=False))
        except ValidationError as error:
            raise InputError(f"{place} is no rated group: {error}. One looks like {_SHAPE}.") from error
    if not groups:
        raise InputError(f"{path} holds no ratings. Each line looks like {_SHAPE}.")
    return groups


def _tidy(text: str) -> str:
    return " ".join(clean(text).split())


def _matrices(groups: list[RatedGroup], key: Callable[[str], str]) -> tuple[Matrix, Matrix]:
    """The term-term and the term-label matrix. As in the study, an entry of 0 counts as not rated."""
    between: dict[tuple[str, str], list[float]] = defaultdict(list)
    to_label: dict[tuple[str, str], list[float]] = defaultdict(list)
    for group in groups:
        terms = [key(term) for term in group.terms]
        for pair in product(terms, terms):
            between[pair] += group.term_scores
        for term in terms if group.label else ():
            to_label[term, key(group.label or "")] += group.label_scores
    first, second = (
        {pair: fmean(s) for pair, s in scores.items() if any(s)} for scores in (between, to_label)
    )
    return first, second


def _entries(matrix: Matrix, rows: list[str], columns: list[str]) -> list[float]:
    return [matrix[pair] for pair in product(rows, columns) if pair in matrix]
