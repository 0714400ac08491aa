"""Carrying a seed's terms over to the texts at hand."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from msgspec.structs import replace

from ..codebook.edits import all_terms
from ..codebook.model import CATEGORY_DELETED, Codebook, Term
from ..german.dictionary import Dictionary
from ..german.spelling import fold, loosely
from ..progress import log
from .reasons import FOR_PLACING, TAKEN_OUT
from .terms import FoundTerm


class Finder:
    """The texts' terms that a user's term stands for. That may well be a plural, or Oel for Öl."""

    def __init__(self, terms: Iterable[FoundTerm], dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._exactly = {spelling: term for term in terms for spelling in (*term.spellings, term.lemma)}

    @cached_property
    def _loosely(self) -> dict[str, FoundTerm]:
        return {loosely(fold(spelling)): term for spelling, term in self._exactly.items()}

    def __call__(self, term: Term) -> list[FoundTerm]:
        reading = None if term.is_headless else self._dictionary.analyse(term.term)
        spellings = [*term.spellings, reading.lemma] if reading else term.spellings
        return list(filter(None, map(self.spelt, spellings)))

    def spelt(self, spelling: str) -> FoundTerm | None:
        return self._exactly.get(spelling) or self._loosely.get(loosely(fold(spelling)))

    def lemma(self, term: Term) -> str:
        return found[0].lemma if (found := self(term)) else term.term

    def base_form(self, word: str) -> str:
        """Kanister for Kanistern. A word stays as it is if it may be of two nouns, as Reise, or of none."""
        if (found := self._exactly.get(word)) and found.lemma == word:
            return word
        readings = {reading.lemma for reading in self._dictionary.readings(word)}
        lemmas = [lemma for lemma in readings if word in self._dictionary.forms(lemma)]
        return lemmas[0] if len(lemmas) == 1 else word


def with_rejections_applied(seed: Codebook, find: Finder) -> Codebook:
    """Reject the terms that are rejected in another form. Both entries stay, with their notes and keys."""
    if not seed.rejected:
        return seed
    names = {term.term for term in seed.rejected}
    rejected = {find.base_form(term.term): term.term for term in seed.rejected}
    moved = []
    for category, term in seed.placed():
        if term.term not in names and (form := rejected.get(find.base_form(term.term))):
            log.warning("The seed rejects %s, so %s is taken out of %s.", form, term.term, category.label)
            moved.append(term.by_hand())
    gone = {term.term for term in moved}
    return replace(
        seed,
        categories=[replace(c, terms=[t for t in c.terms if t.term not in gone]) for c in seed.categories],
        rejected=[*seed.rejected, *moved],
    )


def is_set_aside(term: Term) -> bool:
    """Of a term that is left out. One moved there by hand has no reason, or that of its old place."""
    return (term.reason or TAKEN_OUT).startswith((CATEGORY_DELETED, TAKEN_OUT, *FOR_PLACING))


def carried_over(seed: Codebook, find: Finder, examples: bool, marked: Collection[str]) -> Codebook:
    """The user's terms with what these texts say of them. `marked` are those with keys of the user's own."""
    seed = _once_each(seed, find)
    set_aside = [_taken_out(term) for term in seed.left_out if is_set_aside(term)]
    noted = [t for t in seed.left_out if not is_set_aside(t) and (t.note or t.term in marked)]
    decided = all_terms(replace(seed, left_out=set_aside))
    taken = {fold(spelling) for term in decided for spelling in term.spellings}

    def updated(term: Term) -> Term:
        # With the same count these are the texts that it came from, and a missing form was removed by hand.
        if (found := find(term)) and found[0].count != term.count:
            free = [form for form in (found[0].lemma, *found[0].spellings) if fold(form) not in taken]
            taken.update(map(fold, free))
            term = found[0].describe(term, free, examples)
        return term if examples else replace(term, examples=[])

    return replace(
        seed,
        categories=[replace(c, terms=[*map(updated, c.terms)]) for c in seed.categories],
        rejected=[*map(updated, seed.rejected)],
        left_out=[*map(updated, set_aside + noted)],
    )


def heirs(seed: Codebook, find: Finder) -> dict[str, str]:
    """For each term in `left_out` that is also placed or rejected, in any form, the entry that stays."""
    decided = {find.lemma(term): term.term for term in all_terms(replace(seed, left_out=[]))}
    return {term.term: heir for term in seed.left_out if (heir := decided.get(find.lemma(term)))}


def _once_each(seed: Codebook, find: Finder) -> Codebook:
    """A rejection wins over a category, and both over `left_out`. The entry that stays gets the notes."""
    rejected = {term.term for term in seed.rejected}
    gone = heirs(seed, find)
    left_out = [term for term in seed.left_out if term.term not in gone]
    overruled = [term for _, term in seed.placed() if term.term in rejected]
    notes = defaultdict(list)
    for term in overruled + [term for term in seed.left_out if term.term in gone]:
        if term.note:
            notes[find.lemma(term)].append(term.note)

    def with_notes(terms: Iterable[Term]) -> list[Term]:
        joined = ((term, filter(None, [term.note, *notes.pop(find.lemma(term), [])])) for term in terms)
        return [replace(term, note="\n".join(dict.fromkeys(own)) or None) for term, own in joined]

    return replace(
        seed,
        rejected=with_notes(seed.rejected),
        categories=[
            replace(c, terms=with_notes(t for t in c.terms if t.term not in rejected))
            for c in seed.categories
        ],
        left_out=left_out,
    )


def _taken_out(term: Term) -> Term:
    return term if (term.reason or "").startswith(CATEGORY_DELETED) else term.by_hand(TAKEN_OUT)
