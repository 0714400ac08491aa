"""Why a term is in its category, or in none."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import Literal

from msgspec import Struct

from ..atomic import StrPath
from ..codebook.file import as_codebook
from ..codebook.model import BY_PATH, Category, Codebook, Term
from ..german.dictionary import Dictionary
from ..german.spelling import fold, loosely
from .reasons import FOR_LEAVING_OUT, FOR_PLACING, TAKEN_OUT
lazy from ..annotation.matcher import Matcher
lazy from ..graph.connect import GraphTarget
lazy from ..lexicon.lookup import load_dictionary

type Status = Literal["placed", "rejected", "left out", "unseen", "unknown"]
type Entry = tuple[Status, Category | None, Term]


class Explanation(Struct):
    term: str
    status: Status
    reason: str
    category: str | None = None
    scores: dict[str, float] = {}  # the category's
    confidence: float | None = None
    head: str | None = None
    sense: str | None = None
    path: list[str] = []
    runner_up: str | None = None
    forms: list[str] = []
    count: int = 0
    examples: list[str] = []
    similar: list[str] = []  # terms spelt like an unknown one


def explain(codebook: Codebook | StrPath, term: str, *, graph: GraphTarget = None) -> Explanation:
    """Explain a term, given in any of its spellings.

    The graph's lexicon is read only for a word that the codebook lacks, to tell if `annotate` marks it.
    """
    codebook = as_codebook(codebook)
    explainer = Explainer(codebook)
    return explainer.listed(term) or explainer.unlisted(term, Matcher(codebook, load_dictionary(graph)))


class Explainer:
    """Explains many terms of one codebook."""

    def __init__(self, codebook: Codebook) -> None:
        self._entries = list(_entries(codebook))
        self._by_spelling = self._index(lambda term: term.spellings)

    def listed(self, term: str) -> Explanation | None:
        """Explain a term that the codebook has, in a category or not."""
        key = fold(term.strip())
        matches = (
            self._by_spelling.get(key)
            or self._by_regular_form.get(key)
            or self._by_loose_form.get(loosely(key))
        )
        return _explanation(*min(matches, key=lambda entry: entry[2].term != term)) if matches else None

    def unlisted(self, term: str, matcher: Matcher) -> Explanation:
        """Explain any other word, by what the codebook's matcher makes of it."""
        word = term.strip()[:1].upper() + term.strip()[1:]
        for entity in matcher.find(word):
            if entity.term and (entity.start, entity.end) == (0, len(word)):
                reason = "the codebook does not list it, but `annotate` marks it by its head"
                return self.listed(entity.term) or Explanation(entity.term, "unseen", reason, entity.label)
        names = [known.term for _, _, known in self._entries]
        similar = get_close_matches(term.strip(), names, n=3, cutoff=0.75)
        similar = similar or get_close_matches(term.strip().rpartition(" ")[2], names, n=3, cutoff=0.75)
        reason = "it was no noun of the texts, is not its base form, or has digits"
        return Explanation(term, "unknown", reason, similar=similar)

    @cached_property
    def _by_regular_form(self) -> dict[str, list[Entry]]:
        """The forms that the texts happen to lack."""
        dictionary = Dictionary()
        return self._index(lambda term: dictionary.forms(term.term))

    @cached_property
    def _by_loose_form(self) -> dict[str, list[Entry]]:
        """Oel for Öl, and Motor-Öl for Motoröl."""
        index: defaultdict[str, list[Entry]] = defaultdict(list)
        for key, entries in (self._by_regular_form | self._by_spelling).items():
            index[loosely(key)] += entries
        return index

    def _index(self, spellings: Callable[[Term], Iterable[str]]) -> dict[str, list[Entry]]:
        index = defaultdict(list)
        for entry in self._entries:
            for spelling in spellings(entry[2]):
                index[fold(spelling)].append(entry)
        return index


def _explanation(status: Status, category: Category | None, found: Term) -> Explanation:
    if category and _is_moved(found, category.label):
        found = found.by_hand()
    return Explanation(
        found.term,
        status,
        _reason(status, category, found),
        category=category.label if category else None,
        scores=category.scores if category else {},
        confidence=found.confidence,
        head=found.head,
        sense=found.sense,
        path=found.path,
        runner_up=found.runner_up,
        forms=found.forms,
        count=found.count,
        examples=found.examples,
    )


def _entries(codebook: Codebook) -> Iterator[Entry]:
    yield from (("rejected", None, term) for term in codebook.rejected)
    yield from (("placed", category, term) for category, term in codebook.placed())
    yield from (("left out", None, term) for term in codebook.left_out)
    for reason, lemmas in codebook.unplaced.items():
        yield from (("left out", None, Term(lemma, reason=reason)) for lemma in lemmas)


def _is_moved(term: Term, label: str) -> bool:
    """In the file itself, so that it still has the explanation of where it was."""
    return term.runner_up == label or (term.reason or "").startswith(FOR_LEAVING_OUT)


def _reason(status: Status, category: Category | None, term: Term) -> str:
    if status == "rejected":
        return "a user rejected it"
    if category is None:
        return term.reason if term.reason and not term.reason.startswith(FOR_PLACING) else TAKEN_OUT
    if term.reason or not term.path:
        return term.reason or "a user put it here"
    if term.path[-1] != category.label:
        return f"{BY_PATH} {term.path[-1]}, and a user put it under this label"
    return f"{BY_PATH} the label"
