"""Telling what kind of lexicon a file holds, and which reader takes it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from ..progress import progress
from ..reading import open_bytes, suffix_of
from .entry import Entry, Source
from .wiktextract import read_wiktextract
lazy from .dump import read_dump
lazy from .own_table import read_own_table
lazy from .saved_html import read_saved_html
lazy from .thesaurus import read_thesaurus
lazy from .wikitext import read_page_file

type Kind = Literal["wiktextract", "dump", "wikitext", "saved page", "thesaurus", "table"]

_PROLOGUE = rb"(?:\s|<\?xml[^>]*>|<!--[^>]*>)*+"
_BY_CONTENT: dict[Kind, re.Pattern[bytes]] = {
    "wiktextract": re.compile(rb'\A\s*\{\s*"'),
    "dump": re.compile(rb"\A" + _PROLOGUE + rb"<(?:mediawiki|page)\b"),
    "saved page": re.compile(rb"\A" + _PROLOGUE + rb"<(?:!doctype html|html)\b", re.IGNORECASE),
    "thesaurus": re.compile(rb"\A-- (?:MySQL|MariaDB) dump|^(?:CREATE TABLE|INSERT INTO) ", re.MULTILINE),
    "wikitext": re.compile(rb"\{\{(?:Sprache|Wortart)\||\A\s*#(?:REDIRECT|WEITERLEITUNG)"),
}
_BY_SUFFIX: dict[Kind, set[str]] = {
    "wiktextract": {".jsonl", ".ndjson"},
    "dump": {".xml"},
    "saved page": {".html", ".htm"},
    "thesaurus": {".tar", ".tgz", ".tbz2", ".sql"},
    "wikitext": {".wiki"},
    "table": {".csv", ".tsv", ".tab", ".xlsx"},
}
_NO_TEXT = b"\0\xef\xbb\xbf\xfe\xff"  # without these, UTF-16 and byte order marks look like ASCII


def kind_of(path: Path) -> Kind | None:
    """By its first bytes, since downloads and dump parts come under any name, and else by its ending."""
    with open_bytes(path) as file:
        head = file.read(1 << 14)
    if head[257:262] == b"ustar":
        return "thesaurus"
    text = head.translate(None, _NO_TEXT)
    by_content = (kind for kind, pattern in _BY_CONTENT.items() if pattern.search(text))
    by_suffix = (kind for kind, suffixes in _BY_SUFFIX.items() if suffix_of(path) in suffixes)
    return next(by_content, None) or next(by_suffix, None)


def source_of(kind: Kind) -> Source:
    return kind if kind in ("thesaurus", "table") else "wiktionary"


def read_entries(path: Path, kind: Kind) -> Iterator[Entry]:
    """The readers are imported late: each brings its own parser library."""
    if kind == "wikitext":
        yield from read_page_file(path)
    elif kind == "saved page":
        yield from read_saved_html(path)
    elif kind == "table":
        yield from read_own_table(path)
    else:
        with progress(f"Reading {path.name}", path.stat().st_size, "bytes") as advance:
            if kind == "wiktextract":
                yield from read_wiktextract(path, advance)
                return
            with open_bytes(path, advance) as stream:
                yield from (read_dump if kind == "dump" else read_thesaurus)(stream, str(path))
