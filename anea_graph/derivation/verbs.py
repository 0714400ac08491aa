"""Verbs that stand as nouns. Many are spelt like a plural: das Schleifen, die Schleifen."""

from ..german.dictionary import Analysis, Dictionary
from ..german.vectors import Vectors
from .counting import WordCounts

MIN_VERB = 5  # letters

_BEFORE_PLURALS = ("die", "den", "der", "Die", "Den")


class Verbs:
    """Judges by what stands before a word in the texts, and by what it is listed with."""

    def __init__(self, counts: WordCounts, dictionary: Dictionary, general: Vectors) -> None:
        self._counts, self._dictionary, self._general = counts, dictionary, general
        self._beside_verbs = {
            noun
            for pair in counts.coordinated
            for noun, other in (pair, pair[::-1])
            if noun.endswith("n") and self._is_sure(other)
        }

    def is_meant(self, noun: str, plural: Analysis) -> bool:
        """Whether the noun is rather a verb than this plural: beim Bügeln, zum Warmhalten."""
        if not (self._counts.is_singular(noun) or self._is_listed(noun, plural)):
            return False
        last = plural.last_part(noun)
        is_verb = conjugates(noun, self._general) or conjugates(last, self._general)
        return is_verb and not (is_adjective(last, self._general) or self._is_weak(plural.head))

    def _is_listed(self, noun: str, plural: Analysis) -> bool:
        """Drehen, Bohren und Schleifen."""
        has_article = any(self._counts.pairs[article, noun] for article in _BEFORE_PLURALS)
        return noun in self._beside_verbs and not has_article and plural.lemma not in self._counts.words

    def _is_sure(self, noun: str) -> bool:
        """It is a verb, and the form of no other noun."""
        last = noun.rpartition("-")[2]
        return is_infinitive(last, self._general) and self._dictionary.pages(last) in ([], [last])

    def _is_weak(self, head: str) -> bool:
        """Such a noun has its -n in the singular too: dem Lotsen, dem Gedanken."""
        forms = self._dictionary.forms(head)
        is_person = head.removesuffix("e") + "in" in self._dictionary and len(forms) == 2
        return is_person or head + "ns" in forms


def is_infinitive(noun: str, general: Vectors) -> bool:
    """Löschen is mostly a verb, while Verfahren has become a noun in its own right."""
    word = noun.rpartition("-")[2].lower()
    return conjugates(word, general) and general.rarity(word) < general.rarity(noun)


def ends_in_verb(noun: str, general: Vectors) -> bool:
    """Drehen, and Tieflochbohren."""
    return noun.endswith("n") and any(conjugates(noun[cut:], general) for cut in range(len(noun) - MIN_VERB))


def conjugates(noun: str, general: Vectors) -> bool:
    """Whether general German has the word as a verb: schleifen, and schleift or schleifend."""
    word = noun.lower()
    if len(word) < MIN_VERB or not word.endswith("n") or general.rank(word) is None:
        return False
    return any(general.rank(form) is not None for form in (word[:-1] + "t", word[:-2] + "t", word + "d"))


def is_adjective(noun: str, general: Vectors) -> bool:
    """Die Verurteilten."""
    stem = noun[:-1].lower()
    return noun.endswith("en") and all(general.rank(stem + end) is not None for end in ("", "r", "m"))
