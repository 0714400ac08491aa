"""Choosing a noun's lemma where the lexicon offers several, or none."""

import re
from collections.abc import Callable
from math import inf

from ..german.dictionary import Analysis, Dictionary
from ..german.spelling import fold, gender_stem, in_german_spelling
from ..german.vectors import Vectors, mean_cosine
from .counting import WordCounts
from .heads import MIN_LEARNED, MIN_RELATED, USUAL_HEAD, Heads
from .verbs import Verbs, is_adjective, is_infinitive

# A base form this many times further down the frequency list than the word itself is another word.
UNLIKELY_BASE = 4
IMPOSSIBLE_BASE = 20
VERY_RARE = 100_000
RARER_PAGE = 5  # times fewer compounds end in der Platten than in die Platte
MIN_INFLECTED = 0.6  # cosine of a plural to its singular
FARTHER_BASE = 0.3  # by so much lower a cosine, one possible base form is ruled out by another

_PARTICLES = frozenset({"ab", "an", "auf", "aus", "durch", "ein", "nach", "über", "um", "zu"})
# Greek and Latin suffixes, by the ending that their plural takes.
_LEARNED_PLURALS = (
    re.compile("(.{3,}(?:[oy]se|[ei]lle|[ghmps]ie))n"),
    re.compile("(.{3,}(?:[^aeu]i[dt]|at|om|gramm))e"),
    re.compile("(.{3,}(?:[^aeu]it|ith|yt|om|[aeo]nt|tor))en"),
)
_FEMININE_PLURALS = ("ungen", "heiten", "keiten", "schaften", "ionen", "täten")


