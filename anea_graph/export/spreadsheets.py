"""Rows as CSV and XLSX, in which no text becomes a formula."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Sequence

lazy from openpyxl import Workbook
lazy from openpyxl.styles import Font, PatternFill
lazy from openpyxl.utils import get_column_letter
lazy from openpyxl.writer.excel import ExcelWriter

from ..errors import InputError
from ..tables import guarded
from .palette import colours
from .writer import write_zip

type Cell = str | int | float | None

_LONGEST_CELL = 32_767
_UNSAFE = re.compile("[\0-\b\v-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def csv_bytes(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    text = io.StringIO()
    safe = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(safe)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles umlauts


def xlsx_bytes(rows: Sequence[Sequence[Cell]]) -> bytes:
    """One sheet with a fixed header and filters, its first column coloured by value."""
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Codebook"
    groups = colours(dict.fromkeys(str(row[0]) for row in rows[1:] if row[0]))
    fills = {value: PatternFill("solid", fgColor=colour[1:]) for value, colour in groups.items()}
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str) and value:
                cell = sheet.cell(line, column, _xlsx_text(value))
                cell.data_type, cell.number_format = "s", "@"
            elif value not in ("", None):
                sheet.cell(line, column, value)
        if line > 1 and row[0]:
            sheet.cell(line, 1).fill = fills[str(row[0])]
    for column, values in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, column).font = Font(bold=True)
        width = max(len(str(value or "")) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(45, max(12, width + 3))
    sheet.freeze_panes, sheet.auto_filter.ref = "C2", sheet.dimensions

    workbook.properties.creator = "anea-graph"
    workbook.properties.created = workbook.properties.modified = datetime.datetime(1980, 1, 1)
    dated, timeless = io.BytesIO(), io.BytesIO()
    ExcelWriter(workbook, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as archive:
        write_zip(((name, archive.read(name)) for name in archive.namelist()), timeless)
    return timeless.getvalue()


def _xlsx_text(text: str) -> str:
    text = _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", guarded(text) if text[0] == "'" else text)
    if len(text) > _LONGEST_CELL:
        raise InputError(
            f"{text[:40]!r}… is longer than Excel's {_LONGEST_CELL:,} characters. Export as CSV."
        )
    return text
