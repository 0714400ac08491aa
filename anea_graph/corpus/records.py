"""Documents from JSON and JSON Lines."""

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

import msgspec

from ..errors import InputError
from ..reading import joined_text
from ..tables import column_of
from .columns import ID_NAMES, TEXT_NAMES
from .document import Document


class _Plain(msgspec.Struct, gc=False):
    id: str | int
    text: str


_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN = msgspec.json.Decoder(_Plain)


@dataclass(frozen=True)
class Source:
    """A file of records."""

    place: str  # for messages
    name: str  # for the ids of records that have none
    text_key: str | None = None

    def document(self, record: Any, number: int, place: str) -> Document:
        if isinstance(record, str):
            return Document(f"{self.name}:{number}", record)
        if not isinstance(record, dict):
            raise InputError(f'{place} holds {record!r:.60}. Write each text as {{"text": "…"}}.')
        keys, values = tuple(record), list(record.values())
        column, id_column = _columns(keys, self.text_key)
        if column is None:
            raise InputError(
                f"{place} has no key {self.text_key or 'text'!r}, only {', '.join(keys) or 'none':.200}. "
                "Name the one that holds the text with --text-column."
            )
        text = values[column] if values[column] == values[column] else None  # NaN is an empty cell
        if not isinstance(text, str | None):
            raise InputError(f"{place}: {keys[column]!r} holds {text!r:.60}, not text. Make it a string.")
        own = None if id_column is None else values[id_column]
        if isinstance(own, float) and own.is_integer():  # as pandas writes a column with gaps
            own = int(own)
        elif own is None or own == "" or own != own:
            own = f"{self.name}:{number}"
        return Document(own if type(own) is int else str(own), text or "")


@lru_cache
def _columns(keys: tuple[str, ...], text_key: str | None) -> tuple[int | None, int | None]:
    """Where the text and the id are. Matching the names takes ten times as long as decoding a line."""
    return column_of(keys, [text_key] if text_key else TEXT_NAMES), column_of(keys, ID_NAMES)


@dataclass(frozen=True)
class Lines:
    """A batch of JSON Lines that is decoded only when iterated, so that a worker can do that."""

    source: Source
    data: bytes
    first_line: int
    first_number: int

    def __iter__(self) -> Iterator[Document]:
        number = self.first_number
        for line, data in enumerate(self.data.splitlines(), self.first_line):
            if data.strip():
                yield self._document(data, line, number)
                number += 1

    def plain_ids(self) -> list[str] | None:
        """The ids at a glance, if each line has its own under `id`, and its text under `text`."""
        try:
            ids = [str(plain.id) for plain in _PLAIN.decode_lines(self.data)]
        except ValueError, RecursionError, msgspec.DecodeError:
            return None
        return ids if all(ids) and self.source.text_key is None else None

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
