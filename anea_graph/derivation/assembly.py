"""Putting a method's outcome into a codebook, with what the texts say of each term."""

from collections import defaultdict

from msgspec.structs import replace

from ..codebook.model import Category, Codebook, Term
from .job import Job, Outcome

LEFT_OUT_IN_FULL = 100
DIGITS = 3  # scores are rounded, so that the last bit of a sum never shows in a diff


def assemble(job: Job, outcome: Outcome) -> Codebook:
    found = {term.lemma: term for term in job.terms}
    # Those that the user set aside or wrote something on.
    noted = {term.term: term for term in job.seed.left_out} if job.seed else {}

    def described(term: Term) -> Term:
        if term.count or term.term not in found:  # a seed's term stays as it is
            return term
        note = noted[term.term].note if term.term in noted else None
        in_texts = found[term.term]
        return in_texts.describe(replace(term, note=note), in_texts.spellings, job.settings.examples)

    def finished(category: Category) -> Category:
        scores = {name: round(float(score), DIGITS) for name, score in category.scores.items()}
        terms = sorted(map(described, category.terms), key=lambda term: (-term.count, term.term))
        return replace(category, terms=terms, scores=scores)

    limit = None if job.seed else job.settings.max_categories
    categories = [finished(category) for category in outcome.categories[:limit]]
    placed = {term.term for category in categories for term in category.terms}
    dropped = {
        term.term: Term(term.term, reason=f"its category, {category.label}, is beyond --max-categories")
        for category in outcome.categories[len(categories) :]
        for term in category.terms
    }
    left_out = sorted(
        (term for lemma, term in (outcome.left_out | dropped).items() if lemma not in placed),
        key=lambda term: (-found[term.term].count, term.term),
    )
    in_full = {term.term: described(term) for term in left_out[:LEFT_OUT_IN_FULL]}
    in_full |= {term.term: described(term) for term in left_out if term.term in noted}
    in_full |= {name: term for name, term in noted.items() if name not in in_full and name not in placed}
    unplaced = defaultdict(list)
    for term in sorted(left_out, key=lambda term: term.term):
        if term.term not in in_full:
            unplaced[term.reason or ""].append(term.term)
    return Codebook(
        settings=job.settings.recorded(),
        vectors=job.vectors.name,
        areas=outcome.areas,
        categories=categories,
        rejected=job.seed.rejected if job.seed else [],
        left_out=list(in_full.values()),
        unplaced=dict(sorted(unplaced.items())),
    )
