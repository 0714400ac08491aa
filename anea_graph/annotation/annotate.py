"""Annotating a corpus: each batch is read, marked and encoded wherever a core is free."""

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..atomic import StrPath
from ..codebook.model import Codebook
from ..corpus.document import AnnotatedDocument, Document, Entity
from ..corpus.read import Batch, Inputs, read_batches
from ..corpus.results import is_result
from ..errors import InputError
from ..export.documents import writer_for
from ..export.writer import Writer
from ..parallel import map_batches, started
from ..progress import progress
from .annotator import Annotator, load_annotator
from .matcher import Matcher
lazy from ..graph.connect import GraphTarget, open_graph
lazy from ..graph.mentions import storing_mentions
lazy from ..papers.store import storing_papers

type Store = Callable[[list[Document], list[list[Entity]]], None]


@dataclass
class Counts:
    documents: int = 0
    entities: Counter[str] = field(default_factory=Counter)  # by label
    by_head: Counter[str] = field(default_factory=Counter)  # those of them that are unseen compounds

    def add(self, other: Counts) -> None:
        self.documents += other.documents
        self.entities.update(other.entities)
        self.by_head.update(other.by_head)

    def __str__(self) -> str:
        width = max(map(len, self.entities), default=0)
        lines = [
            f"{label:<{width}} {count:>9,}"
            + (f"  ({self.by_head[label]:,} in unseen compounds)" if self.by_head[label] else "")
            for label, count in self.entities.most_common()
        ]
        entities = f"{self.entities.total():,} {'entity' if self.entities.total() == 1 else 'entities'}"
        return "\n".join([*lines, f"{entities} in {self.documents:,} document{'s' * (self.documents != 1)}"])


class _Result(NamedTuple):
    part: Any  # the batch in the output's format
    counts: Counts
    documents: list[Document]
    entities: list[list[Entity]]


@dataclass(frozen=True)
class _Job:
    annotator: Annotator
    writer: Writer | None
    returns_documents: bool  # sending them back costs more than marking them

    def __call__(self, batch: Batch) -> _Result:
        documents = list(batch)
        entities = self.annotator([document.text for document in documents])
        part = self.writer and self.writer.encode(_annotated(documents, entities))
        counts = Counts(
            len(documents),
            Counter(map(attrgetter("label"), chain.from_iterable(entities))),
            Counter([entity.label for entity in chain.from_iterable(entities) if entity.source == "head"]),
        )
        return _Result(part, counts, *((documents, entities) if self.returns_documents else ([], [])))


def annotate(
    source: Codebook | Annotator | StrPath,
    inputs: Inputs,
    output: StrPath = "-",
    *,
    format: str | None = None,
    exact: bool = False,
    text_column: str | None = None,
    domain: str | None = None,
    graph: GraphTarget = None,
    scheduler: str | None = None,
    processes: int | None = None,
) -> Counts:
    """Mark the entities of a codebook, a fitted folder or a trained model, and write the documents.

    The output, or standard output for "-", holds one document for each that was read, in order.
    With a `domain`, the mentions are stored in the graph too.
    """
    _check_output(output, source)
    if isinstance(inputs, str | os.PathLike):
        inputs = [inputs]
    checked = (_check_output(output, item) for item in inputs)
    # Only from a list can the readers give files of one name in two folders different ids.
    inputs = list(checked) if isinstance(inputs, Sequence) else checked
    annotator = load_annotator(source, exact, graph)
    writer = writer_for(format, output, annotator.labels, annotator.language)
    job = _Job(annotator, writer, returns_documents=domain is not None)
    counts = Counts(entities=Counter(dict.fromkeys(annotator.labels, 0)))
    with (
        _storing(annotator, domain, graph) if domain is not None else nullcontext() as store,
        closing(map_batches(job, read_batches(inputs, text_column, output), scheduler, processes)) as results,
        closing(_parts(results, counts, store)) as parts,
    ):
        writer.write(parts, output)
    return counts


def annotate_documents(
    source: Codebook | Annotator | StrPath,
    inputs: Inputs,
    *,
    exact: bool = False,
    text_column: str | None = None,
    graph: GraphTarget = None,
    scheduler: str | None = None,
    processes: int | None = None,
) -> Iterator[AnnotatedDocument]:
    """Like `annotate`, but yield the documents."""
    job = _Job(load_annotator(source, exact, graph), None, returns_documents=True)
    with closing(map_batches(job, read_batches(inputs, text_column), scheduler, processes)) as results:
        for result in results:
            yield from _annotated(result.documents, result.entities)


def _annotated(documents: list[Document], entities: list[list[Entity]]) -> list[AnnotatedDocument]:
    return [AnnotatedDocument(d.id, d.text, found) for d, found in zip(documents, entities, strict=True)]


def _parts(results: Iterator[_Result], counts: Counts, store: Store | None) -> Generator[Any]:
    results = started(results)
    with progress("Annotating documents") as advance:
        for result in results:
            counts.add(result.counts)
            if store:
                store(result.documents, result.entities)
            advance(result.counts.documents)
            yield result.part


@contextmanager
def _storing(annotator: Annotator, domain: str, target: GraphTarget) -> Iterator[Store]:
    with open_graph(target) as graph:
        if isinstance(annotator, Matcher):
            with storing_mentions(graph, domain, annotator.codebook) as mentions:
                yield lambda documents, entities: mentions.add(_annotated(documents, entities))
        else:
            with storing_papers(graph, domain, annotator.labels) as papers:
                yield papers.add


def _check_output[Item](output: StrPath, item: Item) -> Item:
    """Refuse to replace an input. In a folder, an earlier run's output is none."""
    if isinstance(item, str | os.PathLike) and str(output) != "-":
        target = Path(output).resolve()
        is_folder = Path(item).is_dir()
        if (
            target.is_file()
            and target.is_relative_to(Path(item).resolve())
            and not (is_folder and is_result(target))
        ):
            where = f"is in the input folder {item}" if is_folder else "is an input too"
            raise InputError(f"{output} {where}, and would be overwritten. Write the result somewhere else.")
    return item
