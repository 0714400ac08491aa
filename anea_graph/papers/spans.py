"""From judged phrases to entities. An entity may reach beyond its phrase, or be only a part of it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from .english import ACTION, is_coined, root
from .judge import Lexicon
from .linear import Odds, sure
from .phrases import Chunked, Phrase

_BEFORE_OBJECT = re.compile("T?Q*")
_BEFORE_GERUND = frozenset({".", "and", "for", "in", "of", "on", "to"})
_VERSION = re.compile(r"\d(?:\.?\d){0,2}")
_INFERRED = 0.7  # the probability given to a span that no phrase stands for
_CLEAR = 1.5  # the log odds that a part of a phrase needs


class Style(Struct):
    """Where data sets differ on the extent of an entity."""

    split_acronyms: bool = False  # "support vector machine" and "SVM", or "support vector machine (SVM)"
    trim_cues: bool = False  # "BERT", or "BERT model"


class Span(NamedTuple):
    first: int  # word positions
    end: int
    odds: Odds


def find_spans(
    text: Chunked, rows: list[Odds], names: dict[str, Odds], lexicon: Lexicon, style: Style
) -> Iterator[Span]:
    """Yield the entities in order, without overlaps, and none that the glossary rules out."""
    done = 0
    for i, (phrase, odds) in enumerate(zip(text.phrases, rows, strict=True)):
        if phrase.first < done:
            continue
        span = None
        if i + 1 < len(rows):
            span = _joined(text, phrase, text.phrases[i + 1], rows[i + 1], lexicon)
        if span:
            spans = [span]
        elif odds.max() > 0:
            spans = _styled(text, phrase, odds, lexicon, style)
        elif lexicon.glossary.get(phrase.key) == lexicon.types:
            spans = []
        else:
            span = _gerund_clause(text, phrase, lexicon) or _inner_term(text, phrase, names, lexicon)
            spans = [span] if span and span.first >= done else []
        for span in spans:
            if lexicon.glossary.get(" ".join(text.bases[span.first : span.end])) != lexicon.types:
                yield span
            done = span.end


def _joined(text: Chunked, left: Phrase, right: Phrase, right_odds: Odds, lexicon: Lexicon) -> Span | None:
    if left.acronym and right.first == left.outer_end:  # "machine translation (MT) systems"
        whole = lexicon.head_odds(right.head)
        return Span(left.first, right.end, whole) if whole.max() > 0 else None
    takes_object = (  # "detection of cracks"
        text.bases[left.end] == "of"
        and _BEFORE_OBJECT.fullmatch(text.classes, left.end + 1, right.first)
        and ACTION.search(text.words[left.end - 1])
        and left.head not in lexicon.cues
        and (left.length == 1 or (left.length == 2 and left.key not in lexicon.glossary))
        and right_odds.max() <= 0
    )
    if takes_object and (action := lexicon.head_odds(left.head)).max() > 0:
        return Span(left.first, right.end, action)
    return None


def _styled(text: Chunked, phrase: Phrase, odds: Odds, lexicon: Lexicon, style: Style) -> list[Span]:
    first, end = phrase.first, phrase.end
    if phrase.acronym:
        if style.split_acronyms:
            return [Span(first, end, odds), Span(end + 1, end + 2, odds)]
        return [Span(first, phrase.outer_end, odds)]
    if phrase.is_name:
        if phrase.length > 1 and text.bases[end - 2] in lexicon.cues:  # "our framework LeakNet"
            first = end - 1
        return [Span(first, _end_of_version(text, end), odds)]
    if style.trim_cues and phrase.length > 1 and phrase.head in lexicon.cues:
        rest = phrase.key.rpartition(" ")[0]
        if phrase.key not in lexicon.glossary and (text.names[end - 2] or rest in lexicon.glossary):
            end -= 1
    return [Span(first, end, odds)]


def _end_of_version(text: Chunked, end: int) -> int:
    """The end of "Llama 2", given that of "Llama"."""
    after = end
    while after < len(text.words) and _VERSION.fullmatch(text.words[after]):
        after += 1
    return end if text.bases[after : after + 1] in (["%"], ["time"]) else after


def _gerund_clause(text: Chunked, phrase: Phrase, lexicon: Lexicon) -> Span | None:
    """As in "a method for detecting cracks"."""
    first = phrase.first - 1
    if first < 0 or text.classes[first] != "G":
        return None
    index = lexicon.actions.get(root(text.bases[first]))
    first -= first > 0 and text.classes[first - 1] == "R"
    if index is None or (first and text.bases[first - 1] not in _BEFORE_GERUND):
        return None
    return Span(first, phrase.end, sure(index, lexicon.types, _INFERRED))


def _inner_term(text: Chunked, phrase: Phrase, names: dict[str, Odds], lexicon: Lexicon) -> Span | None:
    """As in "crack detection accuracy" and "BERT features"."""
    for end in range(phrase.end - 1, phrase.first, -1):
        last = text.bases[end - 1]
        if is_coined(text.words[end - 1]):
            if last in names and names[last].max() > _CLEAR:
                return Span(end - 1, end, names[last])
        elif end - phrase.first > 1:
            index = lexicon.glossary.get(" ".join(text.bases[phrase.first : end]), lexicon.types)
            if index < lexicon.types:
                return Span(phrase.first, end, sure(index, lexicon.types, _INFERRED))
            if text.classes[end - 1] == "N" and last not in lexicon.cues and ACTION.search(last):
                odds = lexicon.head_odds(last)
                if odds.max() > _CLEAR:
                    return Span(phrase.first, end, sure(int(odds.argmax()), lexicon.types, _INFERRED))
    return None
