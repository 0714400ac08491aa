"""Papers, their entities and their years, as a domain of the graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain

from ..codebook.file import sealed
from ..codebook.model import Category, Codebook, Term
from ..corpus.document import Document, Entity
from ..corpus.paper import Paper, PaperDocument
from ..graph.connect import GraphTarget
from ..graph.mentions import MentionStore, storing_mentions
from ..progress import log
from .batches import map_abstracts
from .extractor import Extractor
from .read import DistinctPapers, without_notice
from .variants import Joined, Variants

_REASON = "a model found it in the documents, mostly under this label"


class PaperStore:
    def __init__(self) -> None:
        self._papers = DistinctPapers()
        self._variants = Variants()

    def add(self, documents: Iterable[Document], entities: Iterable[Sequence[Entity]]) -> None:
        """Add each document with its entities. A duplicate would distort every share, and is passed over."""
        for document, found in zip(documents, entities, strict=True):
            paper = Paper(document.id, abstract=without_notice(document.text))
            if isinstance(document, PaperDocument):
                paper.title, paper.year, paper.doi = document.title, document.year, document.doi
            if self._papers.add(paper):
                self._variants.add(paper.abstract, (e for e in found if e.end <= len(paper.abstract)))

    def extract(self, extractor: Extractor, papers: Sequence[Paper]) -> None:
        """Add papers with the entities that an extractor finds in them, on all cores."""
        documents = [PaperDocument(p.id, p.abstract, p.title, p.year, p.doi) for p in papers]
        found = map_abstracts(extractor, [paper.abstract for paper in papers], "Finding entities")
        self.add(documents, chain.from_iterable(found))

    def _hand_over(self, store: MentionStore, labels: Sequence[str]) -> str:
        joined, counts = self._variants.join()
        store.codebook = _codebook(labels, joined)
        as_entity = {key: Entity(0, 0, entity.label, term=entity.name) for key, entity in joined.items()}
        for paper, keys in zip(self._papers.kept, counts, strict=True):
            document = PaperDocument(paper.id, paper.abstract, paper.title, paper.year)
            store.add_document(document, (as_entity[key] for key in keys.elements()))
        return f"{len(counts):,} papers and {len(joined):,} terms"


@contextmanager
def storing_papers(graph: GraphTarget, domain: str, labels: Sequence[str]) -> Iterator[PaperStore]:
    """Replace the domain by the papers that are added, in one transaction when the block ends."""
    papers = PaperStore()
    with storing_mentions(graph, domain, _codebook(labels, {})) as store:
        yield papers
        stored = papers._hand_over(store, labels)
    log.info("Stored %s as the domain %r.", stored, domain)


def _codebook(labels: Sequence[str], joined: Mapping[str, Joined]) -> Codebook:
    categories = {label: Category(label=label, terms=[]) for label in labels}
    for entity in sorted(joined.values(), key=lambda entity: -entity.labels.total()):
        name = entity.name
        forms = sorted({*entity.spellings, *entity.acronyms} - {name})
        categories[entity.label].terms.append(Term(name, forms, entity.labels.total(), reason=_REASON))
    return sealed(Codebook(categories=list(categories.values())))
