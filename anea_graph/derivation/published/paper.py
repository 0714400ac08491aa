"""The published method, from the terms to annotate to the vote."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ...codebook.model import Category, Term
from ...lexicon.entry import StoredSense
from ..domain_graph import Distances, DomainGraph
from ..job import Job, Outcome
from ..reasons import NO_HEAD
from ..terms import FoundTerm
from .areas import choose_areas
from .overlaps import Candidates, drop_equal_term_sets, drop_large_overlaps, settle_shared_terms
from .quality import passes_filter, quality
from .terms_to_annotate import NOT_TO_ANNOTATE, default_number, terms_to_annotate
from .voting import vote

ROUNDS = 2


@dataclass
class Run:
    areas: list[str]
    graph: DomainGraph
    distances: dict[str, Distances]
    categories: Candidates


def paper(job: Job) -> Outcome:
    settings = job.settings
    y = settings.terms or default_number(job.terms)
    numbers = [y - settings.vote_step, y, y + settings.vote_step] if settings.voting else [y]
    runs = [_run(job, terms_to_annotate(job.terms, number)) for number in numbers]
    groups = (
        vote([run.categories for run in runs], settings.min_size) if settings.voting else runs[0].categories
    )

    heads = {term.lemma: term.head for term in job.terms if term.head}
    categories = []
    for label, lemmas in groups.items():
        terms = [_traced(job, lemma, heads[lemma], label, runs) for lemma in lemmas]
        words = [label, *lemmas]
        vectors = dict(zip(words, job.vectors.embed(words), strict=True))
        members = {t.term: len(t.path) - (t.term == heads[t.term]) if t.path else 0 for t in terms}
        categories.append(
            Category(label=label, terms=terms, scores=quality(label, members, vectors)._asdict())
        )
    categories.sort(key=lambda category: (-category.scores["Q"], category.label))
    left_out = {term.lemma: Term(term.lemma, reason=_why_not(term, runs)) for term in job.terms}
    return Outcome(categories, left_out, runs[-1].areas)


def _run(job: Job, terms: list[FoundTerm]) -> Run:
    heads = list(dict.fromkeys(term.head for term in terms if term.head))
    counts = Counter(
        area for senses in job.senses(heads).values() for sense in senses for area in sense.areas
    )
    areas = list(job.settings.areas or choose_areas(counts, job.vectors.embed))

    def hypernyms(titles: list[str]) -> dict[str, list[str]]:
        return {
            title: [upper for sense in _followed(senses, areas) for upper, _ in sense.hypernyms]
            for title, senses in job.senses(titles).items()
        }

    graph = DomainGraph()
    for term in terms:
        graph.add(term.lemma, term.head or term.lemma)
    graph.grow(heads, hypernyms, job.settings.rounds or ROUNDS)
    distances = job.walk(graph, [term.lemma for term in terms])
    return Run(areas, graph, distances, _categories(job, distances))


def _followed(senses: list[StoredSense], areas: list[str]) -> Iterator[StoredSense]:
    return (sense for sense in senses if not sense.areas or not set(sense.areas).isdisjoint(areas))


def _categories(job: Job, distances: dict[str, Distances]) -> Candidates:
    candidates: Candidates = defaultdict(dict)
    for term, labels in distances.items():
        for label, distance in labels.items():
            candidates[label][term] = distance
    words = list(candidates)
    vectors = dict(zip(words, job.vectors.embed(words), strict=True))
    scores = {label: quality(label, members, vectors) for label, members in candidates.items()}
    q = {label: score.Q for label, score in scores.items()}

    candidates = {
        label: members
        for label, members in candidates.items()
        if passes_filter(scores[label], len(members), len(distances), job.settings)
    }
    candidates = drop_large_overlaps(drop_equal_term_sets(candidates, q), q)
    return settle_shared_terms(candidates, vectors, job.settings.min_size)


def _traced(job: Job, lemma: str, head: str, label: str, runs: list[Run]) -> Term:
    for run in reversed(runs):
        if label in run.distances.get(lemma, ()):
            path = run.graph.path(lemma, label, run.distances[lemma])
            path = path if path[:1] == [head] else [head, *path]
            senses = _followed(job.senses([head])[head], run.areas)
            leading = (s.gloss for s in senses if any(upper in path[1:2] for upper, _ in s.hypernyms))
            return Term(lemma, sense=next(leading, None), path=path)
    return Term(lemma, reason="the vote links it to this category's other terms")


def _why_not(term: FoundTerm, runs: list[Run]) -> str:
    if not term.head:
        return NO_HEAD
    if term.lemma not in runs[-1].distances:
        return NOT_TO_ANNOTATE
    if any(term.lemma in members for run in runs for members in run.categories.values()):
        return "the runs of the vote do not agree on it"
    return "none of its candidate categories passes the filter and the overlap steps"
