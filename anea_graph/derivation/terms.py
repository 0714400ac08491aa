"""Terms and heads: which words are nouns, and which of them are forms of one term."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

from msgspec.structs import replace

from ..codebook.model import Term
from ..errors import InputError
from ..german.dictionary import MAX_WORD, Dictionary
from ..german.spelling import fold, is_acronym
from ..german.vectors import Vectors
from .counting import EXAMPLES, WordCounts
from .lemmas import FUNCTION_WORDS, Lemmas, in_german_spelling

RARE_WORDS = 20_000  # a place in the frequency list of general German
SHORT_WORD = 6  # letters
LOWER_CASE_TYPO = 4  # a lower-case spelling this many times further down is only careless typing

_ROMAN_NUMBER = re.compile("(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})(?:[a-d]|(?<=[IVX]{2})[A-C])?")
_ADJECTIVE = re.compile("(?:isch|[^aeiou]sch|lich|ig|iv|los|är|al|(?<!st)ell|bar|end|iert|haft)$")
_DECLENSION = re.compile("e[mnrs]?$")
_GERMAN = ("der", "die", "das", "und", "mit", "von", "ist", "nicht", "bei", "auf", "im", "für", "zu", "den")
_ENGLISH = ("the", "and", "of", "to", "is", "with", "for", "that", "are", "this", "we", "it", "be", "on")


@dataclass
class FoundTerm:
    lemma: str
    head: str | None
    spellings: Counter[str] = field(default_factory=Counter)
    examples: list[str] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.spellings.total()

    @property
    def family(self) -> str:
        """The same for terms with the same head."""
        return self.head or self.lemma

    def describe(self, term: Term, forms: Iterable[str], examples: bool) -> Term:
        """The codebook's term, with these further forms and with what the texts say of it."""
        return replace(
            term,
            forms=sorted({*term.forms, *forms} - {term.term}),
            count=self.count,
            head=self.head,
            examples=self.examples[:EXAMPLES] if examples else [],
        )


def check_language(counts: WordCounts) -> None:
    if not counts.words:
        raise InputError("The input holds no words. Give German texts: a few thousand words work well.")
    german, english = (sum(counts.words[word] for word in words) for words in (_GERMAN, _ENGLISH))
    if english > 2 * german and english > counts.words.total() / 50:
        raise InputError(
            "The input looks like English, and derive needs German texts. "
            "For English papers, use `anea-graph fit`."
        )


def capitalised_nouns(counts: WordCounts, dictionary: Dictionary, general: Vectors) -> list[str]:
    """German marks its nouns, so only words that begin a sentence or a heading need more evidence."""

    before_nouns: Counter[str] = Counter()
    for (word, _), count in counts.pairs.items():
        before_nouns[word] += count

    def ends_in_noun(word: str, last: str) -> bool:
        """Not PCI-basiert or Kochlöffel-nicht, but a careless NE-präparat, and loans like Follow-up."""
        if 1 < len(last) <= 3 and general.rank(word) is not None:
            return True
        lower, upper = general.rank(last), general.rank(last.capitalize())
        is_common = len(last) > 2 and not dictionary.names.issuperset(dictionary.pages(last))
        return is_common and upper is not None and (lower is None or upper < lower)

    def is_adjective(word: str) -> bool:
        """In a heading or a name: Zentrale Stelle. A rare one shows by its suffix, unless it has a head."""
        if 2 * before_nouns[word] < counts.words[word]:
            return False
        stem, lower = _DECLENSION.sub("", word.lower()), general.rank(word.lower()) or inf
        if lower < (general.rank(word) or inf) and all(
            general.rank(stem + end) for end in ("er", "es", "em")
        ):
            return True
        is_known = dictionary.pages(word) if lower < inf else dictionary.analyse(word)
        return bool(_ADJECTIVE.search(stem)) and not is_known

    def has_page(word: str) -> bool:
        """Ihres only looks like a form of the page Ihr, which has no table."""
        if not (reading := dictionary.analyse(word)):
            return False
        is_common = (general.rank(reading.lemma.lower()) or inf) <= FUNCTION_WORDS
        return bool(dictionary.inflections[reading.head]) or not is_common

    def is_noun(word: str) -> bool:
        lower, upper = general.rank(word.lower()), general.rank(word.capitalize())
        inside = counts.inside[word]
        if is_acronym(word) and (lower is None or lower > FUNCTION_WORDS):
            return True
        if is_adjective(word):
            return False
        last = word.rpartition("-")[2]
        if last != word and last.islower() and not dictionary.pages(word):
            return ends_in_noun(word, last)
        if lower is None or (upper is not None and lower > LOWER_CASE_TYPO * upper):
            return bool(inside or upper or dictionary.analyse(word))
        # It also exists in lower case. Polite pronouns and headings are capitalised too, but have no page.
        as_action = counts.slots["beim _", word] or counts.slots["zum _", word]
        possible = lower > RARE_WORDS or (lower > FUNCTION_WORDS and bool(as_action or has_page(word)))
        return possible and inside * 2 >= counts.words[word]

    return [word for word in counts.examples if is_noun(word)]


def find_terms(
    nouns: Iterable[str], counts: WordCounts, dictionary: Dictionary, general: Vectors, digits: bool
) -> list[FoundTerm]:
    """Join the inflected forms of each noun into one term. The most frequent comes first."""
    wanted = sorted(noun for noun in nouns if _is_term(noun, digits))
    lemmas = Lemmas(wanted, counts, dictionary, general)
    groups: dict[str, dict[str, tuple[str, str | None]]] = defaultdict(dict)
    for noun in wanted:
        lemma, head = lemmas.of(noun)
        groups[lemma if is_acronym(lemma) else _key(lemma, general)][noun] = lemma, head
    terms = [_term(members, counts) for members in groups.values()]
    return sorted(terms, key=lambda term: (-term.count, term.lemma))


def _key(lemma: str, general: Vectors) -> str:
    """The same for Sonographie and Sonografie, and for Pancreas and Pankreas.

    Short words may differ by no more than that. English words end in c, or are usual in lower case: Transaction.
    """
    key = fold(lemma).replace("-", "").replace("graph", "graf")
    lower, upper = general.rank(lemma.lower()) or inf, general.rank(lemma) or inf
    is_english = lemma.endswith("c") or lower < LOWER_CASE_TYPO * upper
    return key if len(key) <= SHORT_WORD or is_english else in_german_spelling(key)


def _is_term(word: str, digits: bool) -> bool:
    if not 1 < len(word) <= MAX_WORD or sum(letter.isalpha() for letter in word) < 2:
        return False
    if _ROMAN_NUMBER.fullmatch(word):
        return False
    return digits or not any(letter.isdigit() for letter in word)


def _term(members: dict[str, tuple[str, str | None]], counts: WordCounts) -> FoundTerm:
    nouns = sorted(members, key=lambda noun: (noun.isupper(), -counts.words[noun]))
    # One with a head, and best one that is spelt like it: Pankreas before Pancreas.
    lemma, head = min(
        (members[noun] for noun in nouns), key=lambda m: (not m[1], not fold(m[0]).endswith(fold(m[1] or "")))
    )
    # The texts' own spelling wins over the lexicon's, unless it is a heading in capitals.
    lemma = next((noun for noun in nouns if fold(noun) == fold(lemma) and not noun.isupper()), lemma)
    sentences = dict.fromkeys(sentence for noun in nouns for sentence in counts.examples[noun])
    spellings = Counter({noun: counts.words[noun] for noun in nouns})
    return FoundTerm(lemma, head, spellings, list(sentences))
