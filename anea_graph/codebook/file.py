"""The codebook's JSON file."""

import hashlib
import re
from pathlib import Path
from typing import TypeGuard

import msgspec
from msgspec.structs import replace

from ..atomic import StrPath, replacing
from ..corpus.records import parse
from ..corpus.results import starts_codebook
from ..errors import ConflictError, InputError, refuse_newer
from ..reading import read_text, suffix_of
from .model import FORMAT_VERSION, Codebook
from .own_keys import OwnKeys
lazy from .table import exported_checksums, read_codebook_table, table_checksum

TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
_SHAPE = (
    '{"categories": [{"label": "Maschine", "terms": [{"term": "Motor"}]}], "rejected": [{"term": "Uhr"}]}'
)


class _Version(msgspec.Struct):
    format_version: int | None = None


def load_codebook(path: StrPath) -> Codebook:
    """Read a codebook from JSON, or from an exported CSV or XLSX table."""
    if suffix_of(path) in TABLE_SUFFIXES:
        return check(read_codebook_table(path), str(path))
    return decode(_json_text(path), str(path))


def as_codebook(codebook: Codebook | StrPath) -> Codebook:
    return codebook if isinstance(codebook, Codebook) else load_codebook(codebook)


def with_own_keys(source: Codebook | StrPath) -> tuple[Codebook, OwnKeys]:
    """Like `as_codebook`, for a caller that will write the codebook again."""
    if isinstance(source, Codebook) or suffix_of(source) in TABLE_SUFFIXES:
        return as_codebook(source), OwnKeys()
    content = parse(_json_text(source), str(source))
    return _converted(content, str(source)), OwnKeys.read(content)


def _json_text(path: StrPath) -> str:
    text = read_text(path)
    if re.match(r"\s*\{.*\}\s*\n\s*\{", text) and not starts_codebook(text):
        raise InputError(f"{path} holds JSON Lines, and is no codebook. Check the order of the arguments.")
    return text


def save_codebook(codebook: Codebook, path: StrPath) -> None:
    """Write a codebook as JSON, in place of any earlier one. `export_codebook` makes tables."""
    check_replaceable(path, overwrite=True)
    data = encode(check(codebook, "The codebook"))
    with replacing(path) as draft:
        draft.write_bytes(data)


def encode(codebook: Codebook, own_keys: OwnKeys | None = None) -> bytes:
    codebook = replace(codebook, format_version=FORMAT_VERSION)
    compact = msgspec.json.encode(own_keys.added_to(codebook) if own_keys else codebook)
    return msgspec.json.format(compact, indent=2) + b"\n"


def decode(data: bytes | str, name: str) -> Codebook:
    return _converted(parse(data, name), name)


def _converted(content: object, name: str) -> Codebook:
    try:
        version = msgspec.convert(content, _Version, strict=False).format_version
        if version is not None:
            refuse_newer(name, "codebook format", version, FORMAT_VERSION)
        codebook = msgspec.convert(content, Codebook, strict=False)
        # NaN as a score could be read but never saved and read again.
        msgspec.json.decode(msgspec.json.encode(content), type=Codebook, strict=False)
        return check(codebook, name)
    except (msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"{name} is not a codebook: {error}. A codebook looks like {_SHAPE}.") from error


def check(codebook: Codebook, name: str) -> Codebook:
    """Refuse what would make annotations ambiguous."""
    labels: set[str] = set()
    homes: dict[str, str] = {}
    for category in codebook.categories:
        label = category.label
        if not label.strip():
            raise InputError(f"{name} has a category with an empty label. Give it one.")
        if label in labels:
            raise InputError(f"{name} has two categories labelled {label!r}. Merge them or rename one.")
        labels.add(label)
        for term in category.terms:
            if not (term.term.strip() and all(map(str.strip, term.forms))):
                raise InputError(f"{name} has an empty term or form under {label!r}. Remove it.")
            if (home := homes.setdefault(term.term, label)) != label:
                raise InputError(f"{name} has {term.term!r} under both {home!r} and {label!r}. Remove one.")
    return codebook


def check_replaceable(
    target: StrPath, overwrite: bool = False, kept: tuple[Codebook, OwnKeys] | None = None
) -> None:
    """Refuse a target that cannot take a codebook's JSON, or that holds somebody's work."""
    path = Path(target)
    if path.is_dir() or suffix_of(path) in TABLE_SUFFIXES:
        raise InputError(
            f"{path} cannot hold a codebook. Name a .json file; `anea-graph export` makes tables."
        )
    if not overwrite:
        protect_edits(path, kept)


def protect_edits(
    target: StrPath, kept: tuple[Codebook, OwnKeys] | None, source: Codebook | StrPath | None = None
) -> None:
    """Refuse to write over somebody's work, unless it is the codebook that the new one keeps whole.

    No work is lost in a table as it was exported, or in the codebook that a `source` table came from.
    """
    path = Path(target)
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        existing, own_keys = with_own_keys(path)
    except InputError:
        problem = "exists and is not a readable codebook"
    else:
        if kept and encode(existing, own_keys) == encode(*kept):
            return
        tables = [file for file in (path, source) if _is_table_file(file)]
        known = [checksum for table in tables for checksum in exported_checksums(table)]
        known += [table_checksum(kept[0])] if tables and kept else []
        if not own_keys and (not is_edited(existing) or table_checksum(existing) in known):
            return
        problem = "has been edited"
    raise ConflictError(f"{path} {problem}. Choose another file, or pass --overwrite to replace it.")


def _is_table_file(source: Codebook | StrPath | None) -> TypeGuard[StrPath]:
    """Not a pipe, which cannot be read again."""
    return (
        not isinstance(source, Codebook | None)
        and suffix_of(source) in TABLE_SUFFIXES
        and Path(source).is_file()
    )


def sealed(codebook: Codebook) -> Codebook:
    """Mark the codebook as untouched by hand."""
    return replace(codebook, format_version=FORMAT_VERSION, checksum=_checksum(codebook))


def is_edited(codebook: Codebook) -> bool:
    return codebook.checksum != _checksum(codebook)


def _checksum(codebook: Codebook) -> str:
    content = replace(codebook, format_version=None, checksum=None, domain=None)
    return hashlib.sha256(msgspec.json.encode(content, order="deterministic")).hexdigest()[:16]
