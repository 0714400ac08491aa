"""One way in for every kind of corpus: files, folders, standard input, or documents at hand."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, Literal, cast

from ..atomic import StrPath
from ..errors import InputError
from ..parallel import batched_by_size
from ..progress import log
from ..reading import BLOCK, files_in, joined_text, name_of, read_text, suffix_of, utf8_blocks
from ..tables import WORKBOOKS, column_of
from .columns import TEXT_NAMES, table_documents, text_sheets
from .document import Document
from .exports import is_export, read_export
from .ids import DistinctIds
from .markup import html_text, markdown_text
from .office import docx_text, pdf_text
from .paper import FIELDS, documents_of
from .records import Lines, Source, json_documents, line_batches
from .results import CodebookAsText, is_codebook_sheet, is_result, marks_model, starts_codebook
from .skipped import summary
from .tagged_records import is_tagged, parse_tagged

type Inputs = StrPath | Iterable[StrPath | Document]
type Batch = Iterable[Document]

_MARKED_UP: dict[str, Callable[[Path], str]] = {
    **dict.fromkeys((".md", ".markdown"), lambda path: markdown_text(read_text(path))),
    **dict.fromkeys((".html", ".htm", ".xhtml"), lambda path: html_text(read_text(path))),
    ".pdf": pdf_text,
    ".docx": docx_text,
}
_PLAIN = {".txt", ".text", ".log"}
_TABLES = {".csv", ".tsv", ".tab", *WORKBOOKS}
_JSON_LINES = {".jsonl", ".ndjson"}
_EXPORTS = {".ris", ".bib", ".nbib", ".ciw"}
_KNOWN = {*_MARKED_UP, *_PLAIN, *_TABLES, *_JSON_LINES, *_EXPORTS, ".json", ""}
_RESULTS = {*_JSON_LINES, ".json", ".html", ""}
_HEAD = 20_000
_KINDS = "TXT, Markdown, HTML, PDF, DOCX, CSV, TSV, XLSX, JSON or JSON Lines"


def read_documents(
    inputs: Inputs, text_column: str | None = None, *, output: StrPath | None = None
) -> Iterator[Document]:
    """Yield the documents in files, folders and "-" (standard input), in order.

    `output` is the file that the caller will write, which is passed over in a folder.
    """
    return chain.from_iterable(read_batches(inputs, text_column, output))


def read_batches(
    inputs: Inputs, text_column: str | None = None, output: StrPath | None = None
) -> Iterator[Batch]:
    """Yield the documents in picklable batches of some 250,000 characters, or of one longer document."""
    for loose, items in groupby(_items(inputs, text_column, output), lambda item: isinstance(item, Document)):
        yield from (in_batches if loose else iter)(cast(Iterator[Any], items))


def in_batches[AnyDocument: Document](documents: Iterable[AnyDocument]) -> Iterator[list[AnyDocument]]:
    return batched_by_size(documents, lambda document: len(document.text) + 50, BLOCK)


def _items(inputs: Inputs, text_column: str | None, output: StrPath | None) -> Iterator[Document | Lines]:
    items = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    paths = (
        [_path(item) for item in items if not isinstance(item, Document)]
        if isinstance(items, Sequence)
        else []
    )
    for path in paths:  # before any work is spent on the others
        if str(path) != "-" and not path.exists():
            raise InputError(f"{path} does not exist. Check the path.")
    common, distinct = _common_folder(paths), DistinctIds()
    for item in items:
        if isinstance(item, Document):
            if not isinstance(item.text, str):
                raise InputError(f"Document {item.id!r} holds {item.text!r:.60}, not text. Make it a string.")
            yield item
        elif (path := _path(item)).is_dir():
            yield from distinct(_folder(path, common or path, text_column, output))
        elif suffix_of(path) in _KNOWN:
            steps = Path(os.path.relpath(path, common or path.parent)).parts
            yield from distinct(_file(path, "stdin" if str(path) == "-" else _name(steps), text_column))
        else:
            raise InputError(f"{path} is of a kind that cannot be read. Save it as {_KINDS}.")


def _path(item: StrPath) -> Path:
    """An empty one, as from an unset variable, would stand for the current folder."""
    if item == "" or not isinstance(item, str | os.PathLike):
        raise InputError(f"An input is {item!r:.60}. Name a file or folder, or give a Document in Python.")
    return Path(item)


def _common_folder(paths: list[Path]) -> Path | None:
    """Where ids start, so that files of one name in two folders stay apart."""
    places = [*(path for path in paths if path.is_dir()), *(path.parent for path in paths if path.is_file())]
    folders = [os.path.normpath(place.absolute()) for place in places]
    return (
        Path(os.path.commonpath(folders)) if len({Path(folder).anchor for folder in folders}) == 1 else None
    )


def _name(steps: Sequence[str]) -> str:
    name = steps[-1] if steps[0] == ".." else "/".join(steps)
    return os.fsencode(name).decode(errors="backslashreplace")  # a name from an old archive may be no UTF-8


def _outside_models(files: list[Path]) -> list[Path]:
    for model in [file.parent for file in files if marks_model(file)]:
        log.warning("Skipped the model %s.", model)
        files = [file for file in files if not file.is_relative_to(model)]
    return files


def _text_files(folder: Path, output: StrPath | None) -> list[Path]:
    target = Path(output).resolve() if output and str(output) != "-" else None
    texts: list[Path] = []
    results: list[Path] = []
    others: list[Path] = []
    for file in _outside_models(files_in(folder)):
        if target and file.name == target.name and file.resolve() == target:
            continue
        if (suffix := suffix_of(file)) in _KNOWN and file.is_file():
            (results if suffix in _RESULTS and is_result(file) else texts).append(file)
        else:
            others.append(file)
    if not texts:  # then the annotated documents repeat nothing, and are the corpus
        texts = [file for file in results if suffix_of(file) != ".html"]
        results = [file for file in results if suffix_of(file) == ".html"]
    if others:
        log.warning("Skipped in %s, as their kind cannot be read: %s.", folder, summary(others, folder))
    if results:
        listed = summary(results, folder)
        log.warning("Skipped in %s, as anea-graph wrote them: %s. To read one, name it.", folder, listed)
    return texts


def _folder(
    folder: Path, common: Path, text_column: str | None, output: StrPath | None
) -> Iterator[Document | Lines]:
    read, depth = 0, len(folder.parts)
    start = Path(os.path.relpath(folder, common)).parts
    for file in _text_files(folder, output):
        try:
            yield from _file(file, _name([*start, *file.parts[depth:]]), text_column)
            read += 1
        except CodebookAsText:
            log.info("Skipped the codebook %s.", file)
        except InputError as error:
            # One scan among a thousand reports need not stop the work. A file of many records must be whole.
            if suffix_of(file) not in {*_MARKED_UP, *_PLAIN, ""}:
                raise
            log.warning("Skipped a file. %s", error)
    if not read:
        raise InputError(f"{folder} holds no file that can be read. Put in {_KINDS}.")


def _file(path: Path, name: str, text_column: str | None) -> Iterator[Document | Lines]:
    empty = True
    for item in _by_kind(path, name, text_column):
        empty = empty and isinstance(item, Document) and (not item.text or item.text.isspace())
        yield item
    if empty:
        log.warning("%s holds no text.", name_of(path))


def _by_kind(path: Path, name: str, text_column: str | None) -> Iterable[Document | Lines]:
    suffix = suffix_of(path)
    documents: Iterable[Document | Lines]
    # `is_export` reads the file again, so it is asked only where a glance leaves doubt.
    if suffix in _MARKED_UP:
        return [Document(name, _MARKED_UP[suffix](path))]
    if suffix in _PLAIN and not text_column:
        text = read_text(path)
        documents, head = [Document(name, text)], text[:_HEAD]
        doubt = "\t" in head or "abstract" in head.lower() or is_tagged(head.lstrip())
    elif suffix in _TABLES:
        sheets = text_sheets(path, text_column)
        if any(map(is_codebook_sheet, sheets)):
            raise CodebookAsText(name_of(path))
        documents = table_documents(sheets, name, text_column)
        doubt = suffix not in WORKBOOKS or any(s.header([FIELDS["abstract"]]) is not None for s in sheets)
    else:
        documents, doubt = _by_content(path, Source(name_of(path), name, text_column)), True
    if suffix in _EXPORTS or (doubt and not text_column and is_export(path)):
        return documents_of(read_export(path, name), name)
    return documents


def _by_content(path: Path, source: Source) -> Iterator[Document | Lines]:
    """Read a pipe, a file with no ending, or JSON, whose two endings people mix up."""
    rest = utf8_blocks(path)
    first = b"".join(islice(rest, 2))
    blocks, head = chain([first], rest), first.lstrip()[: BLOCK * 2].decode(errors="replace")
    kind = _kind(head, suffix_of(path), source.text_key)
    if kind == "lines":
        yield from line_batches(blocks, source)
    elif kind == "table":
        yield from table_documents(text_sheets(path, source.text_key, blocks), source.name, source.text_key)
    elif kind == "json":
        if starts_codebook(head):
            raise CodebookAsText(source.place)
        yield from json_documents(joined_text(blocks, path), source)
    elif is_tagged(head):
        yield from documents_of(
            parse_tagged(joined_text(blocks, path), source.place, source.name), source.name
        )
    else:
        text = joined_text(blocks, path)
        yield Document(source.name, html_text(text) if re.match("(?i)<!doctype html|<html", head) else text)


def _kind(head: str, suffix: str, text_column: str | None) -> Literal["lines", "json", "table", "text"]:
    line, *more = re.split(r"[\r\n]\s*", head, maxsplit=1)
    if suffix == ".json":
        return "lines" if line.startswith("{") and line.rstrip().endswith("}") and any(more) else "json"
    if re.match(r'\[\s*[{"\]]|\{\s*[\r\n]\s*"', head) and suffix not in _PLAIN:
        return "json"
    if suffix in _JSON_LINES or not head or re.match(r'\{\s*"', head):
        return "lines"
    names = re.split(r"[\t;,|]", line)
    named = column_of(names, [text_column] if text_column else TEXT_NAMES) is not None
    return "table" if named and (text_column or len(names) > 1) and ", " not in line else "text"
