"""The rows of a MySQL dump, read as data: no statement is run."""

import re
from collections.abc import Collection, Iterable

from ..errors import InputError

type Row = dict[str, str | None]

_STATEMENT = re.compile(r"(CREATE TABLE|INSERT INTO) `(\w+)`(?: \(`[^)]*\))?(?: VALUES)?")
_COLUMN = re.compile(r"\s+`(\w+)`")
_STRING = r"'(?:[^'\\]|\\.|'')*+'"
_ROW = re.compile(rf"\s*\(((?:[^'()]|{_STRING})*+)\)\s*([,;])")
_VALUE = re.compile(rf"(?:_binary )?({_STRING}|[^,']+)")
_ESCAPE = re.compile(r"\\(.)|''")
_ESCAPED = {"0": "\0", "n": "\n", "r": "\r", "t": "\t", "Z": "\x1a"}


def read_rows(lines: Iterable[str], tables: Collection[str], name: str) -> dict[str, list[Row]]:
    """Return the rows of those of the tables that have any. Values are strings, or None for NULL."""
    columns: dict[str, list[str]] = {}
    rows: dict[str, list[Row]] = {}
    creating = inserting = None
    number = 0
    for number, line in enumerate(lines, 1):  # noqa: B007
        position = 0
        if not inserting and (statement := _STATEMENT.match(line)) and statement[2] in tables:
            if statement[1] == "CREATE TABLE":
                creating = statement[2]
                columns[creating] = []
                continue
            inserting, position = statement[2], statement.end()
        if creating and (column := _COLUMN.match(line)):
            columns[creating].append(column[1])
        else:
            creating = None
        # MySQL writes all rows of a statement on one line, MariaDB one row a line.
        while inserting and (row := _ROW.match(line, position)):
            values = [_value(text) for text in _VALUE.findall(row[1])]
            if len(values) != len(columns.get(inserting, ())) or not values:
                break
            rows.setdefault(inserting, []).append(dict(zip(columns[inserting], values, strict=True)))
            inserting, position = inserting if row[2] == "," else None, row.end()
        if inserting and line[position:].strip():
            break
    if inserting:
        raise InputError(
            f"{name}, line {number:,}: the table {inserting!r} is broken or cut short. Fetch the dump again."
        )
    return rows


def _value(text: str) -> str | None:
    if not text.startswith("'"):
        return None if text == "NULL" else text
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1] or "'"), text[1:-1])
