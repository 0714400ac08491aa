"""The candidates for entities: noun phrases, each with its context and its link to the phrase before."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from .english import NAMING, base, is_coined
from .tagging import Tagged
from .word_classes import classify, is_capitalised
from .wording import Wording

type Link = Literal["and", "comma", "is a", "such as"] | None

_NOUN_PHRASE = re.compile(r"(?:R(?=J))?(?:J(?:&(?=J))?|N(?:R(?=J))?){0,9}N")
_LINKS: dict[Link, re.Pattern[str]] = {
    "and": re.compile(r"(?:, )?(?:and|or)(?: the)?|as well as"),
    "comma": re.compile(","),
    "is a": re.compile(r"(?:,|:|is) an?"),
    "such as": re.compile(
        rf"(?:[,(] )?(?:such as|including|like|known as|(?:e\.g\.|namely)(?: ,)?"
        rf"|(?:which )?(?:we )?(?:{'|'.join(sorted(NAMING))})(?: as)?)(?: the)?|:"
    ),
}


class Phrase(Struct, gc=False):
    first: int  # word positions
    end: int
    key: str  # the words' base forms
    head: str
    is_name: bool  # whether the head is one
    acronym: str | None  # in brackets straight after the phrase
    determined: bool
    context: list[str]
    link: Link = None

    @property
    def length(self) -> int:
        return self.end - self.first

    @property
    def outer_end(self) -> int:
        return self.end + (3 if self.acronym else 0)


class Chunked(NamedTuple):
    words: list[str]
    bases: list[str]
    classes: str
    names: list[bool]
    phrases: list[Phrase]


def chunk(text: Tagged, wording: Wording) -> Chunked:
    bases = [base(word) for word in text.words]
    names = [
        is_coined(word) or (tag.startswith("NNP") and is_capitalised(word, before))
        for word, tag, before in zip(text.words, text.tags, [".", *text.tags], strict=False)
    ]
    chunked = Chunked(text.words, bases, classify(text, bases, wording), names, [])
    phrases = chunked.phrases
    for match in _NOUN_PHRASE.finditer(chunked.classes):
        first, end = match.span()
        if phrases and first < phrases[-1].outer_end:
            continue
        # "weakly supervised learning", but "highly parallel search"
        if match[0][0] == "R" and not bases[first + 1].endswith("ed"):
            first += " ".join(bases[first : first + 2]) not in wording.pairs
        phrase = _phrase(chunked, first, end)
        if phrases:
            phrase.link = _link(chunked, phrases[-1].outer_end, first)
        phrases.append(phrase)
    return chunked


def head_of(word: str) -> str:
    """The last part of a compound stands for it, unless it is a name."""
    return base(word) if is_coined(word) else base(re.split("[-‐‑–/]", word)[-1] or word)


def _phrase(text: Chunked, first: int, end: int) -> Phrase:
    has_acronym = (
        text.classes[end : end + 3] in ("(N)", "(J)") and sum(map(str.isupper, text.words[end + 1])) > 1
    )
    start, determiner, weak = first, "", ""
    while start and not determiner and text.classes[start - 1] in "TQRC":
        start -= 1
        if text.classes[start] == "T":
            determiner = text.bases[start]
        else:
            weak = text.bases[start]
    second_before, before = ([".", ".", *text.bases[max(0, start - 2) : start]])[-2:]
    outer_end = end + 3 * has_acronym
    after, second_after, *_ = [*text.bases[outer_end : outer_end + 2], ".", "."]
    last = text.words[end - 1]
    context = [
        f"determiner={determiner}",
        f"number={determiner} {last.endswith('s')}",
        f"weak={weak}",
        f"before={before}",
        f"before+determiner={before} {determiner}",
        f"second before={second_before}",
        f"two before={second_before} {before}",
        f"after={after}",
        f"two after={after} {second_after}",
    ]
    # The capitals of "Hidden Markov Model" do not make "Model" a name.
    is_name = text.names[end - 1] and (end - first == 1 or is_coined(last))
    key = " ".join(text.bases[first:end])
    acronym = text.bases[end + 1] if has_acronym else None
    head = text.bases[end - 1] if is_name else head_of(last)
    return Phrase(first, end, key, head, is_name, acronym, bool(determiner), context)


def _link(text: Chunked, start: int, end: int) -> Link:
    if end - start > 6:
        return None
    gap = " ".join(
        text.bases[i]
        for i in range(start, end)
        if text.classes[i] not in "QR" or text.bases[i] in ("such", "namely")
    )
    return next((link for link, pattern in _LINKS.items() if pattern.fullmatch(gap)), None)
