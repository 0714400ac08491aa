"""Hypernyms from definitions: "Maschine, die …" gives Maschine, if that has a page."""

import re
from functools import cache

from ..german.dictionary import Analysis, Dictionary
from .genus import Genus, find_genera

# A compound in one of these is a kind of its first part: an Apfelsorte is a kind of Apfel.
_KIND_COMPOUND = re.compile(r"(.{3,}?)s?(?:art|sorte|rasse|gattung|typ|variante|form)")
_VERB_PREFIX = re.compile(
    "ab|an|auf|aus|bei|be|durch|ein|ent|er|ge|her|hin|los|miss|nach|nicht|über|um|un|ver|vor|weg|zer|zu", re.I
)


class Definitions:
    """Reads hypernyms from glosses, as titles of the dictionary's pages."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._page = cache(self._find_page)

    def __reduce__(self) -> tuple[type, tuple[Dictionary]]:
        return Definitions, (self._dictionary,)

    def hypernyms(self, gloss: str, title: str = "") -> list[str]:
        """The gloss's hypernyms, first genus first; never the page itself or one of its compounds."""
        pages: list[str] = []
        ending = title.lower() or ()  # Reihe: kurz für Buchreihe
        for genus in find_genera(gloss, self._dictionary, title):
            page = self._page(genus)
            if page and page not in pages and not (page == title or page[3:].endswith(ending)):
                pages.append(page)
        return pages

    def _find_page(self, genus: Genus) -> str | None:
        dictionary, word = self._dictionary, genus.word
        if word in dictionary and word not in dictionary.names and not genus.inflected:
            return word
        readings = self._readings(word)
        if word.endswith(("en", "ern", "eln")) and not genus.inflected and self._is_verb(genus, readings):
            return self._action(word)
        if word not in dictionary and (kind := _KIND_COMPOUND.fullmatch(word)):
            readings = self._readings(kind[1]) or readings
        if not readings and word.endswith("erin"):
            readings = self._readings(word.removesuffix("in"))
        if not readings and word.endswith(("iger", "ige", "ender")) and "Person" in dictionary:
            return "Person"  # an adjective used as a noun: Heilkundiger
        # Fische is a page of its own, but after "Art der" it is the plural of Fisch.
        readings.sort(key=lambda reading: (reading.lemma == word) == genus.inflected)
        if not readings:
            return None
        heads = [reading.head for reading in readings]
        return heads[0] if readings[0].lemma == word else dictionary.usual(heads)

    def _readings(self, word: str) -> list[Analysis]:
        return [
            reading
            for reading in self._dictionary.readings(word)
            if reading.head not in self._dictionary.names and self._is_sound(word, *reading)
        ]

    def _is_sound(self, word: str, lemma: str, head: str) -> bool:
        """Stricter than for terms, since a genus may be a verb or an adjective that ends like some noun."""
        if lemma == head:
            return True
        modifier = lemma[: -len(head)].casefold()
        if len(head) <= 3 and (word != lemma or word.endswith(("nder", "en"))):
            return False  # Weiterbest-ehen, Gewerbetreiben-der
        if _VERB_PREFIX.fullmatch(modifier):
            return False  # Be-gleichung, Ab-klingen
        maybe_verb = word.endswith("en") and _VERB_PREFIX.match(word)
        return not maybe_verb or modifier in self._dictionary.modifiers  # Aufb-rauchen

    def _is_verb(self, genus: Genus, readings: list[Analysis]) -> bool:
        """A genus is in the nominative, so "Fischen" is the verb and not the dative of Fische."""
        lemmas, shorter = [lemma for lemma, _ in readings], genus.word[:-1]
        if genus.word in lemmas:
            return False
        if lemmas and genus.verb is not None:
            return genus.verb
        return not lemmas or any(
            lemma != shorter and shorter in self._dictionary.forms(lemma) for lemma in lemmas
        )

    def _action(self, verb: str) -> str | None:
        """The noun for the same action: Anfügung for das Anfügen, Sammlung for das Sammeln."""
        noun = re.sub("e?n$", "ung", re.sub("eln$", "len", verb))
        return noun if noun in self._dictionary else None


def genus_words(gloss: str) -> list[str]:
    """The words that would be the gloss's hypernyms if they had pages, as it spells them."""
    return list(dict.fromkeys(genus.word for genus in find_genera(gloss, Dictionary())))
