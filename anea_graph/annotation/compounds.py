"""Words that a codebook has never seen, but whose head makes their category clear."""

from collections import Counter, defaultdict
from functools import lru_cache

from ..codebook.model import Category, Codebook
from ..german.dictionary import Dictionary, Split
from ..german.spelling import clean, fold, is_acronym
from .inflection import Inflector
from .kinds import is_unrivalled, longest_head
from .vocabulary import Verdict, left_out_terms

MIN_WITNESSES = 2  # compounds in one category that make their head count, if it is no term itself
MIN_AGREEMENT = 0.8
CACHED_NOUNS = 1 << 14
TAIL = 4  # letters at a word's end that tell which heads to try; shorter heads are always tried

type Head = tuple[int, Verdict] | None  # where the head begins, and what it says


class Compounds:
    def __init__(self, codebook: Codebook, inflector: Inflector) -> None:
        self._dictionary = inflector.dictionary
        self._left_out = {clean(term).lower() for term in left_out_terms(codebook)}
        self._heads = _head_forms(codebook, self._left_out, inflector)
        lengths = defaultdict(set)
        for form in self._heads:
            lengths[form[-TAIL:]].add(len(form))
        self._lengths = {tail: sorted(found, reverse=True) for tail, found in lengths.items()}
        self._head_of_noun = lru_cache(CACHED_NOUNS)(self._head_of_part)

    def look_up(self, word: str) -> Verdict | None:
        """The verdict of the word's longest true head."""
        key = word.lower()
        if key == word or len(key) != len(word) or not (found := self._head(word, key)):
            return None
        cut, head = found
        if not head.label or (cut == 0 and head.term.lower() in self._left_out):
            return None
        modifier = word[:cut]
        if word.isupper():
            parts = modifier.split("-")
            modifier = "-".join([*(p if is_acronym(p) else p.title() for p in parts[:-1]), parts[-1].title()])
        return Verdict(head.label, Split(modifier, head.term).lemma if cut else head.term, "head")

    def _head(self, word: str, key: str) -> Head:
        heads, size = self._heads, len(key)
        lengths = [*self._lengths.get(key[-TAIL:], ()), 3, 2]
        cuts = [size - length for length in lengths if length <= size and key[-length:] in heads]
        start = key.rfind("-") + 1
        for cut in cuts:
            if cut == 0 or (key[cut - 1] == "-" and not self._is_name(word)):
                return cut, heads[key[cut:]]
        if start and (acronym := heads.get(word[start:])):
            return start, acronym
        inside = tuple(cut - start for cut in cuts if cut > start)
        found = self._head_of_part(key[start:], inside) if inside else None
        return found and (start + found[0], found[1])

    def _head_of_part(self, key: str, cuts: tuple[int, ...]) -> Head:
        """Go from head to head until one is the codebook's, which begin at `cuts`: Stromkreis, Kreis."""
        longest = self._heads[key[cuts[0] :]]
        if is_unrivalled(key, cuts[0], longest.term, self._dictionary):
            return cuts[0], longest
        cut, _ = longest_head(key, self._dictionary) or (len(key), None)
        if cut in cuts:
            verdict = self._heads[key[cut:]]
            return None if self._only_ends_like(key, verdict.term) else (cut, verdict)
        later = tuple(other - cut for other in cuts if other > cut)
        found = self._head_of_noun(key[cut:], later) if later else None
        return found and (cut + found[0], found[1])

    def _only_ends_like(self, key: str, head: str) -> bool:
        """Whether the word's own page shows another head: Fahrzeuge is no Zeuge. Daten has no singular."""
        pages = self._dictionary.pages(key.capitalize())
        if not pages or head.endswith("n"):
            return False
        forms = tuple(map(fold, self._dictionary.forms(head)))
        return not any(fold(page).endswith(forms) for page in pages)

    def _is_name(self, word: str) -> bool:
        pages = self._dictionary.pages(word)
        return bool(pages) and self._dictionary.names.issuperset(pages)


def _head_forms(codebook: Codebook, left_out: set[str], inflector: Inflector) -> dict[str, Verdict]:
    """Each form of each head, and without a label those of the longer words that must stay unmarked."""
    terms = [*codebook.rejected, *(term for _, term in codebook.placed())]
    headless = {clean(term.term) for term in terms if term.is_headless}
    labels = _head_labels(codebook, headless, inflector)
    heads = {
        form: Verdict(label, head)
        for head, label in sorted(labels.items(), key=lambda item: item[1] is None)
        for form in inflector.noun_forms(head, head in headless)
    }
    heads.update((head.lower(), Verdict(labels[head], head)) for head in labels if not is_acronym(head))
    barred = {}
    for key in sorted(left_out):
        if key not in heads:
            cut = next((cut for cut in range(1, len(key) - 1) if key[cut:] in heads), None)
            if cut:
                forms = inflector.noun_forms(heads[key[cut:]].term)
                barred.update(dict.fromkeys((key[:cut] + form for form in forms), Verdict(None, key)))
    return barred | heads


def _head_labels(codebook: Codebook, headless: set[str], inflector: Inflector) -> dict[str, str | None]:
    """Each head's category, or None where the codebook contradicts itself or rejects the head."""
    own: dict[str, str | None] = {
        term: category.label
        for category in codebook.categories
        for term in _lending_terms(category, inflector.dictionary)
    }
    own |= {clean(term.term): None for term in codebook.rejected}
    own = {term: label for term, label in own.items() if " " not in term and len(term) > 1}
    votes: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for term, label in own.items():
        for head in () if term in headless else inflector.heads(term):
            votes[head][label] += 1
    labels: dict[str, str | None] = {}
    for head, counts in votes.items():
        label, count = counts.most_common(1)[0]
        if count >= MIN_WITNESSES and count >= MIN_AGREEMENT * counts.total():
            labels[head] = label
    for term, label in own.items():
        counts = votes.get(term, Counter())
        rivals = counts.total() - counts[label] - counts[None]  # a rejected compound is only an exception
        labels[term] = label if counts[label] + 1 >= rivals else None
    return labels


def _lending_terms(category: Category, dictionary: Dictionary) -> list[str]:
    """The terms that lend their label to compounds. In a category of names, Stein and Halle do not."""
    terms = [clean(term.term) for term in category.terms]
    by_label, names = category.label.endswith("name"), dictionary.names.intersection(terms)
    if not (by_label or names):
        return terms
    common = {t for t in terms if (found := dictionary.analyse(t)) and found.head not in dictionary.names}
    if by_label or len(names) > len(common):
        return [term for term in terms if term not in common or term == category.label]
    return terms
