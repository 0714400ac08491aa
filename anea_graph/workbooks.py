"""The cells of an XLSX file, as text."""

import datetime
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .atomic import StrPath
from .errors import InputError
from .reading import MB, office_file, too_large

MAX_CELLS = 20_000_000  # empty ones before a row's last cell count too, as they take as long
MAX_WORKBOOK_TEXT = 1000 * MB

type Rows = list[tuple[int, list[str]]]


def read_workbook(path: StrPath) -> list[tuple[str, Rows]]:
    """The title and the numbered rows of each visible sheet. A formula gives its stored result."""
    import openpyxl  # not lazily: below, a failed import would count as a damaged file

    with office_file(path, "XLSX") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which hold no text

        def sheets(results: bool) -> list[Any]:
            workbook = openpyxl.load_workbook(archive.fp, read_only=True, data_only=results, keep_links=False)
            return [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]

        tables, tally = [], _Tally(path)
        for position, sheet in enumerate(sheets(results=False)):
            rows = dict(_rows(sheet, tally))
            if any(cell.startswith("=") for cells in rows.values() for cell in cells):
                _put_results(rows, sheets(results=True)[position])
            tables.append((sheet.title, list(rows.items())))
        return tables


@dataclass
class _Tally:
    """A small file can name one sheet, or one long text, any number of times."""

    path: StrPath
    cells: int = 0
    characters: int = 0

    def add(self, cells: int, characters: int) -> None:
        self.cells += cells
        self.characters += characters
        if self.cells > MAX_CELLS:
            raise InputError(f"{self.path} has more than {MAX_CELLS:,} cells. Save each sheet as CSV.")
        if self.characters > MAX_WORKBOOK_TEXT:
            raise too_large(f"The text of {self.path}", MAX_WORKBOOK_TEXT)


def _rows(sheet: Any, tally: _Tally) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs state a wrong size
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        filled = values.count(None) < len(values)
        texts = ["" if value is None else _text(value) for value in values] if filled else []
        tally.add(len(values) + 1, sum(map(len, texts)))
        if filled:
            yield line, texts


def _put_results(rows: dict[int, list[str]], sheet: Any) -> None:
    """A text that starts with = and was taken for a formula has no result, or an error. It stays as typed."""
    sheet.reset_dimensions()
    for line, cells in enumerate(sheet.iter_rows(max_row=max(rows)), 1):
        for column, cell in enumerate(cells if line in rows else ()):
            if cell.data_type == "str" or (cell.value is not None and cell.data_type != "e"):
                rows[line][column] = "" if cell.value is None else _text(cell.value)


def _text(value: object) -> str:
    if isinstance(value, str):
        return _unescaped(value) if "_x" in value else value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value) if not hasattr(value, "ref") else "="  # an array formula


def _unescaped(text: str) -> str:
    """XLSX writes what XML cannot hold as _x000D_."""
    return re.sub("_x((?i:00[01][0-9A-F]|005F|FFF[EF]))_", lambda code: chr(int(code[1], 16)), text)
