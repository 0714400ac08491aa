"""BibTeX entries as records of plain text."""

import logging
import re
from collections.abc import Iterator
from functools import cache

lazy import bibtexparser
lazy from bibtexparser.model import Entry, ParsingFailedBlock, String
lazy from pylatexenc.latex2text import LatexNodes2Text

from ..errors import InputError
from ..reading import check_expansion
from .paper import FIELDS, field_name

_WANTED = {key for keys in FIELDS.values() for key in keys} | {"source"}
_MARKS = re.compile(r'(?<!\\)[{}"#]')
_LETTER = r"\\(?:ss|aa|AA|ae|AE|oe|OE|[ijlLoO])(?![a-zA-Z]) ?"  # the space only ends its name
_LATEX = re.compile(
    rf"""\\[`'^"~=.](?:\{{\\?\w?\}}|{_LETTER}|\\?\w)|\\[cdHkruv](?:\{{\w\}}| \w)|{_LETTER}"""
    r"|\\(?:cite[pt]?|footnote|frac|sqrt|url)(?:\{[^{}]*\}){1,2}"
    r"|\$\\[a-zA-Z]+\$|\\[a-zA-Z]+|\\.|[{}]|``|''|(?<=\w)---?(?=\w)"
)
_OWN_READINGS = {  # pylatexenc drops the macros, which reference managers write for these characters
    **{r"\textless": "<", r"\textgreater": ">", r"\textbar": "|", r"\textunderscore": "_"},
    **{r"\textbraceleft": "{", r"\textbraceright": "}", r"\~{}": "~"},
    **{"{": "", "}": "", "``": '"', "''": '"'},
}


def bibtex_records(text: str, name: str) -> Iterator[dict[str, str]]:
    strings: dict[str, str] = {}
    size = 0

    def resolved(value: str) -> str:
        """bibtexparser's own step skips entries with a repeated key, and joins nothing at #."""
        nonlocal size
        parts = [
            part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part)
            for part in _operands(value)
        ]
        check_expansion(name, len(text), size := size + sum(map(len, parts)))
        return "".join(parts)

    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    for block in bibtexparser.parse_string(text, parse_stack=[]).blocks:
        # A repeated key is no fault here: Scopus makes it from the first author and the year.
        entry = block
        while isinstance(entry, ParsingFailedBlock):
            if entry.ignore_error_block is None:
                raise InputError(
                    f"{name}, line {(block.start_line or 0) + 1}: this BibTeX entry cannot be read. "
                    "Look for a missing brace or comma, or export the records as RIS or CSV."
                )
            entry = entry.ignore_error_block
        if isinstance(entry, String):
            strings[entry.key.lower()] = resolved(entry.value)
        elif isinstance(entry, Entry):
            fields = {field_name(field.key): field.value for field in entry.fields}
            record = {key: _plain(resolved(value)) for key, value in fields.items() if key in _WANTED}
            if record.get("source") == "Scopus":
                record.pop("keywords", None)  # its index keywords
            yield record if "doi" in record else {"key": entry.key, **record}


def _operands(value: str) -> Iterator[str]:
    """Split at each # outside braces and quotation marks."""
    start, depth, quoted = 0, 0, False
    for mark in _MARKS.finditer(value) if "#" in value else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not (depth or quoted):
            yield value[start : mark.start()].strip()
            start = mark.end()
    yield value[start:].strip()


def _plain(latex: str) -> str:
    """Decode macro by macro: databases leave %, $ and ~ unescaped, so the whole is rarely valid LaTeX."""
    return " ".join(_LATEX.sub(lambda macro: _decoded(macro[0]), " ".join(latex.split())).split())


@cache
def _decoded(macro: str) -> str:
    if macro in _OWN_READINGS:
        return _OWN_READINGS[macro]
    try:
        return str(LatexNodes2Text().latex_to_text(macro + "{}{}"))
    except IndexError, AttributeError, KeyError:  # a macro such as \href, cut off from its arguments
        return ""
