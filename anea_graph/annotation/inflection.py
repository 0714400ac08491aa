"""The spellings under which a term can turn up in a text."""

import re
from functools import cache

from ..codebook.model import Term
from ..german.dictionary import Dictionary
from ..german.spelling import fold, in_one_spelling, is_acronym
from .kinds import longest_head

_JOINING_HYPHEN = re.compile(r"(?<=\w\w)-")
_ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")


class Inflector:
    """Remembers its answers, so that an edited codebook costs only its new terms."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.noun_forms = cache(self._noun_forms)
        self.heads = cache(self._heads)

    def _heads(self, term: str) -> list[str]:
        """The term's head, that head's own head, and so on: Kreiselpumpe, then Pumpe."""
        _, head = longest_head(term.lower(), self.dictionary) or (0, None)
        return [head, *self.heads(head)] if head and head != term else []

    def forms_of(self, term: Term) -> frozenset[str]:
        return self.noun_forms(term.term, term.is_headless)

    def _noun_forms(self, term: str, is_base_form: bool = False) -> frozenset[str]:
        """The term's forms in lower case, even if it is itself a plural, in capitals or in Swiss spelling."""
        if is_acronym(term):
            return frozenset({term, term + "s"})  # in their own case: ABS is not the "Abs." of a law
        dictionary = self.dictionary
        lemma = term[0].upper() + term[1:]
        if not is_base_form and lemma not in dictionary and (found := dictionary.analyse(lemma)):
            lemma = lemma if found.head in dictionary.names else found.lemma
        forms = dictionary.forms(lemma)
        forms = (forms - self._rivals(lemma, forms)) | self._unlisted(lemma, forms)
        spellings = {form.lower() for form in (*forms, term)}
        swiss = {form.casefold() for form in spellings if "ß" in form}
        return frozenset(spellings | {form for form in swiss if not self.is_other_word(form, lemma)})

    def _rivals(self, lemma: str, forms: set[str]) -> set[str]:
        """The forms that are common nouns of their own: Eis is hardly of an Ei, or Rinde of a Rind.

        A plural gives way only to a far more usual noun: Reise and Reisen are hardly of Reis.
        """
        dictionary, rivals = self.dictionary, set()
        for form in forms & dictionary.heads.keys():
            if lemma in dictionary.forms(form):
                continue
            if not (form.endswith("n") or form + "n" in forms):
                rivals.add(form)
            elif dictionary.usual([lemma, form]) == form:
                rivals |= dictionary.forms(form)
        return rivals

    def _unlisted(self, lemma: str, forms: set[str]) -> set[str]:
        """A table may lack one genitive (Bereiches), or leave forms to another page (Sachverständiger)."""
        dictionary, genitives = self.dictionary, {lemma + "s", lemma + "es"}
        unlisted = {form for form in genitives if not dictionary.pages(form)} if genitives & forms else set()
        if lemma + "r" in dictionary and lemma in (masculine := dictionary.forms(lemma + "r")):
            unlisted |= masculine
        return unlisted

    def is_other_word(self, word: str, term: str) -> bool:
        """Whether the lexicon has this very spelling for another word: Maße and Masse, Email and E-Mail."""
        titles = [title for title in self.dictionary.pages(word) if title not in self.dictionary.names]
        spelt = [title for title in titles if word.lower() in map(str.lower, self.dictionary.forms(title))]
        # Strasse is a form of Strass too, but that word is rare beside Straße.
        uses = self.dictionary.heads.get
        least = 0 if "ß" in word else uses(term, 0) / 10
        return any(_plain(title) != _plain(term) and uses(title, 0) >= least for title in spelt)


def _plain(word: str) -> str:
    """The same for two pages of one word: Webbrowser and Web-Browser, Glucose and Glukose."""
    return in_one_spelling(_JOINING_HYPHEN.sub("", fold(word)))


def adjective_forms(word: str) -> set[str]:
    """The word with each adjective ending, in lower case. Short words are articles and prepositions."""
    word = word.lower()
    stems = {word.removesuffix(ending) for ending in _ADJECTIVE_ENDINGS}
    return {word} | {stem + ending for stem in stems if len(stem) > 2 for ending in _ADJECTIVE_ENDINGS}
