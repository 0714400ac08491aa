"""The spellings under which a term can turn up in a text."""

from functools import cache

from ..german.dictionary import Dictionary
from ..german.spelling import fold, is_acronym
from .kinds import longest_head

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

    def _noun_forms(self, term: str) -> frozenset[str]:
        """The term's forms in lower case, even if it is itself a plural, in capitals or in Swiss spelling."""
        if is_acronym(term):
            return frozenset({term, term + "s"})  # in their own case: ABS is not the "Abs." of a law
        dictionary = self.dictionary
        lemma = term[0].upper() + term[1:]
        if lemma not in dictionary and (found := dictionary.analyse(lemma)):
            lemma = lemma if found.head in dictionary.names else found.lemma
        forms = dictionary.forms(lemma)
        forms = {form for form in forms if not self._is_rival(form, lemma, forms)}
        spellings = {form.lower() for form in (*forms, term)}
        swiss = {form.casefold() for form in spellings if "ß" in form}
        return frozenset(spellings | {form for form in swiss if not self.is_other_word(form, lemma)})

    def _is_rival(self, form: str, lemma: str, forms: set[str]) -> bool:
        """Whether a singular form is a common noun of its own: Eis is hardly of an Ei, or Rinde of a Rind."""
        plural = form.endswith("n") or form + "n" in forms
        return not plural and form in self.dictionary.heads and lemma not in self.dictionary.forms(form)

    def is_other_word(self, word: str, term: str) -> bool:
        """Whether the lexicon has this very spelling for another word: Maße and Masse, Email and E-Mail."""
        titles = [title for title in self.dictionary.pages(word) if title not in self.dictionary.names]
        spelt = [title for title in titles if word.lower() in map(str.lower, self.dictionary.forms(title))]
        # Strasse is a form of Strass too, but that word is rare beside Straße.
        uses = self.dictionary.heads.get
        least = 0 if "ß" in word else uses(term, 0) / 10
        return any(fold(title) != fold(term) and uses(title, 0) >= least for title in spelt)


def adjective_forms(word: str) -> set[str]:
    """The word with each adjective ending, in lower case. Short words are articles and prepositions."""
    word = word.lower()
    stems = {word.removesuffix(ending) for ending in _ADJECTIVE_ENDINGS}
    return {word} | {stem + ending for stem in stems if len(stem) > 2 for ending in _ADJECTIVE_ENDINGS}
