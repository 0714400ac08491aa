"""Which single words are a codebook's terms."""

from collections.abc import Iterator
from typing import NamedTuple

from ..codebook.model import Codebook
from ..german.spelling import clean, gender_stem, in_one_spelling, is_acronym, loosely
from .inflection import Inflector

_PLAIN_VOWELS = str.maketrans("äöü", "aou")


class Verdict(NamedTuple):
    """What a word is a mention of. Without a label, it is known to be no entity."""

    label: str | None
    term: str
    source: str = "term"


class Vocabulary:
    def __init__(self, codebook: Codebook, inflector: Inflector) -> None:
        self._inflector = inflector
        self._verdicts = dict(_spellings(codebook, inflector))
        self._loosely = {
            _loose(spelling): verdict for spelling, verdict in self._verdicts.items() if spelling.islower()
        }
        listed = (clean(spelling) for _, term in codebook.placed() for spelling in term.spellings)
        self.lower_case = {spelling for spelling in listed if spelling == spelling.lower()}
        # What the texts use as a verb, and is spelt like a term's plural: beim Speichern, in den Speichern.
        self.verbs = {word for word in left_out_terms(codebook) if word.endswith("n")}
        self.verbs -= {spelling for _, term in codebook.placed() for spelling in term.spellings}

    def look_up(self, word: str) -> Verdict | None:
        """German nouns have a capital, so a word without one ("wir pumpen") must be listed as it stands."""
        key = word.lower()
        if key == word and key not in self.lower_case:
            return None
        if verdict := self._verdicts.get(word) or self._verdicts.get(key):
            return verdict
        verdict = self._loosely.get(_loose(key))
        if verdict and not self._inflector.is_other_word(word, verdict.term):
            return verdict
        if key.endswith(("in", "innen", ")")) and (stem := gender_stem(word)):
            bases = (stem, stem + "e", stem.lower().translate(_PLAIN_VOWELS).title(), stem + "in")
            return next(filter(None, map(self.look_up, bases)), None)
        return None


def left_out_terms(codebook: Codebook) -> Iterator[str]:
    """The terms that were seen in the texts and put in no category, unless the user has added them since."""
    placed = {term.term for _, term in codebook.placed()}
    for term in codebook.left_out:
        if term.term not in placed:
            yield from term.spellings
    for terms in codebook.unplaced.values():
        yield from (term for term in terms if term not in placed)


def _spellings(codebook: Codebook, inflector: Inflector) -> Iterator[tuple[str, Verdict]]:
    """Each spelling with its verdict. Where two terms share a spelling, the later claim holds."""
    placed = [(term, Verdict(category.label, term.term)) for category, term in codebook.placed()]
    rejected = [(term, Verdict(None, term.term)) for term in codebook.rejected]
    left_out = [(_key(word), Verdict(None, word)) for word in left_out_terms(codebook)]
    yield from left_out
    # Speichers is of Speicher, even if Speichern is a term too.
    for term, verdict in sorted(placed, key=lambda pair: pair[0].term in inflector.dictionary):
        yield from ((form, verdict) for form in inflector.forms_of(term))
    for key, verdict in left_out:
        # A noun that the texts use in its own right, as Reise beside Reis; not a verb, as Pumpen.
        if verdict.term in inflector.dictionary.heads and not key.endswith("n"):
            yield key, verdict
    for term, verdict in placed + rejected:
        yield from ((_key(form), verdict) for form in term.forms)
    for term, verdict in rejected:
        yield from ((form, verdict) for form in inflector.forms_of(term))
    for term, verdict in placed + rejected:
        yield _key(term.term), verdict


def _key(spelling: str) -> str:
    spelling = clean(spelling.strip())
    return spelling if is_acronym(spelling.removesuffix("s")) else spelling.lower()


def _loose(key: str) -> str:
    return in_one_spelling(loosely(key))
