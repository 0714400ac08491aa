"""A glossary: terms, each with the label of its type."""

import unicodedata
from collections import Counter, defaultdict

from ..atomic import StrPath
from ..errors import InputError
from ..progress import log
from ..reading import name_of
from ..tables import read_table

NONE = "none"  # the label of terms that are no entities

_TERM = ("terms", "phrase", "keyword", "entity", "name", "begriff")
_LABEL = ("labels", "type", "entity type", "category", "class", "kategorie", "typ")


def read_glossary(path: StrPath) -> dict[str, str]:
    """Return each term's label. A term that stands under two labels teaches neither, and is left out."""
    rows = (row.cells for row in read_table(path, {"term": _TERM, "label": _LABEL}, headless=True))
    pairs = [(_tidy(row["term"]), _tidy(row["label"]).rstrip(".")) for row in rows if row["term"]]
    spellings = Counter(label for _, label in pairs if label)
    # Numbers, or nearly a label for each term, make the second column a count or a definition.
    if not any(map(str.isalpha, "".join(spellings))) or len(spellings) > max(20, len(pairs) / 2):
        raise InputError(
            f"{name_of(path)} gives its terms no types. A glossary is a table with the columns 'term' and "
            "'label', and rows such as 'crack detection, problem' and 'random forest, solution'."
        )
    usual = {label.casefold(): label for label, _ in reversed(spellings.most_common())} | {NONE: NONE}
    labels: dict[str, set[str]] = defaultdict(set)
    for term, label in pairs:
        if label:
            labels[term].add(usual[label.casefold()])
    if untyped := [term for term, _ in pairs if term not in labels]:
        log.warning("Glossary terms with no label are left out: %s.", _some(untyped))
    if unclear := [term for term, own in labels.items() if len(own) > 1]:
        log.warning("Glossary terms with two labels are left out: %s.", _some(unclear))
    return {term: own.pop() for term, own in labels.items() if len(own) == 1}


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def _some(terms: list[str]) -> str:
    return ", ".join(map(repr, terms[:3])) + (f" and {len(terms) - 3:,} more" if len(terms) > 3 else "")
