"""A codebook as a table that people edit: one row for each term."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from ..atomic import StrPath
from ..derivation.reasons import FOR_LEAVING_OUT
from ..errors import InputError
from ..tables import Row, read_table, unguarded
from .model import Category, Codebook, Term, label_key

REJECTED, LEFT_OUT = "rejected", "left out"

_WANTED = {"label": ("category", "Kategorie", "type", "Typ"), "term": ("Begriff", "Terminus", "Wort")}
_OPTIONAL = {
    "forms": ("Formen",),
    "status": (),
    "note": ("notes", "comment", "Notiz", "Bemerkung", "Kommentar"),
    **dict.fromkeys(("count", "confidence", "runner_up", "head", "path", "sense", "reason", "examples"), ()),
    "exported_as": (),  # the label or status as written, which shows what a user has changed
}
_STATUSES = {
    **dict.fromkeys(("", "ok", "accepted"), ""),
    **dict.fromkeys((REJECTED, "reject", "abgelehnt"), REJECTED),
    LEFT_OUT: LEFT_OUT,
}
_NO_NUMBER = {"", "-", "–", "n/a", "na", "nan"}
# People part forms with whatever comes to hand. The comma of "1,2-Diol" is no such mark.
_BETWEEN_FORMS = r"[|;\n]|,(?!\d)"
_BETWEEN_TEXTS = r"\|"


def table_rows(codebook: Codebook) -> list[Sequence[str | int | float | None]]:
    """The header, then the terms. A row with a label and no term holds a category's note."""
    rows = _rows(codebook)
    checksum = _checksum(rows)  # in every row, since any may be deleted
    return [[*_WANTED, *_OPTIONAL, "checksum"], *([*row, checksum] for row in rows)]


def table_checksum(codebook: Codebook) -> str:
    """Of all that a table holds of a codebook."""
    return _checksum(_rows(codebook))


def _checksum(rows: list[list[str | int | float | None]]) -> str:
    return hashlib.sha256(msgspec.json.encode(rows)).hexdigest()[:16]


def exported_checksums(path: StrPath) -> set[str]:
    """The `table_checksum` of the codebook that a table was exported from, however it was edited since."""
    return {cells["checksum"] for _, cells in read_table(path, _WANTED, {"checksum": ()})}


def _rows(codebook: Codebook) -> list[list[str | int | float | None]]:
    rows = []
    # A table gives a term one place. As in annotating, a rejection outranks a category, and both `left_out`.
    rejected = {term.term for term in codebook.rejected}
    decided = rejected | {term.term for _, term in codebook.placed()}
    for category in codebook.categories:
        terms = [term for term in category.terms if term.term not in rejected]
        if category.note or not terms:
            rows.append(_row(category.label, Term("", note=category.note)))
        rows += [_row(category.label, term) for term in terms]
    rows += [_row("", term, REJECTED) for term in codebook.rejected]
    return rows + [_row("", term, LEFT_OUT) for term in codebook.left_out if term.term not in decided]


def read_codebook_table(path: StrPath) -> Codebook:
    categories: dict[str, Category] = {}
    apart: dict[str, list[Term]] = {REJECTED: [], LEFT_OUT: []}
    seen: dict[str, tuple[str, Term]] = {}
    rows = [
        Row(place, {key: unguarded(cell) for key, cell in cells.items()})
        for place, cells in read_table(path, _WANTED, _OPTIONAL)
    ]
    labels = _usual_spellings(row.cells["label"] for row in rows)
    renamed = _renamed(rows)
    for place, cells in rows:
        if not cells["term"] and (cells["count"] or cells["confidence"]):  # a row of totals
            continue
        label, term = labels[cells["label"]], _term(Row(place, cells))
        status = _STATUSES.get(" ".join(cells["status"].casefold().split()))
        if status is None:
            raise InputError(f"{place}: {cells['status']!r} is no status. Write {REJECTED!r}, or nothing.")
        was = label_key(cells["exported_as"])
        if label and status == LEFT_OUT and term.term and _was_left_out(Row(place, cells)):
            status, was = "", LEFT_OUT  # the label is the edit
        if label and (not status or (status == LEFT_OUT and not term.term)):
            category = categories.setdefault(label, Category(label=label, terms=[]))
            if not term.term:
                category.note = term.note or category.note
                continue
            home, terms = label, category.terms
        elif status and term.term:
            home, terms = status, apart[status]
        else:
            missing = "label" if term.term else "term"
            raise InputError(
                f"{place} has no {missing}. Fill it in, delete the row, or set the status {REJECTED!r}."
            )
        if was and label_key(home) != renamed.get(was, was):
            term = term.by_hand()
        first_home, first = seen.setdefault(term.term, (home, term))
        if first is term:
            terms.append(term)
        elif first_home == home:
            first.forms += [form for form in term.forms if form not in first.forms]
            first.note = "\n".join(dict.fromkeys(filter(None, (first.note, term.note)))) or None
        else:
            raise InputError(f"{place}: {term.term!r} is both {first_home!r} and {home!r}. Delete one row.")
    return Codebook(categories=list(categories.values()), rejected=apart[REJECTED], left_out=apart[LEFT_OUT])


