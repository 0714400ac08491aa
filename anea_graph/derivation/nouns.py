"""Which words of the texts are German nouns, without a tagger."""

import re
from collections import Counter
from math import inf

from ..german.dictionary import Dictionary
from ..german.spelling import is_acronym
from ..german.vectors import Vectors
from .counting import ARTICLES, WordCounts
from .heads import FUNCTION_WORDS
from .lemmas import VERY_RARE

USUAL_WORDS, RARE_WORDS = 5000, 20_000  # places in the frequency list of general German
LOWER_CASE_TYPO = 4  # a lower-case spelling this many times further down is only careless typing

_ADJECTIVE = re.compile("(?:isch|[^aeiou]sch|lich|ig|iv|los|är|al|(?<!st)ell|bar|end|iert|haft)$")
_PARTICIPLE = re.compile("(?:.*ge|un|ver|vor|be|ent|zer).{3,}t")
DECLENSION = re.compile("e[mnrs]?$")


def declines(stem: str, general: Vectors) -> bool:
    """Whether general German has the stem with an adjective's endings."""
    return sum(general.rank(stem + ending) is not None for ending in ("er", "es", "em")) >= 2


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
        is_listed = len(last) > 2 and not dictionary.names.issuperset(dictionary.pages(last))
        return is_listed and upper is not None and (lower is None or upper < lower)

    def precedes_nouns(word: str) -> bool:
        return 2 * before_nouns[word] >= counts.words[word]

    def is_adjective(word: str) -> bool:
        """In a heading or a name: Zentrale Stelle. A rare one shows by its suffix, unless it has a head."""
        stem, lower = DECLENSION.sub("", word.lower()), general.rarity(word.lower())
        is_attribute = precedes_nouns(word)
        if lower < general.rarity(word) and (declines(stem, general) or stem.endswith("iert")):
            # Only an article makes a noun of it: die Verurteilte, but not "Befund: Unauffällig".
            has_article = stem != word.lower() and any(counts.pairs[each, word] for each in ARTICLES)
            if is_attribute or not (has_article or dictionary.pages(word)):
                return True
        if not is_attribute:
            return False
        is_known = dictionary.pages(word) if lower < inf else dictionary.analyse(word)
        return bool(_ADJECTIVE.search(stem)) and not is_known

    def looks_like_noun(word: str) -> bool:
        """Of an unknown word that only opens lines: a drug in a list does, and Vorgekeimte does not."""
        stem = DECLENSION.sub("", word.lower())
        is_attribute = stem != word.lower() and precedes_nouns(word)
        describes = is_attribute or _ADJECTIVE.search(stem) or _PARTICIPLE.fullmatch(stem)
        return word[0].isupper() and not describes

    def has_page(word: str) -> bool:
        """Ihres only looks like a form of the page Ihr, which has no table."""
        if not (reading := dictionary.analyse(word)):
            return False
        is_common = general.rarity(reading.lemma.lower()) <= FUNCTION_WORDS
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
            return bool(inside or upper or dictionary.analyse(word) or looks_like_noun(word))
        is_capitalised = upper is not None and upper < lower > USUAL_WORDS and len(word) > 2
        if is_capitalised and (dictionary.pages(word) or (lower > VERY_RARE and looks_like_noun(word))):
            return True  # even if it mostly opens a line, as in a log: "Beton gerissen", "Histologie:"
        # It also exists in lower case. Polite pronouns and headings are capitalised too, but have no page.
        as_action = counts.slots["beim _", word] or counts.slots["zum _", word]
        possible = lower > RARE_WORDS or (lower > FUNCTION_WORDS and bool(as_action or has_page(word)))
        return possible and inside * 2 >= counts.words[word]

    return [word for word in counts.examples if is_noun(word)]
