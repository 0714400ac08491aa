"""Terms and heads: which nouns are forms of one term."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from ..codebook.model import Term
from ..german.dictionary import MAX_WORD, Dictionary
from ..german.spelling import fold, in_one_spelling, is_acronym
from ..german.vectors import Vectors, mean_cosine
from .counting import EXAMPLES, WordCounts
from .lemmas import MIN_INFLECTED, Lemmas
from .nouns import LOWER_CASE_TYPO

_ROMAN_NUMBER = re.compile("(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})(?:[a-d]|(?<=[IVX]{2})[A-C])?")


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
    for acronym in [key for key in groups if is_acronym(key) and len(key) > 2 and fold(key) in groups]:
        twin, _ = next(iter(groups[fold(acronym)].values()))
        if mean_cosine(general.embed([acronym, twin])) >= MIN_INFLECTED:  # PKW is Pkw, but ASS is no Ass
            groups[fold(acronym)] |= groups.pop(acronym)
    terms = [_term(members, counts) for members in groups.values()]
    return sorted(terms, key=lambda term: (-term.count, term.lemma))


def _key(lemma: str, general: Vectors) -> str:
    """English words, which end in c or are usual in lower case, stay apart: Transaction, Transaktion."""
    key = fold(lemma).replace("-", "")
    lower, upper = general.rarity(lemma.lower()), general.rarity(lemma)
    is_english = lemma.endswith("c") or lower < LOWER_CASE_TYPO * upper
    return key if is_english else in_one_spelling(key)


def _is_term(word: str, digits: bool) -> bool:
    if not 1 < len(word) <= MAX_WORD or sum(letter.isalpha() for letter in word) < 2:
        return False
    if _ROMAN_NUMBER.fullmatch(word):
        return False
    return digits or not any(letter.isdigit() for letter in word)


def _term(members: dict[str, tuple[str, str | None]], counts: WordCounts) -> FoundTerm:
    headings = {noun for noun in members if noun.isupper() and not is_acronym(noun)}
    nouns = sorted(members, key=lambda noun: (noun in headings, -counts.words[noun]))
    # One with a head, and best one that is spelt like it: Pankreas before Pancreas.
    lemma, head = min(
        (members[noun] for noun in nouns), key=lambda m: (not m[1], not fold(m[0]).endswith(fold(m[1] or "")))
    )
    # The texts' own spelling wins over the lexicon's, unless it is a heading in capitals.
    lemma = next((noun for noun in nouns if fold(noun) == fold(lemma) and noun not in headings), lemma)
    sentences = dict.fromkeys(sentence for noun in nouns for sentence in counts.examples[noun])
    spellings = Counter({noun: counts.words[noun] for noun in nouns})
    return FoundTerm(lemma, head, spellings, list(sentences))
