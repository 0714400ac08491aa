"""Terms of several words or with signs in them: relationale Datenbank, Diabetes mellitus, C++."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..codebook.model import Codebook
from ..german.spelling import WORD, clean, fold, is_acronym
from .inflection import Inflector, adjective_forms
from .vocabulary import Verdict

TOKEN = re.compile(rf"{WORD.pattern}|\S")
REACH = 60  # characters that a neighbouring word and the space before it may take

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


class Phrase(NamedTuple):
    """The forms that each word may take on either side of the anchor, which is the last with a capital."""

    before: list[set[str]]
    after: list[set[str]]
    verdict: Verdict


# The phrases of one anchor by the word before it, or under "" if they begin with the anchor.
type Anchored = dict[str, list[Phrase]]
type Found = tuple[int, int, Verdict]  # start and end


class Phrases:
    def __init__(self, codebook: Codebook, inflector: Inflector) -> None:
        self._inflector = inflector
        self._anchors: defaultdict[str, Anchored] = defaultdict(dict)
        self.lower_case: set[str] = set()  # anchors without a capital
        # Rejected phrases come first, so that they win against their equals.
        terms = [(term, Verdict(None, term.term)) for term in codebook.rejected]
        terms += [(term, Verdict(category.label, term.term)) for category, term in codebook.placed()]
        for term, verdict in terms:
            for spelling in term.spellings:
                if not spelling.isalnum() and len(words := TOKEN.findall(clean(spelling))) > 1:
                    self._add(words, verdict)

    def anchored_at(self, word: str) -> Anchored | None:
        if not self._anchors or (word == word.lower() and word not in self.lower_case):
            return None
        return self._anchors.get(word) or self._anchors.get(word.casefold())

    def _add(self, words: list[str], verdict: Verdict) -> None:
        at = max(range(len(words)), key=lambda i: (words[i] != words[i].lower(), words[i].isalpha(), i))
        anchor = words[at]
        if anchor == anchor.lower():
            self.lower_case.add(anchor)
        forms = [self._forms(word) for word in words]
        phrase = Phrase(forms[:at], forms[at + 1 :], verdict)
        for key in self._inflector.noun_forms(anchor) if is_acronym(anchor) else forms[at]:
            for previous in forms[at - 1] if at else [""]:
                self._anchors[key].setdefault(previous, []).append(phrase)

    def _forms(self, word: str) -> set[str]:
        """A capital does not tell a noun from an adjective here: Künstliche Intelligenz."""
        if not word[-1].isalpha():
            return {word.casefold()}
        forms = adjective_forms(word) if word.islower() or word.endswith(("e", "er", "es", "en")) else set()
        return {form.casefold() for form in forms | self._inflector.noun_forms(word)}


def phrases_around(text: str, start: int, end: int, anchored: Anchored) -> Iterator[Found]:
    """The phrases whose anchor is `text[start:end]`."""
    candidates = anchored.get("", [])
    if previous := _tokens_before(text, start, 1):
        candidates = anchored.get(fold(previous[0][0]), []) + candidates
    for before, after, verdict in candidates:
        left = previous if len(before) == 1 else _tokens_before(text, start, len(before))
        right = list(islice(TOKEN.finditer(text, end, end + REACH * (len(after) + 1)), len(after)))
        if _fit(left, before) and _fit(right, after):
            first, last = left[0].start() if left else start, right[-1].end() if right else end
            if not _PARAGRAPH_BREAK.search(text, first, last):
                yield first, last, verdict


def _fit(tokens: list[re.Match[str]], forms: list[set[str]]) -> bool:
    return len(tokens) == len(forms) and all(fold(t[0]) in f for t, f in zip(tokens, forms, strict=True))


def _tokens_before(text: str, end: int, count: int) -> list[re.Match[str]]:
    if not count:
        return []
    start = max(0, end - REACH * (count + 1))
    pieces = text[start:end].rsplit(None, count)
    if len(pieces) > count and pieces[0][-1].isalnum():  # else a word may be broken at a line's end
        start += len(pieces[0])
    return list(TOKEN.finditer(text, start, end))[-count:]
