"""Rows from the graph on standard output: a table for people, JSON or CSV for programs."""

import csv
import datetime
import io
import re
from typing import Any

import click
import msgspec
lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table
lazy from rich.text import Text

lazy from anea_graph.progress import log
lazy from anea_graph.tables import guarded

# Laying out a table costs a millisecond a row, and nobody reads more.
TABLE_ROWS = 2000


def print_rows(columns: list[str], rows: list[list[Any]], format: str) -> None:
    if format == "json":
        objects = [dict(zip(columns, row, strict=True)) for row in rows]
        click.echo(msgspec.json.format(_json(objects).encode(), indent=2))
    elif format == "csv":
        _print_csv(columns, rows)
    else:
        _print_table(columns, rows)


def _json(value: Any) -> str:
    return msgspec.json.encode(value, enc_hook=str).decode()


def _print_csv(columns: list[str], rows: list[list[Any]]) -> None:
    def cell(value: Any) -> Any:
        if isinstance(value, bool | list | dict):
            return _json(value)
        return guarded(value) if isinstance(value, str) else _dated(value)

    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in [columns, *rows])
    click.echo(text.getvalue().encode(), nl=False)


def _print_table(columns: list[str], rows: list[list[Any]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, name in enumerate(columns):
        numeric = rows and all(type(row[position]) in (int, float) for row in rows)
        table.add_column(Text(name), overflow="fold", justify="right" if numeric else "left")
    for row in rows[:TABLE_ROWS]:
        table.add_row(*(Text(visible(_shown(value))) for value in row))
    console = Console()
    console.width = console.width if console.is_terminal else 100_000
    if columns:
        console.print(table)
    if len(rows) > TABLE_ROWS:
        log.warning(f"These are {TABLE_ROWS:,} of {len(rows):,} rows. --format csv or json prints all.")
    elif not rows:
        log.info("No rows. Names must match exactly." if columns else "Done. The statement gives no rows.")


def _shown(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return _json(value)
        case float():
            return f"{value:.6g}" if abs(value) < 1e6 else str(value)
        case list():
            return ", ".join(f"[{_shown(item)}]" if type(item) is list else _shown(item) for item in value)
        case {"nodes": [first, *others], "edges": list(edges)} if len(others) == len(edges):
            steps = (f"-{_shown(edge)}-{_shown(node)}" for edge, node in zip(edges, others, strict=True))
            return _shown(first) + "".join(steps)
        case {"_label": label, **properties}:
            return f"(:{label}{_properties(properties)})"
        case {"_type": edge_type, **properties}:
            return f"[:{edge_type}{_properties(properties)}]"
        case dict():
            return _json(value)
    return str(_dated(value))


def _properties(properties: dict[Any, Any]) -> str:
    pairs = [f"{key}: {_json(value)}" for key, value in properties.items() if key not in ("id", "details")]
    return f" {{{', '.join(pairs)}}}" if pairs else ""


def _dated(value: Any) -> Any:
    return _json(value).strip('"') if isinstance(value, datetime.date | datetime.timedelta) else value


def visible(text: str) -> str:
    """Keep stored text from steering the terminal."""
    return re.sub("[\0-\t\v-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)
