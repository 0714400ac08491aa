"""Heads and lemmas, from the lexicon's inflection tables and what its own compounds teach."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from .parts import LATIN_ENDINGS, LINKS, MIN_PART, SEPARATOR, SUFFIXES, TWO_LETTER_HEADS, count_parts, is_part
from .spelling import clean, fold, gender_stem, is_acronym

SHORT_PART = 4  # a part of up to this many letters often turns up by accident, so it needs more evidence
MIN_UNCHECKED_HEAD = 6  # a head this long is no accident, even after an unknown modifier
ENDING = 4  # letters by which an unknown first part is compared with the known ones
MAX_WORD = 100

# A noun that begins at one letter's distance from these is an accident: Additi-vierung, Veranke-rungen.
_FALSE_ENDINGS = frozenset({"ierung", "ierungen", "erungen"})
# Inseparable prefixes make no compounds: a Befehl is no kind of Fehl.
_PREFIXES = frozenset({"be", "ent", "er", "ge", "ver", "zer"})
_ALWAYS_LINKED = ("ungs", "heits", "keits", "schafts", "ions", "täts")
_SURE_MODIFIERS = (*_ALWAYS_LINKED, "ier")  # no lexicon has them all: Wichtungs-, Kalibrier-
_VOWELS = frozenset("aeiouyäöü")
_UMLAUTS = str.maketrans("äöüÄÖÜ", "aouAOU")


class Analysis(NamedTuple):
    lemma: str  # the word's base form
    head: str  # the title of the page that stands for it


class Split(NamedTuple):
    modifier: str  # with its linking element or hyphen
    head: str

    @property
    def lemma(self) -> str:
        if self.modifier.endswith("-"):
            return self.modifier + self.head
        return self.modifier + self.head[0].lower() + self.head[1:]


class Dictionary(Struct):
    """Every noun form that the lexicon knows. Plain data, so it is quick to cache and to send to workers."""

    titles: dict[str, str] = {}  # folded form -> titles, the likeliest first
    inflections: dict[str, str] = {}  # title -> its other forms
    names: frozenset[str] = frozenset()  # titles that are only names
    modifiers: dict[str, int] = {}  # folded first part -> number of the lexicon's compounds that have it
    heads: dict[str, int] = {}  # title -> number of the lexicon's compounds that end in it
    endings: dict[str, int] = {}  # last letters -> number of first parts that end in them

    @classmethod
    def build(cls, pages: Iterable[tuple[str, Iterable[str], bool]]) -> "Dictionary":
        """Index pages, each given as its title, its forms, and whether it is only a name."""
        inflections, names = {}, set()
        for title, forms, is_name in pages:
            inflections[title] = joined_forms(title, forms)
            if is_name:
                names.add(title)
        return cls().revised(inflections, frozenset(names))

    def revised(self, inflections: dict[str, str], names: frozenset[str]) -> "Dictionary":
        """The dictionary of these pages. Only those that differ from this one's are indexed."""
        differing = [title for title, forms in inflections.items() if self.inflections.get(title) != forms]
        if self.inflections:
            differing = list(
                {*differing, *(self.inflections.keys() - inflections.keys()), *(self.names ^ names)}
            )
        if not differing:
            return self
        modifiers, heads = count_parts(inflections, names)
        endings = dict(Counter(modifier[-ENDING:] for modifier in modifiers))
        revised = Dictionary(dict(self.titles), inflections, names, modifiers, heads, endings)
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

    def analyse(self, word: str) -> Analysis | None:
        """The word's lemma and head, or None if no page stands for it."""
        return next(self.readings(word), None)

    def readings(self, word: str) -> Iterator[Analysis]:
        """Each possible lemma, the likeliest first: Pumpen may be a page of its own, or Pumpe's plural."""
        word = clean(word)
        if stem := gender_stem(word):
            for masculine in (stem, stem + "e", stem.translate(_UMLAUTS), stem + "in"):
                if (found := self.analyse(masculine)) and found.head not in self.names:
                    yield found
                    return
        if word.isupper() and not is_acronym(word):
            word = "-".join(part if is_acronym(part) else part.capitalize() for part in word.split("-"))
        if titles := self.pages(word) or self._loan_plural(word):
            yield from (Analysis(title, title) for title in titles)
        elif splits := self.splits(word):
            same_cut = (split for split in splits if split.modifier == splits[0].modifier)
            yield from (Analysis(split.lemma, split.head) for split in same_cut)

    def splits(self, word: str) -> list[Split]:
        """The ways to read the word as a compound, longest head first, even if it has a page itself."""
        word = clean(word)
        if len(word) > MAX_WORD:
            return []
        start = word.rfind("-") + 1
        before, last = word[:start], word[start:]
        splits = []
        if before and len(last) > 1:
            titles = self.pages(last) or self._loan_plural(last)
            splits += [Split(before, title) for title in titles if last[0].isupper() or self._can_head(title)]
        nouns = [cut for cut in range(2, len(last) - 1) if last[cut:].casefold() in self.titles]
        cuts = {cut: heads for cut in nouns if (heads := self._heads_at(last, cut))}
        for cut in self._real_cuts(last, cuts):
            splits += [Split(before + last[:cut], head) for head in cuts[cut]]
        return splits

    def forms(self, lemma: str) -> set[str]:
        """Every form of a noun, itself included: by its head's table, or else by the usual endings."""
        lemma = clean(lemma)
        if lemma in self:
            return self._table(lemma) if self.inflections[lemma] else {lemma, *self._guessed(lemma)}
        for split in self.splits(lemma):
            if fold(split.lemma) == fold(lemma):
                return {lemma} | {Split(split.modifier, form).lemma for form in self.forms(split.head)}
        return {lemma, *_regular_forms(lemma)}

    def _guessed(self, title: str) -> list[str]:
        forms = [title + "s"] if title in self.names else _regular_forms(title)
        return [form for form in forms if self.pages(form)[:1] in ([], [title])]

    def _table(self, title: str) -> set[str]:
        return {title, *filter(None, self.inflections[title].split(SEPARATOR))}

    def _loan_plural(self, word: str) -> list[str]:
        """English plurals, which the tables often lack: Repositories, Servers, APIs."""
        stems = [word[:-3] + "y"] if word.endswith("ies") else []
        if word.endswith("s") and (len(word) > 4 or word[:-1].isupper()):
            stems.append(word[:-1])
        return [stem for stem in stems if stem in self]

    def _can_head(self, title: str) -> bool:
        return title not in self.names and not title.isupper() and is_part(title.casefold())

    def _heads_at(self, word: str, cut: int) -> list[str]:
        ending = word[cut:].casefold()
        if ending in SUFFIXES or word[cut - 1 :].casefold() in _FALSE_ENDINGS or ending[1:] in _FALSE_ENDINGS:
            return []
        if SEPARATOR not in (only := self.titles[ending]):
            return [only] if self._can_head(only) else []
        heads = [title for title in self.pages(word[cut:].capitalize()) if self._can_head(title)]
        return sorted(heads, key=lambda title: title not in self.heads)

    def _real_cuts(self, word: str, cuts: dict[int, list[str]]) -> list[int]:
        """Of the places where a noun begins inside the word, those where a part of the compound does."""
        checked = [cut for cut, heads in cuts.items() if self._joins(word[:cut].casefold(), heads[0])]
        if len(checked) == len(cuts) == 1 and word[: checked[0]].casefold() not in _PREFIXES:
            return checked
        unchecked = [
            cut
            for cut, (head, *_) in cuts.items()
            if MIN_PART + (len(head) < 8) <= cut <= min(checked, default=len(word)) - MIN_PART
            and len(head) >= MIN_UNCHECKED_HEAD - (self.heads.get(head, 0) >= 20)
            and not head.endswith(LATIN_ENDINGS)
            and not self._overshoots(word[:cut].casefold())
        ]
        if (
            unchecked and self._ends_like(word[: unchecked[0]]) < 3
        ):  # Aufeinander-folge, not Aufeinand-erfolge
            unchecked.sort(key=lambda cut: self._ends_like(word[:cut]) < 10)

        def strength(cut: int) -> tuple[bool, bool, int, int]:
            longer, own = (self.heads.get(cuts.get(at, [""])[0], 0) for at in (cut - 1, cut))
            # Ertrags-konto, since far fewer compounds end in Skonto; but Berg-steig, since Berg takes no s.
            takes_s = word[cut - 1] == "s" and self._uses(word[: cut - 1]) <= 10 * self._uses(word[:cut]) + 10
            after_link = takes_s and own >= 4 * longer > 0
            return word.endswith(_ALWAYS_LINKED, 0, cut), after_link, self._uses(word[:cut]), -cut

        def beaten(cut: int, other: int) -> bool:
            if abs(cut - other) == 1:  # Verkehrs-amt, not Verkehr-samt
                return strength(other) > strength(cut)
            if other <= cut or other not in checked:
                return False
            # A word that runs across the cut: Datenbank-system, Krankentransport-wagen
            starts = (0, *range(MIN_PART, cut - MIN_PART + 1))
            across = (word[start:other].casefold() for start in starts)
            needed = self.heads.get(cuts[cut][0], 0)
            return any(self.modifiers.get(part, 0) >= needed and self._is_modifier(part) for part in across)

        believable = unchecked + checked
        real = [cut for cut in believable if not any(beaten(cut, other) for other in believable)]
        if real and word[: real[0]].casefold() in _PREFIXES:
            return [cut for cut in real[1:] if len(cuts[cut][0]) > MIN_UNCHECKED_HEAD]
        return real

    def _joins(self, modifier: str, head: str) -> bool:
        """Whether the lexicon makes this compound believable."""
        if len(head) <= SHORT_PART and self.heads.get(head, 0) < 3:
            return len(head) == SHORT_PART <= len(modifier) and self._uses(modifier) >= 10
        if len(modifier) < MIN_PART and len(head) <= SHORT_PART:  # We-igel
            return modifier in TWO_LETTER_HEADS
        if len(modifier) <= SHORT_PART:
            doubtful = len(modifier) + len(head) <= 2 * SHORT_PART or head.endswith(LATIN_ENDINGS)
            return self._uses(modifier) >= 4 or (not doubtful and self._is_modifier(modifier))
        if self._is_modifier(modifier) or modifier.endswith(_SURE_MODIFIERS):
            return True
        for start in range(len(modifier) - MIN_PART - 1, MIN_PART - 1, -1):  # its last part, shortest first
            part = modifier[start:]
            if self._is_modifier(part) if len(part) > SHORT_PART else self._uses(part) >= 4:
                return True
        return False

    def _overshoots(self, modifier: str) -> bool:
        """Skisp- is Ski- and the start of a head that has no page."""
        return not self._ends_like(modifier) and any(
            self._uses(modifier[:cut]) >= 10
            and _VOWELS.isdisjoint(modifier[cut:])
            and modifier[cut:] not in LINKS
            for cut in (-1, -2)
        )

    def _ends_like(self, modifier: str) -> int:
        return self.endings.get(modifier[-ENDING:].casefold(), 0)

    def _uses(self, modifier: str) -> int:
        return self.modifiers.get(modifier.casefold(), 0)

    def _is_modifier(self, key: str) -> bool:
        """Whether it is a known first part (Rühr-, Hoch-), or a noun with or without a linking element."""
        if key in self.modifiers or (key in self.titles and self._is_noun(key)):
            return True
        for size in (1, 2):
            if key[-size:] in LINKS and len(key) - size > MIN_PART and self._is_noun(key[:-size]):
                return True
        return False

    def _is_noun(self, key: str) -> bool:
        found = self.titles.get(key)
        return bool(found) and (len(key) > SHORT_PART or found not in self.names)


def _regular_forms(lemma: str) -> list[str]:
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
    """A page's value in `Dictionary.inflections`."""
    return SEPARATOR.join(sorted(set(forms) - {title}))


def _index(old: Dictionary, new: Dictionary, differing: list[str]) -> None:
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


def _keys(dictionary: Dictionary, title: str) -> Iterable[str]:
    """The folded spellings that lead to a page."""
    if SEPARATOR in title:  # a term from a user's table
        return ()
    forms = dictionary.inflections[title]
    if not (forms or len(title) < MIN_PART or title in dictionary.names or title.isupper()):
        forms = SEPARATOR.join(_regular_forms(title))
    return dict.fromkeys(filter(None, fold(title + SEPARATOR + forms).split(SEPARATOR)))
