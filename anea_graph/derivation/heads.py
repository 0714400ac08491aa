"""A second look at compounds' heads, by what the texts and general German know beyond the lexicon."""

from collections import Counter
from collections.abc import Iterable
from math import inf

from ..german.cuts import PREFIXES, SURE_HEAD, heads_at
from ..german.dictionary import Analysis, Dictionary, Split
from ..german.parts import MIN_PART
from ..german.vectors import Vectors, mean_cosine

FUNCTION_WORDS = 300  # places in the frequency list of general German
MIN_LEARNED = 5  # letters
USUAL_HEAD = 5  # compounds in the lexicon; a rarer head must have two in the texts
RARE_HEAD = 12  # compounds, for a head of three letters
MIN_RELATED = 0.35  # cosine of a compound to its head
MAX_OVERSHOOT = 4  # letters by which a cut may fall inside the true last part


class Heads:
    def __init__(self, found: Iterable[Analysis], dictionary: Dictionary, general: Vectors) -> None:
        self._dictionary, self._general = dictionary, general
        self._rank = general.rarity
        self._in_texts = Counter(head for _, head in set(found))

    def checked(self, reading: Analysis) -> str | None:
        """The reading's head, or the true one if the word only happens to end in it."""
        last = self._cut_apart(reading)
        if last and all(split.head != reading.head for split in self._dictionary.splits(last)):
            own = self._dictionary.analyse(last)
            return own.head if own else None
        # Many a word ends like a short noun that hardly forms compounds: Voltaren is no Ren.
        is_rare = len(reading.head) <= MIN_PART and self._dictionary.heads.get(reading.head, 0) < RARE_HEAD
        return None if is_rare and not self._is_related(reading) else reading.head

    def by_the_texts(self, noun: str) -> list[Analysis]:
        """A short part may be an accident, but hardly one that heads the texts' other nouns: Soll-wert."""
        start = noun.rfind("-") + 1
        readings = (
            Analysis(Split(noun[:cut], head).lemma, head)
            for cut in range(start + MIN_PART, len(noun) - MIN_PART + 1)
            for head in heads_at(noun[start:], cut - start, self._dictionary)
            if self._is_believable(noun[start:cut], head)
        )
        return list(filter(self._is_related, readings))[:1]

    def _cut_apart(self, reading: Analysis) -> str | None:
        """The word that the cut went through, if it leaves no word before it: Press-verb|inder."""
        word = reading.lemma.rpartition("-")[2]
        cut = len(word) - len(reading.head)
        if cut <= MIN_PART or self._is_first_part(word[:cut]):
            return None
        lasts = (
            word[earlier:].capitalize()
            for earlier in range(max(MIN_PART, cut - MAX_OVERSHOOT), cut)
            if self._is_first_part(word[:earlier])
        )
        return next((last for last in lasts if self._rank(last) < inf), None)

    def _is_believable(self, first: str, head: str) -> bool:
        if len(head) >= SURE_HEAD and len(first) >= MIN_LEARNED and first.istitle():
            return True
        usual = self._dictionary.heads.get(head, 0) >= USUAL_HEAD
        both_long = len(first) >= MIN_LEARNED and len(head) > MIN_PART  # Algen-kalk, but not Per-fusion
        return self._in_texts[head] + usual + both_long >= 2 and self._is_word(first)

    def _is_first_part(self, first: str) -> bool:
        return first.lower() in self._dictionary.modifiers or self._is_word(first)

    def _is_word(self, first: str) -> bool:
        """A noun, an adjective or a verb's stem. Learned adjectives are too many for any list: Iliakal-."""
        stem = first.lower()
        if stem in PREFIXES or (self._rank(stem) < FUNCTION_WORDS and first not in self._dictionary):
            return False
        if len(stem) > MIN_LEARNED and stem.endswith(("al", "är")):
            return True
        return min(map(self._rank, (first, stem, stem + "en", stem + "n", first.removesuffix("s")))) < inf

    def _is_related(self, reading: Analysis) -> bool:
        """Where general German has the word, it must be like its head: an Ersteller is no Teller."""
        return self._rank(reading.lemma) == inf or mean_cosine(self._general.embed(reading)) >= MIN_RELATED
