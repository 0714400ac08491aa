"""Terms of an adjective and a noun (relationale Datenbank), where the texts use the two as a unit."""

import re
from collections import Counter, defaultdict

from ..german.dictionary import Dictionary
from ..german.vectors import Vectors
from .counting import WordCounts
from .nouns import DECLENSION, declines
from .terms import FoundTerm

MIN_COUNT = 3
MIN_SHARE = 0.4  # of the adjective's uses
COMMON_RANK = 3000  # more frequent adjectives (neu, verschieden, folgend) classify nothing
GRADED = 15  # a comparative within this many times the adjective's rank shows that it only describes

_ENDINGS = ("e", "en", "er", "es", "em")
_UMLAUT = re.compile("[aou](?=[^aeiou]*$)")
_NOMINATIVE = {"m": "er", "f": "e", "n": "es"}
_FEMININE = ("ung", "heit", "keit", "schaft", "ion", "tät", "ie", "enz", "anz")
# The genders that can follow in the singular, after an article and after an adjective's ending.
_AFTER_ARTICLE = {
    "das": "n",
    "einen": "m",
    "eine": "f",
    "einer": "f",
    "dem": "mn",
    "einem": "mn",
    "der": "mf",
}
_AFTER_ENDING = {"es": "n", "em": "mn", "er": "mf"}


def find_phrases(
    terms: list[FoundTerm], counts: WordCounts, dictionary: Dictionary, general: Vectors
) -> list[FoundTerm]:
    term_of = {spelling: term for term in terms if term.head for spelling in term.spellings}
    spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    uses: Counter[str] = Counter()
    for (adjective, form), count in counts.pairs.items():
        stem = DECLENSION.sub("", adjective.lower())
        uses[stem] += count
        if form in term_of and adjective not in term_of:
            spellings[stem, term_of[form].lemma][f"{adjective} {form}"] += count

    by_lemma = {term.lemma: term for term in terms}
    genders = _genders_in_texts(term_of, counts)
    phrases = []
    for (stem, lemma), seen in sorted(spellings.items()):
        noun = by_lemma[lemma]
        as_unit = seen.total() >= max(MIN_COUNT, MIN_SHARE * uses[stem]) and _is_free(seen)
        titles = (f"{stem}{ending} {lemma}" for ending in _NOMINATIVE.values())
        phrase = next((title for title in titles if title in dictionary), None)
        if phrase is None and as_unit and _classifies(stem, general):
            gender = _gender(noun.family, genders[noun.family], dictionary)
            phrase = f"{stem}{_NOMINATIVE[gender]} {lemma}" if gender else _as_seen(stem, lemma, seen)
        if phrase:
            sentences = [s for s in noun.examples if any(spelling in s for spelling in seen)]
            sentences += [counts.pair_examples[pair] for pair in seen if pair in counts.pair_examples]
            phrases.append(FoundTerm(phrase, noun.head, seen, list(dict.fromkeys(sentences))))
    return phrases


def _as_seen(stem: str, lemma: str, seen: Counter[str]) -> str:
    """Without a gender, the plainest spelling of the texts. A plural needs none: dynamische Systeme."""
    adjective, _, noun = min(seen, key=lambda pair: (_is_oblique(pair), len(pair), pair)).partition(" ")
    return f"{adjective.lower() if noun == lemma else stem + 'e'} {noun}"


def _is_oblique(pair: str) -> bool:
    return pair.partition(" ")[0].endswith(("en", "em"))


def _is_free(seen: Counter[str]) -> bool:
    """A formula, such as "mit freundlichen Grüßen", never leaves its case."""
    return not all(map(_is_oblique, seen))


def _classifies(stem: str, general: Vectors) -> bool:
    """Whether the stem declines like an adjective, and is no participle, nor graded, nor very common."""
    if not declines(stem, general) or len(stem) < 4 or stem.endswith(("t", "en", "end", "er")):
        return False
    commonest = min(general.rarity(stem + ending) for ending in _ENDINGS)
    if commonest <= COMMON_RANK:
        return False
    comparatives = (general.rank(f"{base}ere") for base in (stem, _UMLAUT.sub(_with_umlaut, stem)))
    return not any(rank is not None and rank < GRADED * commonest for rank in comparatives)


def _with_umlaut(vowel: re.Match[str]) -> str:
    return "äöü"["aou".index(vowel[0])]


def _genders_in_texts(term_of: dict[str, FoundTerm], counts: WordCounts) -> dict[str, Counter[str]]:
    """For each head, how many of the words before its uninflected terms agree with each gender."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for before, noun in counts.pairs:
        if noun in term_of and noun == term_of[noun].lemma and before not in term_of:
            word = before.lower()
            fitting = _AFTER_ENDING.get(word[-2:], "") if len(word) > 5 else _AFTER_ARTICLE.get(word, "")
            votes[term_of[noun].family].update(fitting)
    return votes


def _gender(head: str, votes: Counter[str], dictionary: Dictionary) -> str | None:
    """Feminine nouns have no genitive in -s. The texts choose among the genders that remain."""
    possible = "mfn"
    if dictionary.inflections.get(head):
        if not dictionary.forms(head).isdisjoint((head + "s", head + "es", head + "ses")):
            possible = "mfn" if head.endswith(("a", "e", "y")) else "mn"  # the -s may be a loan word's plural
        elif head.endswith(_FEMININE) or (head.endswith("e") and not votes["m"] > votes["f"]):
            return "f"
    elif head.endswith(_FEMININE) or len(dictionary.pages(head)) > 1:  # a plural takes -e too: externe Daten
        return "f"
    best, second, *_ = sorted(possible, key=lambda gender: -votes[gender])
    return best if votes[best] > votes[second] else None
