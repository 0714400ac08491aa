"""The tagged formats of literature databases: RIS, Web of Science, PubMed and BibTeX."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

lazy import rispy

from ..errors import InputError
from .bibtex import bibtex_records
from .paper import FIELDS, Paper, field_name, paper_from

type Record = dict[str, Any]

HEAD = 20_000  # characters that tell the format
_PREAMBLE = 300  # a database names itself above the records; a longer text only quotes one
_TAGS = {name.upper(): name for names in FIELDS.values() for name in names if len(name) == 2}
_PUBMED_FIELD = re.compile(r"^([A-Z]{2,4}) *- (.*(?:\n {2,}.*)*)", re.M)
_COMMENT = re.compile(r"\n%.*")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def is_tagged(head: str) -> bool:
    """Whether a file that starts with `head` is in one of these formats."""
    return _parser(head) is not None


def parse_tagged(text: str, place: str, name: str) -> Iterator[Paper]:
    # Exports are often joined with `cat`, which leaves byte order marks between them.
    text = io.StringIO(text.replace("\ufeff", "").replace("\xa0", " "), newline=None).read()
    parser = _parser(text)
    if parser is None:
        raise InputError(
            f"{place} is no RIS, Web of Science, PubMed or BibTeX file. Export the records again."
        )
    for number, record in enumerate(parser(text, place), 1):
        yield paper_from(record, f"{name}:{number}")


def _parser(text: str) -> Callable[[str, str], Iterator[Record]] | None:
    head = "\n" + _COMMENT.sub("\n", "\n" + text[:HEAD].lstrip("\ufeff").replace("\r", "\n")).lstrip()
    sign = _SIGN.search(head)
    if sign and len(head[: sign.start()].strip()) <= _PREAMBLE:
        return next(parser for parser, found in zip(_SIGNS, sign.groups(), strict=True) if found)
    return None


def _ris(text: str, name: str) -> Iterator[Record]:
    for record in _with_rispy(rispy.RisParser, re.sub(r"(?m)^(?=TY)(?!TY  -)", " ", text), name):
        if record.get("an", "").startswith("WOS:"):
            # Web of Science appends its own Keywords Plus, in capitals, to the author's.
            keywords = record.get("kw", [])
            while keywords and not any(map(str.islower, keywords[-1])):
                keywords.pop()
        yield record


def _wos_plain(text: str, name: str) -> Iterator[Record]:
    yield from _with_rispy(rispy.WokParser, text, name)


def _with_rispy(parser: Any, text: str, name: str) -> list[Record]:
    start = parser.START_TAG
    reader = parser(mapping={**_TAGS, start: start.lower()}, list_tags=list(_TAGS), skip_unknown_tags=True)
    # An empty line would count as a tag, and cut an abstract short after its first paragraph.
    lines = [line for line in text.split("\n") if line.strip()]
    records: list[Record] = reader.parse_lines(iter(lines))
    begun = sum(line.startswith(start) for line in lines)
    if begun != len(records):
        raise InputError(
            f"{name} begins {begun} records and ends {len(records)} with ER. "
            "It is cut short or damaged: export it again."
        )
    return [
        {
            tag: " ".join(lines) if tag in _TAGS.values() and tag != "kw" else lines
            for tag, lines in record.items()
        }
        for record in records
    ]


def _wos_tabs(text: str, name: str) -> Iterator[Record]:
    # Web of Science quotes nothing, so a title may open with a quotation mark. A spreadsheet adds real ones.
    text = text[text.index("PT\t") :]
    rows = [list(map(_unquoted, line.split("\t"))) for line in text.split("\n") if line.strip()]
    header = rows[0]
    if any(len(cells) < len(header) or any(cells[len(header) :]) for cells in rows):
        with suppress(csv.Error):  # a quoted cell may hold a tab or a line break
            rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    keys = [field_name(cell) for cell in header]
    for cells in rows:
        if cells != header and any(map(str.strip, cells)):
            yield dict(zip(keys, cells, strict=False))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell


def _pubmed(text: str, name: str) -> Iterator[Record]:
    for block in re.split(r"(?m)^(?=PMID- )", text)[1:]:
        record: Record = {"ot": []}
        for tag, wrapped in _PUBMED_FIELD.findall(block):
            value = " ".join(wrapped.split())
            if tag == "OT":
                record["ot"].append(value)
            elif tag in ("LID", "AID") and value.endswith("[doi]"):
                record["doi"] = value
            else:
                record.setdefault(tag.lower(), value)
        # Some records have only an abstract that is not the author's. In another language, it may be a stub.
        if record.get("oabl", "eng").lower().startswith("eng"):
            record.setdefault("ab", record.get("oab"))
        yield record


_SIGNS = {  # how a line of each format begins
    _ris: r"TY  - ?[A-Z]",
    _wos_plain: r"FN .*\n+VR \d|PT [A-Z]\n+[A-Z]{2} ",
    _wos_tabs: r"PT\t[A-Z][A-Z\d]\t",
    _pubmed: r"PMID- \d",
    bibtex_records: r"[ \t]*@(?:[A-Za-z]+ ?[{(][^,{}\n]*,\s*[\w-]+\s*=|(?i:string|comment|preamble) ?[{(])",
}
_SIGN = re.compile("\n(?:" + "|".join(f"({sign})" for sign in _SIGNS.values()) + ")")
