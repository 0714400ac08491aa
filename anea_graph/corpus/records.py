"""Documents from JSON and JSON Lines."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any

import msgspec

from ..errors import InputError
from ..reading import joined_text
from ..tables import column_of
from .columns import ID_NAMES, TEXT_NAMES
from .document import Document
from .results import starts_codebook


class _Plain(msgspec.Struct, gc=False):
    id: str | int
    text: str


_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN = msgspec.json.Decoder(_Plain)
_RECORDS = msgspec.json.Decoder(dict[str, Any])


@dataclass(frozen=True)
class Source:
    """A file of records."""

    place: str  # for messages
    name: str  # for the ids of records that have none
    text_key: str | None = None

    def document(self, record: Any, number: int, place: str) -> Document:
        if isinstance(record, str):
            return Document(self.id({}, number), record)
        if not isinstance(record, dict):
            raise InputError(f'{place} holds {record!r:.60}. Write each text as {{"text": "…"}}.')
        key = _key(tuple(record), (self.text_key,) if self.text_key else TEXT_NAMES)
        if key is None:
            raise InputError(
                f"{place} has no key {self.text_key or 'text'!r}, only {', '.join(record) or 'none':.200}. "
                "Name the one that holds the text with --text-column."
            )
        text = record[key] if record[key] == record[key] else None  # NaN is an empty cell
        if not isinstance(text, str | None):
            raise InputError(f"{place}: {key!r} holds {text!r:.60}, not text. Make it a string.")
        return Document(self.id(record, number), text or "")

    def id(self, record: dict[str, Any], number: int) -> str | int:
        own = None if (key := _key(tuple(record), ID_NAMES)) is None else record[key]
        if own is None or own == "" or own != own:
            return f"{self.name}:{number}"
        if type(own) is float and own.is_integer():  # as pandas writes a column with gaps
            return int(own)
        return own if type(own) is int else str(own)


@lru_cache
def _key(keys: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    """Matching the names takes ten times as long as decoding a line."""
    return None if (column := column_of(keys, names)) is None else keys[column]


@dataclass(frozen=True)
class Lines:
    """A batch of JSON Lines that is decoded only when iterated, so that a worker can do that."""

    source: Source
    data: bytes
    first_line: int
    first_number: int
    new_ids: dict[int, str] = field(default_factory=dict)  # by the record's number

    def __iter__(self) -> Iterator[Document]:
        number = self.first_number
        for line, data in enumerate(self.data.splitlines(), self.first_line):
            if data.strip():
                document = self._document(data, line, number)
                yield Document(self.new_ids[number], document.text) if number in self.new_ids else document
                number += 1

    def ids(self) -> list[str]:
        """The documents' ids, in a fraction of the time that it takes to make the documents."""
        with suppress(ValueError, RecursionError, msgspec.DecodeError):
            if all(ids := [str(plain.id) for plain in _PLAIN.decode_lines(self.data)]):
                return ids
        with suppress(ValueError, RecursionError, msgspec.DecodeError):
            records = enumerate(_RECORDS.decode_lines(self.data), self.first_number)
            return [str(self.source.id(record, number)) for number, record in records]
        return [str(document.id) for document in self]  # bare strings, NaN, or a broken line to report

    def _document(self, data: bytes, line: int, number: int) -> Document:
        if self.source.text_key is None:
            try:
                plain = _PLAIN.decode(data)
                if plain.id != "":
                    return Document(plain.id, plain.text)
            except ValueError, RecursionError, msgspec.DecodeError:
                pass
        place = f"{self.source.place}, line {line}"
        return self.source.document(parse(data, place), number, place)


def line_batches(blocks: Iterator[bytes], source: Source) -> Iterator[Lines]:
    line = number = 1
    for block in blocks:
        yield Lines(source, block, line, number)
        lines = block.splitlines() if b"\r" in block else io.BytesIO(block).readlines()
        line += len(lines)
        number += sum(1 for data in lines if data and not data.isspace())


def json_documents(text: str, source: Source) -> Iterator[Document]:
    """Read a list of texts or records, an object that wraps one, records by their ids, or one record."""
    content = parse(text, source.place)
    if isinstance(content, dict):
        lists = [value for value in content.values() if value and isinstance(value, list)]
        key = column_of(list(content), [source.text_key] if source.text_key else TEXT_NAMES)
        if key is not None and not isinstance(list(content.values())[key], list):
            content = [content]
        elif len(lists) == 1:
            content = lists[0]
        elif content and all(isinstance(value, dict) for value in content.values()):
            content = [{"id": id, **record} for id, record in content.items()]
    for number, record in enumerate(content if isinstance(content, list) else [content], 1):
        yield source.document(record, number, f"{source.place}, record {number}")


def json_records(
    blocks: Iterator[bytes], name: str, quick: Callable[[bytes], Any] = msgspec.json.decode
) -> Iterator[tuple[str, Any]]:
    """Yield each record of JSON Lines or of a JSON list, with its place. `quick` tries a line first."""
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    if first.lstrip().startswith(b"["):
        for number, record in enumerate(parse(joined_text(blocks, name), name), 1):
            yield f"{name}, record {number}", record
        return
    if re.match(rb"\s*\{[\r\n]", first) and starts_codebook(first.decode(errors="replace")):
        raise InputError(f"{name} is a codebook, where JSON Lines belong. Check the order of the arguments.")
    for line, data in enumerate((data for block in blocks for data in block.splitlines()), 1):
        if data.strip():
            place = f"{name}, line {line}"
            try:
                record = quick(data)
            except ValueError, RecursionError, msgspec.DecodeError:
                record = parse(data, place)
            yield place, record


def parse(data: bytes | str, place: str) -> Any:
    try:
        try:
            return msgspec.json.decode(data)
        except msgspec.DecodeError:
            # Python's own parser takes what Python writes (NaN, half an emoji), and gives line and column.
            content = json.loads(data if isinstance(data, str) else data.decode(), strict=False)
            # No UTF-8 file can hold half an emoji, so it is replaced.
            return json.loads(_SURROGATE.sub("\ufffd", json.dumps(content, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        if not data.strip():
            raise InputError(f"{place} is empty. Check the path, or save the file again.") from error
        where = f"line {error.lineno}, column" if isinstance(data, str) else "column"
        raise InputError(f"{place}, {where} {error.colno}: not valid JSON ({error.msg}). Mend it.") from error
    except UnicodeError as error:
        raise InputError(f"{place} is not in the encoding of the rest. Save the file as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is nested too deeply, or holds an endless number. Mend it.") from error
