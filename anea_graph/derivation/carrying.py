"""Carrying a seed's terms over to the texts at hand."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..codebook.edits import all_terms
from ..codebook.model import CATEGORY_DELETED, Codebook, Term
from ..german.dictionary import Dictionary
from ..german.spelling import fold
from .reasons import TAKEN_OUT
from .terms import FoundTerm


class Finder:
    """The texts' terms that a user's term stands for. That may well be a plural."""

    def __init__(self, terms: Iterable[FoundTerm], dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self.by_spelling = {fold(spelling): t for t in terms for spelling in (*t.spellings, t.lemma)}

    def __call__(self, term: Term) -> list[FoundTerm]:
        reading = self._dictionary.analyse(term.term)
        keys = map(fold, [*term.spellings, reading.lemma] if reading else term.spellings)
        return [self.by_spelling[key] for key in keys if key in self.by_spelling]


def is_set_aside(term: Term) -> bool:
    """Of a term that is left out. One that was moved there by hand still has a confidence, or no reason."""
    by_user = (term.reason or TAKEN_OUT).startswith((CATEGORY_DELETED, TAKEN_OUT))
    return by_user or term.confidence is not None


def carried_over(seed: Codebook, find: Finder, examples: bool) -> Codebook:
    """The user's terms with what these texts say of them. A rejected term leaves its category."""
    rejected = {term.term for term in seed.rejected}
    categories = [replace(c, terms=[t for t in c.terms if t.term not in rejected]) for c in seed.categories]
    set_aside = [_taken_out(term) for term in seed.left_out if is_set_aside(term)]
    undecided = [term for term in seed.left_out if not is_set_aside(term)]
    decisions = Codebook(categories=categories, rejected=seed.rejected, left_out=set_aside)
    taken = {fold(spelling) for term in all_terms(decisions) for spelling in term.spellings}

    def quoting(term: Term) -> Term:
        return term if examples else replace(term, examples=[])

    def updated(term: Term) -> Term:
        # With the same count these are the texts that it came from, and a missing form was removed by hand.
        if (found := find(term)) and found[0].count != term.count:
            free = [spelling for spelling in found[0].spellings if fold(spelling) not in taken]
            taken.update(map(fold, free))
            term = found[0].describe(term, free, examples)
        return quoting(term)

    return replace(
        seed,
        categories=[replace(c, terms=[*map(updated, c.terms)]) for c in categories],
        rejected=[*map(updated, seed.rejected)],
        left_out=[*map(updated, set_aside), *map(quoting, undecided)],
    )


def _taken_out(term: Term) -> Term:
    if (term.reason or "").startswith(CATEGORY_DELETED):
        return term
    return replace(term, confidence=None, path=[], runner_up=None, reason=TAKEN_OUT)
