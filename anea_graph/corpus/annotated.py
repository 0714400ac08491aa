"""Reading annotated documents back from JSON Lines."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ..atomic import StrPath
from ..errors import InputError
from ..reading import name_of, suffix_of, utf8_blocks
from .document import AnnotatedDocument
from .records import json_records

_decode = msgspec.json.Decoder(AnnotatedDocument).decode
_OTHER_FORMATS = {".spacy", ".conll", ".iob", ".xmi", ".zip", ".html"}  # that annotate writes
_SHAPE = '{"id": "7", "text": "Der Motor läuft.", "entities": [{"start": 4, "end": 9, "label": "Maschine"}]}'


def read_annotated(path: StrPath) -> Iterator[AnnotatedDocument]:
    """Yield the documents with their entities in order. Gold data may hold entities that overlap."""
    if suffix_of(path) in _OTHER_FORMATS:
        raise InputError(
            f"{path} is not JSON Lines, the only format that is read back. Annotate into a .jsonl file."
        )
    records = json_records(utf8_blocks(path), name_of(path), _decode)
    for number, (place, record) in enumerate(records, 1):
        document = record if isinstance(record, AnnotatedDocument) else _converted(record, number, place)
        for entity in document.entities:
            if not 0 <= entity.start < entity.end <= len(document.text) or not entity.label.strip():
                raise InputError(
                    f"{place}: the entity {entity.label!r} from {entity.start} to {entity.end} is empty or "
                    f"outside the text's {len(document.text)} characters. Count offsets in code points."
                )
        document.entities.sort(key=lambda entity: (entity.start, -entity.end))
        yield document


def as_annotated(documents: Iterable[AnnotatedDocument] | StrPath) -> Iterable[AnnotatedDocument]:
    return read_annotated(documents) if isinstance(documents, str | os.PathLike) else documents


def _converted(record: object, number: int, place: str) -> AnnotatedDocument:
    if isinstance(record, dict) and "entities" not in record and isinstance(record.get("label"), list):
        record = _from_doccano(record)
    if isinstance(record, dict) and record.get("id") is None:
        record["id"] = str(number)
    try:
        return msgspec.convert(record, AnnotatedDocument, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{place} is no annotated document: {error}. One looks like {_SHAPE}.") from error


def _from_doccano(task: dict[str, Any]) -> dict[str, Any]:
    """doccano numbers the tasks anew, and hands back the keys that they were imported with."""
    return {
        "id": task.get("document_id", task.get("id")),
        "text": task.get("original_text") or task.get("text"),
        "entities": [
            dict(zip(("start", "end", "label"), span, strict=False)) if isinstance(span, list) else span
            for span in task["label"]
        ],
    }
