"""The texts under review: passages with their entities, a term's sentences, and coverage."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import ceil
from typing import cast

from msgspec import Struct

from ..annotation.annotator import load_annotator
from ..annotation.matcher import Matcher
from ..codebook.edits import Add, find_term
from ..codebook.model import Codebook, Term
from ..corpus.document import AnnotatedDocument, Document
from ..corpus.pieces import pieces
from ..german.spelling import clean, loosely
from ..graph.connect import GraphTarget

PASSAGE_LENGTH = 2500
PASSAGES_A_PAGE = 10
SENTENCES = 5
CONTEXT = 160  # characters of a sentence on each side of a term
COVERAGE_SAMPLE = 10_000_000  # characters

_UP_TO_SENTENCE = re.compile(r".*(?:[.!?]\s+(?=[^a-zäöü\d])|\n\s*\n)", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?:\s+(?![a-zäöü\d\s])|$)|\n\s*\n")

type Sentence = tuple[str, str, str]  # before the term, the term, after it


class Passage(Struct):
    document: str | int
    part: int
    parts: int
    text: str


class Piece(Struct, omit_defaults=True):
    """The page gets text already cut at the entities, since JavaScript counts offsets in other units."""

    text: str
    label: str | None = None
    term: str | None = None


class Coverage(Struct):
    words: int = 0
    words_covered: int = 0
    documents: int = 0
    documents_covered: int = 0
    mentions: int = 0
    is_sample: bool = False


class Texts:
    def __init__(self, documents: Sequence[Document], graph: GraphTarget) -> None:
        self.documents = documents
        self._graph = graph
        self._matcher: Matcher | None = None
        self._building = threading.RLock()

    def matcher(self, codebook: Codebook) -> Matcher:
        with self._building:
            if self._matcher is None:
                self._matcher = cast(Matcher, load_annotator(codebook, graph=self._graph))
            elif self._matcher.codebook is not codebook:
                self._matcher = self._matcher.revised(codebook)
            return self._matcher

    def page(self, codebook: Codebook, search: str, number: int) -> dict[str, object]:
        found = self._passages
        if search:
            term = find_term(codebook, search)
            wanted = {loosely(spelling.lower()) for spelling in (term.spellings if term else [search])}
            found = [p for p in found if any(map(loosely(p.text.lower()).__contains__, wanted))]
        matcher = self.matcher(codebook)
        shown = [
            {"document": p.document, "part": p.part, "parts": p.parts, "pieces": list(_cut(p.text, matcher))}
            for p in found[number * PASSAGES_A_PAGE :][:PASSAGES_A_PAGE]
        ]
        return {"total": len(found), "pages": max(1, ceil(len(found) / PASSAGES_A_PAGE)), "passages": shown}

    def sentences(self, term: Term) -> list[Sentence]:
        """The codebook's own examples or, where it has none, the first ones in the texts."""
        pattern = _mentions(term.spellings)
        if term.examples:
            return [_around(found) if (found := pattern.search(e)) else (e, "", "") for e in term.examples]
        mentions = (found for document in self.documents if (found := pattern.search(document.text)))
        return list(dict.fromkeys(map(_around, islice(mentions, SENTENCES))))

    def completed(self, add: Add, codebook: Codebook) -> Add:
        """Add "Pumpen" as Pumpe, with the forms and the count that the texts have."""
        word = " ".join(clean(add.term).split())
        if not word or not self.documents or find_term(codebook, word):
            return Add(word, add.label)
        dictionary = self.matcher(codebook).dictionary
        analysis = dictionary.analyse(word) if word[0].isupper() and " " not in word else None
        lemma = analysis.lemma if analysis else word
        pattern = _mentions([word, lemma, *(dictionary.forms(lemma) if analysis else ())])
        seen = [mention for document in self.documents for mention in pattern.findall(document.text)]
        return Add(lemma, add.label, sorted({word, *seen} - {lemma}), len(seen))

    def coverage(self, codebook: Codebook, is_outdated: Callable[[], bool]) -> Coverage | None:
        """Count on an even sample of a large corpus. Give up as soon as the codebook changes."""
        with self._building:  # each edit asks, and may have been followed by others while it waited here
            if is_outdated():
                return None
            matcher = self.matcher(codebook)
        step = ceil(sum(len(passage.text) for passage in self._passages) / COVERAGE_SAMPLE) or 1
        coverage = Coverage(is_sample=step > 1)
        covered: dict[int, bool] = {}
        for place, passage in islice(enumerate(self._passages), 0, None, step):
            if is_outdated():
                return None
            text, document = passage.text, place - passage.part
            entities = matcher.find(text)
            coverage.words += len(text.split())
            coverage.words_covered += sum(len(text[e.start : e.end].split()) for e in entities)
            coverage.mentions += len(entities)
            covered[document] = covered.get(document) or bool(entities)
        coverage.words_covered = min(coverage.words_covered, coverage.words)  # Pumpe/Motor is two in one
        coverage.documents, coverage.documents_covered = len(covered), sum(covered.values())
        return coverage

    def annotated(self, codebook: Codebook) -> Iterator[AnnotatedDocument]:
        matcher = self.matcher(codebook)
        return (AnnotatedDocument(d.id, d.text, matcher.find(d.text)) for d in self.documents)

    @cached_property
    def _passages(self) -> list[Passage]:
        passages = []
        for document in self.documents:
            parts = list(pieces(AnnotatedDocument(document.id, document.text, []), PASSAGE_LENGTH))
            passages += [Passage(document.id, n, len(parts), part[1]) for n, part in enumerate(parts, 1)]
        return passages


def _cut(text: str, matcher: Matcher) -> Iterator[Piece]:
    text, done = text.strip(), 0
    for entity in matcher.find(text):
        yield Piece(text[done : entity.start])
        yield Piece(text[entity.start : entity.end], entity.label, entity.term)
        done = entity.end
    yield Piece(text[done:])


def _mentions(spellings: list[str]) -> re.Pattern[str]:
    # The look behind comes after the word, so that the search can skip ahead to its first letters.
    words = sorted(set(spellings), key=lambda word: (-len(word), word))
    return re.compile("|".join(rf"{re.escape(word)}(?<!\w.{{{len(word)}}})(?!\w)" for word in words))


def _around(found: re.Match[str]) -> Sentence:
    text, (start, end) = found.string, found.span()
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    if earlier := _UP_TO_SENTENCE.match(before + found[0][0]):
        before = before[earlier.end() :]
    elif start > CONTEXT:
        before = "… " + before.partition(" ")[2]
    if stop := _SENTENCE_END.search(after):
        after = after[: stop.start()]
    elif end + CONTEXT < len(text):
        after = after.rpartition(" ")[0] + " …"
    return before, found[0], after
