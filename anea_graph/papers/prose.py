"""An abstract as the prose that the tagger knows: without markup or headings, and not in capitals."""

import html
import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .english import HEADINGS, base

# Databases escape their markup once or twice. An attribute needs its value, so `a<b and c>d` is no tag.
_MARKUP = re.compile(
    r"""(?:<|&(?:amp;)?lt;) (?P<closes>/?) (?:[a-z]+:)? (?P<tag>[A-Za-z][A-Za-z0-9-]*)
        (?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[\w.%#-]+))* \s*/? (?:>|&(?:amp;)?gt;)
    | &(?:amp;)* (?P<entity>\#?\w{2,31};)""",
    re.VERBOSE,
)
_BLOCKS = re.compile(r"abstract|abstracttext|div|h\d|li|list-item|p|para|sec|title", re.IGNORECASE)
_SCRIPTS = ("inf", "sub", "sup")
_HEADING = re.compile(r"(?<![^\n.!?]) {0,4}(?=[A-Z])([A-Za-z]+)(?:[ ,/&]{1,3}[A-Za-z]+){0,4}:")
_WORD = re.compile(r"[^\W_]+")
_BRACKETED = re.compile(r"\(([^\W_]{2,8}?)S?\)")
_SYLLABLE = re.compile(r"[AEIOUY\u00c0-\uffff]")
_SENTENCE_START = re.compile(r"(?:^|[.!?]\s|\n\n)\s{0,60}[a-z]")
_FEW_WORDS = 4  # that may all be acronyms
_ACRONYM = 5  # letters; a longer term in a list of capitals is a word
_SEEN = 50  # words that tell whether a text is in capitals


class Prose(NamedTuple):
    text: str
    starts: Sequence[int]  # of each character, in the abstract
    ends: Sequence[int]

    def source(self, start: int, end: int) -> tuple[int, int]:
        """Where a part of the text stands in the abstract."""
        return self.starts[start], self.ends[end - 1]

    def part(self, start: int, end: int) -> str:
        """The text for a part of the abstract."""
        return self.text[bisect_left(self.starts, start) : bisect_left(self.starts, end)]


def prose_of(abstract: str) -> Prose:
    text, starts, ends = _without_markup(abstract)
    text = text.replace("\u2010", "-").replace("\u2011", "-")
    if ":" in text:
        text = _HEADING.sub(_without_heading, text)
    if _in_capitals(text):
        text = _SENTENCE_START.sub(lambda found: found[0].upper(), _recased(text))
    return Prose(text, starts, ends)


def without_capitals[Value](terms: Mapping[str, Value]) -> Mapping[str, Value]:
    """Recase a list of terms that is typed in capitals, as its terms of several words show."""
    phrases = [term.isupper() for term in terms if " " in term]
    if 2 * sum(phrases) <= len(phrases):
        return terms
    return {_recased(t) if t.isupper() and len(t) > _ACRONYM else t: value for t, value in terms.items()}


def _without_heading(found: re.Match[str]) -> str:
    return " " * len(found[0]) if base(found[1].lower()) in HEADINGS else found[0]


def _in_capitals(text: str) -> bool:
    """A unit or a formula may have small letters even so."""
    words = text.split(None, _SEEN)[:_SEEN]
    return sum(map(str.isupper, words)) > max(_FEW_WORDS, 4 * sum(map(str.islower, words)))


def _recased(text: str) -> str:
    """Put a text in capitals into lower case, but for what must be acronyms. Its length stays."""
    acronyms = set(_BRACKETED.findall(text))

    def word_of(found: re.Match[str]) -> str:
        word, lower = found[0], found[0].lower()
        if word.removesuffix("S") in acronyms:
            return re.sub("S$", "s", word)
        is_word = word.isalpha() and (len(word) == 1 or _SYLLABLE.search(word))
        return lower if is_word and len(lower) == len(word) else word

    return _WORD.sub(word_of, text)


def _without_markup(abstract: str) -> Prose:
    if not (("<" in abstract or "&" in abstract) and _MARKUP.search(abstract)):
        return Prose(abstract, range(len(abstract)), range(1, len(abstract) + 1))
    parts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []

    def keep(start: int, end: int) -> None:
        parts.append(abstract[start:end])
        starts.extend(range(start, end))
        ends.extend(range(start + 1, end + 1))

    done = 0
    for found in _MARKUP.finditer(abstract):
        shown = _shown(found)
        if shown is None:
            continue
        keep(done, found.start())
        done = found.end()
        parts.append(shown)
        starts += [found.start()] * len(shown)
        ends += [done] * len(shown)
        if ends and found["closes"] and found["tag"].lower() in _SCRIPTS:  # CO<sub>2</sub> is one word
            ends[-1] = done
    keep(done, len(abstract))
    return Prose("".join(parts), starts, ends)


def _shown(found: re.Match[str]) -> str | None:
    """What a reader sees in place of a tag or an entity, or None if it is neither, as in "R&D2;"."""
    if tag := found["tag"]:
        return "\n\n" if _BLOCKS.fullmatch(tag) else " " if tag.lower() == "br" else ""
    shown = html.unescape("&" + found["entity"])
    return shown if len(shown) <= 2 else None
