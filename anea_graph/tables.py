"""CSV, TSV and XLSX as people save them: any separator, a title above the header, several sheets."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from .atomic import StrPath
from .errors import InputError
from .reading import MAX_TEXT, name_of, open_text, suffix_of
from .workbooks import read_workbook

WORKBOOKS = {".xlsx", ".xlsm"}
HEAD_ROWS = 100  # the header is looked for, and the columns are judged, in this many rows
MAX_ROW_LINES = 2_000_000
_SAMPLE = 2**18  # characters from which the separator is told
_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x1f"
_NAME = re.compile(r"\w+")
_FORMULA = re.compile(r"['\s]*[=+@-]")

type Names = Mapping[str, Sequence[str]]  # a column's key -> the other names it goes by
type Cells = tuple[int, list[str]]  # a line number, and the cells as written


class Row(NamedTuple):
    place: str  # "file, line 7", for messages
    cells: dict[str, str]


@dataclass
class Sheet:
    """The rows that are not empty."""

    place: str
    title: str  # empty outside a workbook
    head: list[Cells]
    rest: Iterator[Cells]

    def header(self, wanted: Iterable[Collection[str]]) -> int | None:
        """The position in `head` of the row that names every wanted column."""
        return _header([cells for _, cells in self.head], list(wanted))

    def is_top(self, position: int) -> bool:
        """Whether only titles and comments stand above a position in `head`."""
        if position <= (first_full_row(self) or 0):
            return True
        # In a table of a few rows with gaps, the lines above it can be the commonest kind of row.
        widths = [sum(bool(cell.strip()) for cell in cells) for _, cells in self.head]
        return position + 1 < len(widths) and max(widths[:position]) < min(widths[position:])

    def rows(self, start: int, width: int) -> Iterator[Cells]:
        """The rows from a position in `head` on, padded to a width."""
        for line, cells in chain(self.head[start:], self.rest):
            yield line, cells + [""] * (width - len(cells))

    def at(self, line: int) -> str:
        return f"{self.place}, {'row' if self.title else 'line'} {line}"


def read_table(
    path: StrPath, wanted: Names, optional: Names | None = None, headless: bool = False
) -> Iterator[Row]:
    """Yield the stripped cells of the named columns, from every sheet that has the wanted ones.

    With `headless`, where no sheet has them, the first table without a header holds them in their order.
    """
    names = {key: (key, *others) for key, others in {**wanted, **(optional or {})}.items()}
    needed = [names[key] for key in wanted]
    found, seen = False, ""
    unnamed: list[Row] = []
    for sheet in read_sheets(path, needed):
        seen = seen or " | ".join(sheet.head[0][1])[:200]
        if (start := sheet.header(needed)) is not None:
            found, header = True, sheet.head[start][1]
            columns = {key: column_of(header, others) for key, others in names.items()}
            yield from _named_cells(sheet, start + 1, columns, header)
        elif headless and not unnamed and (start := first_full_row(sheet, len(wanted))) is not None:
            first = sheet.head[start][1]
            # A row that names one of the columns is a header, and leaves open what the others hold.
            if column_of(first, chain.from_iterable(needed)) is None:
                filled = [i for i, cell in enumerate(first) if cell.strip()]
                columns = {**dict.fromkeys(names), **dict(zip(wanted, filled, strict=False))}
                unnamed = list(_named_cells(sheet, start, columns, []))
    if found:
        return
    if not unnamed:
        raise InputError(
            f"{name_of(path)} needs a header row with the columns {' and '.join(map(repr, wanted))}, "
            f"but {f'starts with {seen!r}' if seen else 'is empty'}. Name the columns so."
        )
    yield from unnamed


def _named_cells(
    sheet: Sheet, start: int, columns: Mapping[str, int | None], header: list[str]
) -> Iterator[Row]:
    for line, cells in sheet.rows(start, 1 + max(column or 0 for column in columns.values())):
        row = {key: "" if column is None else cells[column].strip() for key, column in columns.items()}
        # Joined exports repeat their header, and a table copied from a chat ends in a code fence.
        if cells != header and cells[0] != "```" and any(row.values()):
            yield Row(sheet.at(line), row)


def read_sheets(
    path: StrPath, wanted: Sequence[Collection[str]] = (), blocks: Iterator[bytes] | None = None
) -> Iterator[Sheet]:
    """Yield a file's visible sheets that are not empty. The wanted columns help to tell the separator."""
    sheets = read_workbook(path) if suffix_of(path) in WORKBOOKS else [("", _csv_rows(path, wanted, blocks))]
    for title, rows in sheets:
        filled = (row for row in rows if any(map(str.strip, row[1])))
        if head := list(islice(filled, HEAD_ROWS)):
            yield Sheet(name_of(path) + (f", sheet {title!r}" if title else ""), title, head, filled)


