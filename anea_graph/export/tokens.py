"""spaCy's tokens, and sentences, for the formats that need them. No entity crosses a border of either."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

lazy import spacy

from ..corpus.document import Entity

CACHED_WORDS = 200_000
PIECE = 20_000  # characters to cut a long text to, which bounds the memory that its tokens take

_CHUNK = re.compile(r"\S+ ?|\s+")  # as in spaCy, one space belongs to the token before it
_ENDS = {".", "!", "?"}
_CLOSERS = {*_ENDS, *")]“”‘’«"}
_EMPTY_LINE = re.compile(r"\n\s*\n|\r\s*\r")


class Tokens(NamedTuple):
    starts: list[int]  # and last the text's length
    words: list[str]
    spans: list[tuple[int, int, Entity]]  # the first token of each entity, and the one after its last


def tokenise(text: str, entities: Sequence[Entity], language: str) -> Tokens:
    """Split a text as spaCy does, and further wherever an entity starts or ends."""
    spaced = list(chain.from_iterable(map(_splitter(language), _CHUNK.findall(text))))
    starts = list(accumulate(map(len, spaced), initial=0))
    spans = trimmed(text, entities)
    borders = {
        border for start, end, _ in spans for border in (start, end) if text[border : border + 1] != " "
    }
    if inner := borders.difference(starts):
        starts = sorted([*starts, *inner])
        spaced = [text[start:end] for start, end in pairwise(starts)]
    return Tokens(
        starts,
        [word if word.isspace() else word.rstrip(" ") for word in spaced],
        [(bisect_left(starts, start), bisect_left(starts, end), entity) for start, end, entity in spans],
    )


def trimmed(text: str, entities: Sequence[Entity]) -> list[tuple[int, int, Entity]]:
    """Where each entity starts and ends, less any white space around it."""
    return [
        (entity.end - len(mention.lstrip()), entity.start + len(mention.rstrip()), entity)
        for entity in entities
        if (mention := text[entity.start : entity.end]).strip()
    ]


def sentences(tokens: Tokens) -> Iterator[list[int]]:
    """Yield the numbers of each one's tokens, less white space. It ends after . ! ? or at an empty line."""
    inside = {number for first, end, _ in tokens.spans for number in range(first + 1, end)}
    sentence: list[int] = []
    stopped = parted = False
    for number, word in enumerate(tokens.words):
        if word.isspace():
            parted = parted or bool(_EMPTY_LINE.search(word))
            continue
        if (parted or (stopped and word not in _CLOSERS)) and sentence and number not in inside:
            yield sentence
            sentence = []
        stopped, parted = word in _ENDS or (stopped and word in _CLOSERS), False
        sentence.append(number)
    if sentence:
        yield sentence


@cache
def _splitter(language: str) -> Callable[[str], tuple[str, ...]]:
    """spaCy splits each chunk by itself, but stops remembering them at a text's first line end."""
    tokenizer: Any = spacy.blank(language).tokenizer

    @lru_cache(CACHED_WORDS)
    def split(chunk: str) -> tuple[str, ...]:
        word = chunk.rstrip(" ")
        if chunk.isspace() or (word.isalpha() and word not in tokenizer.rules):
            return (chunk,)
        return tuple(token.text_with_ws for token in tokenizer(chunk))

    return split
