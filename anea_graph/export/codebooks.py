"""A codebook in the formats of other tools."""

import json
from collections.abc import Callable, Iterator
from urllib.parse import quote

import msgspec

from ..atomic import StrPath
from ..codebook.file import TABLE_SUFFIXES, encode, protect_edits, with_own_keys
from ..codebook.model import Codebook
from ..codebook.own_keys import OwnKeys
from ..codebook.table import table_rows
from ..corpus.results import is_codebook
from ..errors import InputError
from ..reading import suffix_of
from .spreadsheets import csv_bytes, xlsx_bytes
from .writer import output

SUFFIXES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".ttl": "skos",
    ".jsonl": "patterns",
    ".json": "json",
}


def export_codebook(
    codebook: Codebook | StrPath, path: StrPath, format: str | None = None, overwrite: bool = False
) -> None:
    """Write a codebook to a path, or "-" for standard output. By default its ending tells the format.

    Only `overwrite` replaces a codebook or table whose edits would be lost.
    """
    suffix = suffix_of(path)
    format = format or SUFFIXES.get(suffix, "")
    if format not in FORMATS:
        raise InputError(
            f"Name a format for the codebook with --format ({', '.join(FORMATS)}), "
            f"or end the output's name in one of {', '.join(SUFFIXES)}."
        )
    content = with_own_keys(codebook)
    if not overwrite and (
        suffix in TABLE_SUFFIXES or (suffix, format) == (".json", "json") or is_codebook(path)
    ):
        protect_edits(path, content, codebook)
    data = encoded(*content, format)
    with output(path) as file:
        file.write(data)


def encoded(codebook: Codebook, own_keys: OwnKeys, format: str) -> bytes:
    return encode(codebook, own_keys) if format == "json" else FORMATS[format](codebook)


def patterns(codebook: Codebook) -> bytes:
    """Phrase patterns for spaCy's EntityRuler, one for each spelling."""
    taken = {spelling for term in codebook.rejected for spelling in term.spellings}
    placed = list(codebook.placed())
    # A term's own spelling outranks the same spelling as another term's form.
    spellings = [(term.term, category, term) for category, term in placed]
    spellings += [(form, category, term) for category, term in placed for form in term.forms]
    lines = []
    for spelling, category, term in spellings:
        if spelling not in taken:
            taken.add(spelling)
            lines.append({"label": category.label, "pattern": spelling, "id": term.term})
    return msgspec.json.Encoder().encode_lines(lines)


def skos(codebook: Codebook) -> bytes:
    """Turtle, with a top concept for each category and a narrower concept for each term."""
    return "\n".join(_statements(codebook)).encode()


def _statements(codebook: Codebook) -> Iterator[str]:
    domain = codebook.domain or "codebook"

    def iri(*parts: str) -> str:
        return f"<urn:anea-graph:{':'.join(quote(part, safe='') for part in (domain, *parts))}>"

    def literals(*texts: str | None) -> list[str]:
        # Every escape in a JSON string means the same in Turtle.
        return [f"{json.dumps(text, ensure_ascii=False)}@de" for text in dict.fromkeys(texts) if text]

    def statement(subject: str, kind: str, **properties: list[str]) -> str:
        lines = (f"skos:{name} {', '.join(values)}" for name, values in properties.items() if values)
        return " ;\n    ".join([f"{subject} a skos:{kind}", *lines]) + " .\n"

    yield "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
    tops = [iri("category", category.label) for category in codebook.categories]
    yield statement(iri(), "ConceptScheme", prefLabel=literals(domain), hasTopConcept=tops)
    for top, category in zip(tops, codebook.categories, strict=True):
        yield statement(
            top,
            "Concept",
            prefLabel=literals(category.label),
            scopeNote=literals(category.note),
            topConceptOf=[iri()],
            inScheme=[iri()],
            narrower=[iri("term", term.term) for term in category.terms],
        )
        for term in category.terms:
            yield statement(
                iri("term", term.term),
                "Concept",
                prefLabel=literals(term.term),
                altLabel=literals(*(form for form in term.forms if form != term.term)),
                # The sense is the head's, which defines "Pumpe" but not "Kreiselpumpe".
                definition=literals(term.sense if term.head == term.term else None),
                example=literals(*term.examples),
                scopeNote=literals(term.note),
                broader=[top],
                inScheme=[iri()],
            )


FORMATS: dict[str, Callable[[Codebook], bytes]] = {
    "csv": lambda codebook: csv_bytes(table_rows(codebook)),
    "tsv": lambda codebook: csv_bytes(table_rows(codebook), "\t"),
    "xlsx": lambda codebook: xlsx_bytes(table_rows(codebook)),
    "skos": skos,
    "patterns": patterns,
    "json": encode,
}