def _was_left_out(row: Row) -> bool:
    """Of a row with both a label and the status "left out", of which a user has written one."""
    was = label_key(row.cells["exported_as"])
    if was and was != REJECTED:
        return was == LEFT_OUT
    if row.cells["reason"].startswith(FOR_LEAVING_OUT):
        return True
    raise InputError(
        f"{row.place} has both a label and the status {LEFT_OUT!r}, and does not show which is new. "
        "Empty the label to leave the term out, or the status to place it."
    )


def _renamed(rows: list[Row]) -> dict[str, str]:
    """The keys of old and new labels, where no row keeps the old one and most of several agree."""
    heirs: dict[str, Counter[str]] = defaultdict(Counter)
    for _, cells in rows:
        if cells["label"] and not _STATUSES.get(label_key(cells["status"])):
            heirs[label_key(cells["exported_as"])][label_key(cells["label"])] += 1
    return {
        old: new
        for old, labels in heirs.items()
        for new, count in labels.items()
        if old not in (*labels, REJECTED, LEFT_OUT) and count > max(1, labels.total() / 2)
    }


def _usual_spellings(labels: Iterable[str]) -> dict[str, str]:
    """Each label as most rows write it, since "farbe" typed below "Farbe" means no new category."""
    counts = Counter(labels)
    usual = {label_key(label): label for label, _ in reversed(counts.most_common())}
    return {label: usual[label_key(label)] for label in counts}


def _row(label: str, term: Term, status: str = "") -> list[str | int | float | None]:
    return [
        *(label, term.term, _joined(term.forms, _BETWEEN_FORMS), status, term.note),
        *(term.count or None, term.confidence, term.runner_up, term.head),
        *(_joined(term.path), term.sense, term.reason, _joined(term.examples), label or status),
    ]


def _term(row: Row) -> Term:
    cells = row.cells
    return Term(
        cells["term"],
        forms=_parted(cells["forms"], _BETWEEN_FORMS),
        count=_count(row),
        confidence=_confidence(row),
        head=cells["head"] or None,
        sense=cells["sense"] or None,
        path=_parted(cells["path"]),
        runner_up=cells["runner_up"] or None,
        reason=cells["reason"] or None,
        examples=_parted(cells["examples"]),
        note=cells["note"] or None,
    )


def _count(row: Row) -> int:
    if row.cells["count"].casefold() in _NO_NUMBER:
        return 0
    # A count is whole, so a mark before three digits can only group thousands.
    cell = re.sub(r"[.,'’\s](?=\d{3}(?!\d))", "", row.cells["count"])
    if not (found := re.fullmatch(r"(\d{0,15})(?:[.,]0*)?", cell)):
        raise InputError(f"{row.place}: the count {cell!r} is no whole number. Mend it, or empty the cell.")
    return int(found[1] or 0)


def _confidence(row: Row) -> float | None:
    cell = row.cells["confidence"]
    if cell.casefold() in _NO_NUMBER:
        return None
    try:
        value = float(cell.replace(",", ".").rstrip("%"))
    except ValueError:
        value = -1
    value = round(value / 100, 10) if cell.endswith("%") else value
    if not 0 <= value <= 1:
        raise InputError(
            f"{row.place}: the confidence {cell!r} is not from 0 to 1. Mend it, or empty the cell."
        )
    return value


def _joined(items: list[str], between: str = _BETWEEN_TEXTS) -> str:
    return " | ".join(re.sub(rf"\\|{between}", r"\\\g<0>", item) for item in items)


def _parted(cell: str, between: str = _BETWEEN_TEXTS) -> list[str]:
    items = re.findall(rf"(?:\\.|(?!{between}).)+", cell, re.DOTALL)
    return [re.sub(r"\\([\\|;,\n])", r"\1", item).strip() for item in items if item.strip()]
