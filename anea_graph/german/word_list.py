"""The lexicon's nouns by each of their forms, and the parts of its compounds."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import filterfalse
from typing import Self

from msgspec import Struct

from .parts import MIN_PART, SEPARATOR, count_parts, find_accidents
from .spelling import fold, is_acronym

ENDING = 4  # letters by which an unknown first part is compared with the known ones


class WordList(Struct):
    """Every noun form that the lexicon knows. Plain data, so it is quick to cache and to send to workers."""

    titles: dict[str, str] = {}  # folded form -> titles, the likeliest first
    inflections: dict[str, str] = {}  # title -> its other forms
    names: frozenset[str] = frozenset()  # titles that are only names
    modifiers: dict[str, int] = {}  # folded first part -> number of the lexicon's compounds that have it
    heads: dict[str, int] = {}  # title -> number of the lexicon's compounds that end in it
    endings: dict[str, int] = {}  # last letters -> number of first parts that end in them
    accidents: frozenset[str] = frozenset()  # first parts that are none in most words

    @classmethod
    def build(cls, pages: Iterable[tuple[str, Iterable[str], bool]]) -> Self:
        """Index pages, each given as its title, its forms, and whether it is only a name."""
        inflections, names = {}, set()
        for title, forms, is_name in pages:
            inflections[title] = joined_forms(title, forms)
            if is_name:
                names.add(title)
        return cls().revised(inflections, frozenset(names))

    def revised(self, inflections: dict[str, str], names: frozenset[str]) -> Self:
        """The list of these pages. Only those that differ from this one's are indexed."""
        differing = [title for title, forms in inflections.items() if self.inflections.get(title) != forms]
        if self.inflections:
            differing = list(
                {*differing, *(self.inflections.keys() - inflections.keys()), *(self.names ^ names)}
            )
        if not differing:
            return self
        modifiers, heads = count_parts(inflections, names)
        endings = dict(Counter(modifier[-ENDING:] for modifier in modifiers))
        accidents = find_accidents(modifiers, filterfalse(names.__contains__, inflections))
        revised = type(self)(dict(self.titles), inflections, names, modifiers, heads, endings, accidents)
        _index(self, revised, differing)
        return revised

    def __contains__(self, title: str) -> bool:
        return title in self.inflections

    def pages(self, word: str) -> list[str]:
        """The pages of which the whole word is a form, the likeliest first."""
        found = self.titles.get(fold(word))
        if not found:
            return []
        titles = found.split(SEPARATOR)
        if is_acronym(word):
            return [title for title in titles if title == word]
        titles = [title for title in titles if not is_acronym(title)]
        if len(titles) > 1:  # Strasse may be Straße, but Maße is never Masse
            titles.sort(
                key=lambda title: (title in self.names, "ß" in word and "ß" not in title, title != word)
            )
        return titles


def regular_forms(lemma: str) -> list[str]:
    """The forms that a noun without a table probably has."""
    if lemma.endswith(("ung", "heit", "keit", "schaft", "ion", "tät", "ei", "enz", "anz", "ur", "ik")):
        return [lemma + "en"]
    if lemma[-1:].isupper() or lemma.endswith(("a", "i", "o", "u")):
        return [lemma + "s"]
    if lemma.endswith("y"):
        return [lemma + "s", lemma[:-1] + "ies"]
    if lemma.endswith(("e", "er", "el")):
        return [lemma + "n", lemma + "s"]
    if lemma.endswith("en"):
        return [lemma + "s"]
    return [lemma + ending for ending in ("e", "en", "s", "es")]


def joined_forms(title: str, forms: Iterable[str]) -> str:
    """A page's value in `WordList.inflections`."""
    return SEPARATOR.join(sorted(set(forms) - {title}))


def _index(old: WordList, new: WordList, differing: list[str]) -> None:
    """Bring `new.titles`, a copy of the old, up to date for the pages that differ."""
    titles = new.titles
    for title in filter(old.__contains__, differing):
        for key in _keys(old, title):
            if others := [other for other in titles.pop(key).split(SEPARATOR) if other != title]:
                titles[key] = SEPARATOR.join(others)
    shared: dict[str, list[str]] = {}
    for title in filter(new.__contains__, differing):
        for key in _keys(new, title):
            if (known := titles.setdefault(key, title)) is not title:
                shared.setdefault(key, known.split(SEPARATOR)).append(title)

    def rank(key: str, title: str) -> tuple[bool, bool, bool, int, str]:
        """Guessed forms last; else nouns before names, titles before forms, then the fuller table."""
        forms, is_form = new.inflections[title], fold(title) != key
        size = forms.count(SEPARATOR) + bool(forms)
        return is_form and not forms, title in new.names, is_form, -size, title

    for key, found in shared.items():
        titles[key] = SEPARATOR.join(sorted(found, key=partial(rank, key)))


def _keys(words: WordList, title: str) -> Iterable[str]:
    """The folded spellings that lead to a page."""
    if SEPARATOR in title:  # a term from a user's table
        return ()
    forms = words.inflections[title]
    if not (forms or len(title) < MIN_PART or title in words.names or title.isupper()):
        forms = SEPARATOR.join(regular_forms(title))
    return dict.fromkeys(filter(None, fold(title + SEPARATOR + forms).split(SEPARATOR)))
