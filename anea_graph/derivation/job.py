"""What every method is given, and what it gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..codebook.model import Category, Codebook, Term
from ..german.dictionary import Dictionary
from ..german.vectors import Vectors
from ..graph.draft import Draft
from ..lexicon import lookup
from ..lexicon.entry import StoredSense
from .counting import WordCounts
from .domain_graph import Distances, DomainGraph
from .settings import Settings
from .terms import FoundTerm


@dataclass
class Job:
    settings: Settings
    terms: list[FoundTerm]
    counts: WordCounts
    dictionary: Dictionary
    vectors: Vectors
    general: Vectors  # the spaCy model's, which also tell how common a word is
    seed: Codebook | None
    draft: Draft
    _senses: dict[str, list[StoredSense]] = field(default_factory=dict)

    def senses(self, titles: Iterable[str]) -> dict[str, list[StoredSense]]:
        """Each page's senses. The graph is asked for a page only once."""
        wanted = list(titles)
        if new := sorted(set(wanted) - self._senses.keys()):
            self._senses |= {title: [] for title in new} | lookup.senses(self.draft.tx, new)
        return {title: self._senses[title] for title in wanted}

    def walk(self, graph: DomainGraph, starts: list[str]) -> dict[str, Distances]:
        """Store the domain graph, and walk up from each start. A start is at distance 0 from itself."""
        reached = self.draft.walk(graph.edges, starts, self.settings.d_max)
        return {start: {start: 0, **dict(sorted(reached.get(start, {}).items()))} for start in starts}


@dataclass
class Outcome:
    """Terms here hold only what the method knows of them; counts and spellings are added afterwards."""

    categories: list[Category]
    left_out: dict[str, Term]  # by lemma, each with its reason
    areas: list[str] = field(default_factory=list)
