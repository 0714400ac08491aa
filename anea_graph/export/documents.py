"""Annotated documents in the formats of other tools."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from ..atomic import StrPath
from ..codebook.file import TABLE_SUFFIXES
from ..corpus.annotated import read_annotated
from ..corpus.document import AnnotatedDocument, Entity
from ..corpus.read import in_batches
from ..corpus.results import is_codebook
from ..errors import ConflictError, InputError
from ..parallel import map_batches, started
from ..progress import log, progress
from ..reading import suffix_of
from .conll import Conll
from .doc_bins import DocBins
from .inception import Inception
from .json_lines import Doccano, JsonLines
from .label_studio import LabelStudio
from .page import Page
from .tokens import tokenise
from .writer import Writer

FORMATS: dict[str, type[Writer]] = {
    "jsonl": JsonLines,
    "conll": Conll,
    "spacy": DocBins,
    "label-studio": LabelStudio,
    "doccano": Doccano,
    "inception": Inception,
    "html": Page,
}
SUFFIXES = {
    **{f".{format}": format for format in FORMATS},
    ".iob": "conll",
    ".htm": "html",
    ".xmi": "inception",
    ".zip": "inception",
}


def writer_for(format: str | None, path: StrPath, labels: Sequence[str], language: str = "de") -> Writer:
    """The writer of a format. With none named, the path's ending decides, and else it is JSON Lines."""
    if not format and suffix_of(path) in {*TABLE_SUFFIXES, ".ttl"}:
        raise InputError(f"The ending of {path} is for codebooks, not for documents. Name a .jsonl file.")
    if is_codebook(path):
        raise ConflictError(
            f"{path} is a codebook, and would be overwritten. Write the documents somewhere else."
        )
    format = format or SUFFIXES.get(suffix_of(path), "jsonl")
    if format not in FORMATS:
        raise InputError(f"{format!r} is no format for documents. Choose one of {', '.join(FORMATS)}.")
    return FORMATS[format](labels, language)


def write_documents(
    documents: Iterable[AnnotatedDocument],
    path: StrPath,
    format: str | None = None,
    labels: Sequence[str] | None = None,
    language: str = "de",
) -> None:
    """Write documents to a path, or "-" for standard output. They stream only if their labels are given."""
    if labels is None:
        documents = list(documents)
        labels = _labels(documents)
    writer = writer_for(format, path, labels, language)
    if writer.tokenises:
        tokenise("", [], language)  # loads spaCy once, and not in each worker
    parts = map_batches(writer.encode, in_batches(documents), processes=None if writer.tokenises else 1)
    with closing(parts), closing(_counted(parts)) as counted:
        writer.write(counted, path)


def _counted(parts: Iterator[Any]) -> Generator[Any]:
    parts = started(parts)
    with progress("Writing batches of documents") as advance:
        for part in parts:
            advance(1)
            yield part


def export_documents(
    annotated: StrPath, path: StrPath, format: str | None = None, language: str = "de"
) -> None:
    """Write a file of annotated JSON Lines in another format."""
    labels = _labels(read_annotated(annotated)) if Path(annotated).is_file() else None
    write_documents(without_overlaps(read_annotated(annotated)), path, format, labels, language)


def _labels(documents: Iterable[AnnotatedDocument]) -> list[str]:
    return sorted({entity.label for document in documents for entity in document.entities})


def without_overlaps(documents: Iterable[AnnotatedDocument]) -> Iterator[AnnotatedDocument]:
    dropped = 0
    for document in documents:
        kept: list[Entity] = []
        for entity in document.entities:
            if not kept or kept[-1].end <= entity.start:
                kept.append(entity)
        dropped += len(document.entities) - len(kept)
        yield AnnotatedDocument(document.id, document.text, kept)
    if dropped:
        log.warning("Entities left out because they overlap an earlier or longer one: %d", dropped)