def column_of(header: Sequence[str], names: Iterable[str]) -> int | None:
    """The column with the first of these names that occurs, whatever its case, spaces and punctuation."""
    keys = [_key(cell) for cell in header]
    return next((keys.index(key) for name in names if (key := _key(name)) in keys), None)


def first_full_row(sheet: Sheet, least: int = 1) -> int | None:
    """The position in `head` where the table proper begins, below any title."""
    filled = [[i for i, cell in enumerate(cells) if cell.strip()] for _, cells in sheet.head]
    usual = max(Counter(map(len, filled)).most_common(), key=lambda pair: pair[::-1])[0]
    if usual == least == 1:
        # Above a lone column, only a comment sign or an empty line tells a title from the first texts.
        for position, ((above, title), (line, cells)) in enumerate(pairwise(sheet.head[:8]), 1):
            if (
                line > above + 1 + "".join(title).count("\n") or title[0].startswith("#")
            ) and _NAME.fullmatch("".join(cells).strip()):
                return position
    for position, columns in enumerate(filled):
        # A table that was saved with its index has no name above the first column.
        if len(columns) + (columns[0] == 1 and usual > 2) >= max(usual, least):
            return position
    return None


def guarded(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name[:200].casefold()) or name


def _header(rows: Sequence[list[str]], wanted: Sequence[Collection[str]]) -> int | None:
    named = (i for i, row in enumerate(rows) if all(column_of(row, names) is not None for names in wanted))
    return next(named, None) if wanted else None


def _csv_rows(
    path: StrPath, wanted: Sequence[Collection[str]], blocks: Iterator[bytes] | None
) -> Iterator[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT))
    with open_text(path, blocks) as file:
        head = file.readlines(_SAMPLE)
        sample = [line[:_SAMPLE] for line in head]
        if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):  # Excel's own hint
            separator, head[0] = declared[1], "\n"
        else:
            separator = _separator(sample, wanted)
        # Many programs write tabs with no quoting, so that a quotation mark is just text.
        quoted = separator in ",;" or _is_well_quoted(sample, separator)
        taken: list[str] = []

        def lines() -> Iterator[str]:
            for text in chain(head, file, ["\n"]):  # a row that takes in the last of these was left open
                taken.append(text)
                if len(taken) > MAX_ROW_LINES:
                    raise csv.Error(f"a quotation mark is not closed within {MAX_ROW_LINES:,} lines")
                yield text

        line = 1
        try:
            for cells in _reader(lines(), separator, quoted):
                # A stray quotation mark would swallow the rows below it.
                if len(taken) > 1 and not _is_well_quoted(taken, separator, whole=True):
                    raise csv.Error("a quotation mark is not closed")
                yield line, cells
                line += len(taken)
                taken.clear()
        except csv.Error as error:
            raise InputError(
                f"{name_of(path)}, line {line}: {error}. Mend the line, or save the table again."
            ) from error


def _reader(lines: Iterable[str], separator: str, quoted: bool = True, strict: bool = False) -> Any:
    quote = '"' if quoted else None
    return csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict)


def _is_well_quoted(lines: list[str], separator: str, whole: bool = False) -> bool:
    try:
        list(_reader(lines, separator, strict=True))
    except csv.Error as error:
        return not whole and "end of data" in str(error) and sum(map(len, lines)) >= _SAMPLE
    return True


def _separator(head: list[str], wanted: Sequence[Collection[str]]) -> str:
    def merit(separator: str) -> tuple[bool, float, int, int]:
        rows = list(islice((row for row in _reader(head, separator) if any(map(str.strip, row))), HEAD_ROWS))
        if (header := _header(rows, wanted)) is not None:
            return True, len(rows[header]) > 1 or separator == _NO_SEPARATOR, -header, len(rows[header])
        if separator == _NO_SEPARATOR or not rows:
            return False, 0.5, 0, 0
        width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1])
        # In prose a space follows each comma; between cells it seldom does.
        text = "".join(head[:HEAD_ROWS])
        prose = separator in ",;" and text.count(f"{separator} ") == text.count(separator)
        return False, count / len(rows) * (width > 1) * (0.6 if prose else 1), 0, 0

    return max(_SEPARATORS + _NO_SEPARATOR, key=merit)