class Lemmas:
    """Judges by the texts' other nouns first, and then by how common each lemma is in general German."""

    def __init__(
        self, nouns: list[str], counts: WordCounts, dictionary: Dictionary, general: Vectors
    ) -> None:
        self._counts, self._dictionary, self._general = counts, dictionary, general
        self._rank = general.rarity
        self._verbs = Verbs(counts, dictionary, general)
        self._readings = {noun: self._readings_of(noun) for noun in nouns}
        self._uninflected = {
            found[0].head for noun, found in self._readings.items() if found and found[0].lemma == noun
        }
        self._heads = Heads((found[0] for found in self._readings.values() if found), dictionary, general)
        self._readings |= {noun: self._by_the_texts(noun) for noun in nouns if not self._readings[noun]}
        self._unknown = {fold(noun) for noun, found in self._readings.items() if not found}

    def of(self, noun: str) -> tuple[str, str | None]:
        """The noun's lemma, and its head if it has one."""
        lemma, head = self._chosen(noun)
        return lemma, head and self._heads.checked(Analysis(lemma, head))

    def _chosen(self, noun: str) -> tuple[str, str | None]:
        readings = self._without_datives(noun, self._readings[noun])
        if not readings:
            if stems := _stems(noun, ("es",), lambda stem: bool(self._readings.get(stem))):
                return self.of(stems[0])  # a table may lack the longer genitive: des Bereiches
            return self._without_page(gender_stem(noun) or noun), None
        if readings[0].lemma == noun:
            return next((other for other in readings[1:] if self._hides(readings[0], other)), readings[0])
        if self._verbs.is_meant(noun, readings[0]):
            return noun, None
        # Spalten belongs to Spalte in texts that have Spalte, even though it is the plural of Spalt too.
        likely = self._likely(noun, readings) if len(readings) > 1 else readings
        best = min(likely, key=lambda reading: self._doubts(noun, reading))
        if best.lemma in self._readings and noun == best.lemma + "n":  # Armen goes where Arme does
            return self._chosen(best.lemma)
        if best.head in self._uninflected:
            return best
        if self._rank(best.lemma) > UNLIKELY_BASE * self._rank(noun.lower()) and self._is_verb(noun):
            return noun, None  # Anrichten, not Anrichte
        rank = self._rank(noun)
        name = next((reading for reading in readings if reading.lemma == noun), None)
        if name and (
            self._rank(best.lemma) > IMPOSSIBLE_BASE * rank or self._nearness(noun, best) < MIN_RELATED
        ):
            return name  # Bremen, not Breme; Polen, not Pol
        return best

    def _likely(self, noun: str, readings: list[Analysis]) -> list[Analysis]:
        """Unless the texts speak for it, a base form must be like the word: Studien is no form of Studium."""
        nearness = {each: self._nearness(noun, each) for each in readings if each.lemma != noun}
        least = max(nearness.values()) - FARTHER_BASE
        return [
            each
            for each in readings
            if nearness.get(each, 1) >= least
            or each.head in self._uninflected
            or (noun == each.lemma + "en" and self._is_dative(noun))
        ]

    def _nearness(self, noun: str, reading: Analysis) -> float:
        """Of the head to its form in this noun; 1 if general German lacks that form."""
        form = reading.last_part(noun)
        return mean_cosine(self._general.embed([form, reading.head])) if self._rank(form) < inf else 1

    def _without_datives(self, noun: str, readings: list[Analysis]) -> list[Analysis]:
        """Herden is any case of Herde, but only the dative of Herd, which needs a sign in the texts."""
        longer = next((each.head for each in readings if each.lemma + "n" == noun), "")
        if len(readings) < 2 or self._dictionary.heads.get(longer, 0) < USUAL_HEAD or self._is_dative(noun):
            return readings
        forms = self._dictionary.forms
        return [each for each in readings if each.head + "e" != longer or longer not in forms(each.head)]

    def _is_dative(self, plural: str) -> bool:
        uses = sum(self._counts.slots[f"{word} _", plural] for word in ("mit", "zu", "von", "bei"))
        return uses + self._counts.pairs["den", plural] > 0

    def _readings_of(self, noun: str) -> list[Analysis]:
        """A verb or adjective used as a noun is no compound: Kopieren is no Ren, Gemeinsame no Same."""
        if self._rank(noun.lower()) < self._rank(noun) and not self._dictionary.pages(noun):
            return []
        readings = [each for each in self._dictionary.readings(noun) if not self._is_derived(noun, each)]
        if readings and (stem := gender_stem(noun)):
            return [self._masculine(stem, readings[0])]
        return readings or self._in_latin_spelling(noun)

    def _is_derived(self, noun: str, reading: Analysis) -> bool:
        """From a verb or adjective with a particle: Ankuppeln is no Kuppel, Zulässigkeit no Lässigkeit."""
        particle = reading.lemma[: -len(reading.head)].lower()
        if particle not in _PARTICLES:
            return False
        rest = noun[len(particle) :]
        is_verb = rest.endswith(("en", "eln", "ern")) and self._rank(rest) < inf
        return reading.head.endswith("keit") or (is_verb and not rest.endswith(_FEMININE_PLURALS))

    def _masculine(self, stem: str, reading: Analysis) -> Analysis:
        """Kolleg:innen are Kollegen and no Kollegs, but Schmied:innen are no Schmieden."""
        weak = self._dictionary.analyse(stem + "e")
        if not weak or weak.head != reading.head + "e":
            return reading
        feminine = reading.head + "in"
        return max(reading, weak, key=lambda each: mean_cosine(self._general.embed([each.head, feminine])))

    def _is_verb(self, noun: str) -> bool:
        return is_infinitive(noun, self._general) and not is_adjective(noun, self._general)

    def _by_the_texts(self, noun: str) -> list[Analysis]:
        if self._counts.titled[noun] or self._rank(noun.lower()) < self._rank(noun) or noun.isupper():
            return []
        return self._heads.by_the_texts(noun)

    def _in_latin_spelling(self, noun: str) -> list[Analysis]:
        """Learned words are spelt with c as well as with k or z: Carcinom has the head Karzinom."""
        german = in_german_spelling(noun.lower()).capitalize()
        if german == noun.capitalize() or len(noun) < MIN_LEARNED or not noun.istitle():
            return []
        reading = self._dictionary.analyse(german)
        if not reading or reading.head in self._dictionary.names:
            return []
        return [
            Analysis(noun[: len(reading.lemma)] if german.startswith(reading.lemma) else noun, reading.head)
        ]

    def _doubts(self, noun: str, reading: Analysis) -> tuple[bool, bool, bool, float, float]:
        return (
            reading.head in self._dictionary.names,
            ("ß" in noun) != ("ß" in reading.lemma),
            reading.head not in self._uninflected,
            min(self._rank(reading.lemma), 10 * VERY_RARE)
            / (self._dictionary.heads.get(reading.head, 0) + 1),
            self._rank(reading.head),
        )

    def _hides(self, own: Analysis, other: Analysis) -> bool:
        """Whether a word with its own page is here a form of the other: Rande of Rand, Fällen of Fall."""
        if other.head in self._dictionary.names or ("ß" in own.lemma) != ("ß" in other.lemma):
            return False
        own_uses, other_uses = (self._dictionary.heads.get(reading.head, 0) for reading in (own, other))
        if other.head in self._uninflected and own.lemma in (other.lemma + "n", other.lemma + "en"):
            return own_uses <= other_uses  # Kosten stay beside Kost
        if self._is_declined(own, other):
            return True
        # A word that heads few compounds is hardly in use, however common its spelling is.
        if not own_uses and other_uses and self._rank(other.head) < self._rank(own.head):
            return True
        if other_uses < RARER_PAGE * (own_uses + 1) or self._counts.is_singular(own.lemma):
            return False
        return mean_cosine(self._general.embed([own.head, other.head])) >= MIN_INFLECTED

    def _is_declined(self, own: Analysis, other: Analysis) -> bool:
        """Of a word in -e, by what else the texts have: der Sachverständige, im Falle, zwei Rundherde."""
        words, slots, pairs = self._counts.words, self._counts.slots, self._counts.pairs
        noun = own.lemma
        if other.lemma == noun + "r":
            return words[other.lemma] + words[noun + "n"] > words[noun] and words[other.lemma] > 0
        is_dative = 2 * (slots["im _", noun] + pairs["dem", noun] + pairs["diesem", noun]) > words[noun]
        is_plural = noun != own.head and words[other.head] > 0 and not words[own.head]
        return noun == other.lemma + "e" and (is_dative or is_plural)

    def _without_page(self, noun: str) -> str:
        if noun.endswith(_FEMININE_PLURALS):
            return noun[:-2]
        if seen := _stems(noun, ("en", "es", "s", "n", "e"), lambda stem: fold(stem) in self._unknown):
            return self._without_page(seen[0])
        if noun.endswith("ens") and self._rank(noun[:-1].lower()) < inf:  # des Programmierens
            return noun[:-1]
        if is_adjective(noun, self._general):  # die Verurteilten
            return noun[:-1]
        if noun.endswith("n") and self._rank(noun.lower()) < self._rank(noun):  # a verb stays as it is
            return noun
        limit = UNLIKELY_BASE * self._rank(noun)
        common = _stems(noun, ("en", "es", "s", "n"), lambda stem: self._rank(stem) < limit)
        # A stem with a page would have given a reading, if this were one of its forms.
        stems = (stem for stem in common or self._by_suffix(noun) if stem not in self._dictionary)
        return min(stems, key=self._rank, default=noun)

    def _by_suffix(self, noun: str) -> list[str]:
        """The singular of a learned plural (Tonsillen, Thiazide), unless it is English or a surname."""
        if self._rank(noun.lower()) < self._rank(noun) or self._counts.titled[noun]:
            return []
        return [plural[1] for pattern in _LEARNED_PLURALS if (plural := pattern.fullmatch(noun))]


def _stems(noun: str, endings: tuple[str, ...], is_known: Callable[[str], bool]) -> list[str]:
    stems = [noun[:-3] + "y"] if noun.endswith("ies") else []
    stems += [noun.removesuffix(ending) for ending in endings if noun.endswith(ending)]
    if noun.endswith("ien") or (noun.endswith("n") and not noun.endswith(("en", "eln", "ern"))):
        stems = [stem for stem in stems if stem.endswith("ie")]  # not Colo for Colon, nor Viti for Vitien
    return [
        stem for stem in stems if (len(stem) > 3 or (len(stem) > 1 and stem.isupper())) and is_known(stem)
    ]
