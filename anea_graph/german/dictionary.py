"""Heads, lemmas and forms, from the lexicon's inflection tables and what its own compounds teach."""

from collections.abc import Iterator
from typing import NamedTuple

from .cuts import can_head, find_cuts, heads_at
from .parts import MIN_PART, SEPARATOR
from .spelling import clean, fold, gender_stem, is_acronym
from .word_list import WordList, regular_forms

MAX_WORD = 100
MORE_USUAL = 3  # times as many compounds

_UMLAUTS = str.maketrans("äöüÄÖÜ", "aouAOU")


class Analysis(NamedTuple):
    lemma: str  # the word's base form
    head: str  # the title of the page that stands for it

    def last_part(self, form: str) -> str:
        """The head, as this form of the word has it."""
        return form[len(self.lemma) - len(self.head) :].capitalize()


class Split(NamedTuple):
    modifier: str  # with its linking element or hyphen
    head: str

    @property
    def lemma(self) -> str:
        if self.modifier.endswith("-"):
            return self.modifier + self.head
        return self.modifier + self.head[0].lower() + self.head[1:]


class Dictionary(WordList):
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

    def usual(self, titles: list[str]) -> str:
        """The first page, unless another heads far more compounds: Speisen is hardly the plural of Speis."""
        if len(titles) == 1:
            return titles[0]
        return max(
            titles, key=lambda title: self.heads.get(title, 0) * (MORE_USUAL if title == titles[0] else 1)
        )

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
            splits += [Split(before, title) for title in titles if last[0].isupper() or can_head(title, self)]
        for cut, heads in find_cuts(last, self).items():
            splits += [Split(before + last[:cut], head) for head in heads]
        return splits

    def forms(self, lemma: str) -> set[str]:
        """Every form of a noun, itself included: by its head's table, or else by the usual endings."""
        lemma = clean(lemma)
        if lemma in self:
            return self._table(lemma) if self.inflections[lemma] else {lemma, *self._guessed(lemma)}
        splits = self.splits(lemma)
        return {lemma, *(self._inherited(lemma, splits) or self._likely(lemma, splits))}

    def _guessed(self, title: str) -> list[str]:
        """A third of the pages have no table, most of them compounds."""
        forms = [title + "s"] if title in self.names else self._likely(title, self.splits(title))
        return [form for form in forms if self.pages(form)[:1] in ([], [title])]

    def _likely(self, lemma: str, splits: list[Split]) -> list[str]:
        """A doubtful last part will do here, since a false one only gives forms that nobody writes."""
        cuts = range(MIN_PART, min(len(lemma), MAX_WORD) - MIN_PART + 1)
        doubtful = [Split(lemma[:cut], head) for cut in cuts for head in heads_at(lemma, cut, self)]
        return regular_forms(lemma) + self._inherited(lemma, splits + doubtful)

    def _inherited(self, compound: str, splits: list[Split]) -> list[str]:
        for modifier, head in splits:
            if fold(Split(modifier, head).lemma) == fold(compound):
                return [Split(modifier, form).lemma for form in self.forms(head)]
        return []

    def _table(self, title: str) -> set[str]:
        return {title, *filter(None, self.inflections[title].split(SEPARATOR))}

    def _loan_plural(self, word: str) -> list[str]:
        """English plurals, which the tables often lack: Repositories, Servers, APIs."""
        stems = [word[:-3] + "y"] if word.endswith("ies") else []
        if word.endswith("s") and (len(word) > 4 or word[:-1].isupper()):
            stems.append(word[:-1])
        return [stem for stem in stems if stem in self]
