"""Entries from a user's own table of terms and hypernyms, for words that no dictionary has."""

import re
from collections.abc import Iterator

from ..atomic import StrPath
from ..errors import InputError
from ..german.spelling import clean, is_acronym
from ..progress import log
from ..tables import Row, read_table
from .entry import Entry, Sense

_WANTED = {
    "term": [
        "terms",
        "word",
        "hyponym",
        "Begriff",
        "Begriffe",
        "Wort",
        "Fachbegriff",
        "Unterbegriff",
        "Benennung",
    ],
    "hypernym": ["hypernyms", "broader", "parent", "Oberbegriff", "Oberbegriffe", "Hyperonym", "Kategorie"],
}
_OPTIONAL = {
    "gloss": ["definition", "Bedeutung", "Beschreibung"],
    "area": ["areas", "Fachgebiet", "Sachgebiet"],
    "forms": ["form", "Formen", "Plural"],
}
# A comma before a digit is part of a name: 1,2-Diol.
_BETWEEN_VALUES = re.compile(r"[;|\r\n]|,(?!\d)")
_SENTENCE = 5  # words; few terms have as many


def read_own_table(path: StrPath) -> Iterator[Entry]:
    """Yield one entry for each term. Rows with the same term and gloss are one sense."""
    rows = list(read_table(path, _WANTED, _OPTIONAL, headless=True))
    _refuse_prose(rows)
    all_capitals = all((cells["term"] + cells["hypernym"]).isupper() for _, cells in rows)

    def nouns(cell: str, all_capitals: bool = all_capitals) -> list[str]:
        return [_noun(value, all_capitals) for value in _BETWEEN_VALUES.split(cell) if value.strip()]

    senses: dict[str, dict[str, tuple[list[str], list[str]]]] = {}
    forms: dict[str, list[str]] = {}
    for place, cells in rows:
        if not any(map(str.isalpha, cells["term"])):
            raise InputError(
                f"{place}: {cells['term']!r} is no term. Each row needs one; "
                "if there are other columns, name the two that count 'term' and 'hypernym'."
            )
        term = _noun(cells["term"], all_capitals)
        areas, hypernyms = senses.setdefault(term, {}).setdefault(" ".join(cells["gloss"].split()), ([], []))
        areas += nouns(cells["area"].rstrip("."), cells["area"].isupper())
        hypernyms += nouns(cells["hypernym"])
        forms.setdefault(term, []).extend(nouns(cells["forms"]))
    if bare := [place for place, cells in rows if not cells["hypernym"]]:
        log.warning("Rows without a hypernym: %d. The first is %s.", len(bare), bare[0])
    for term, glosses in senses.items():
        own = (
            Sense(gloss, _once(areas), hypernyms=_once(hypernyms))
            for gloss, (areas, hypernyms) in glosses.items()
        )
        yield Entry(term, tuple(own), _once(forms[term]))


def _refuse_prose(rows: list[Row]) -> None:
    """The commas of a text would pass for a table's."""
    sentences = []
    for place, cells in rows:
        longest = max(cells["term"], *_BETWEEN_VALUES.split(cells["hypernym"]), key=len)
        if len(longest.split()) >= _SENTENCE:
            sentences.append((place, longest))
    if 2 * len(sentences) > len(rows):
        place, text = sentences[0]
        raise InputError(
            f"{place}: {text!r:.60} is no term. Most rows hold sentences, where a term and its hypernym "
            "belong. Texts go to derive."
        )


def _noun(cell: str, all_capitals: bool) -> str:
    """Titles are case-sensitive, so pumpe would never meet the lexicon's Pumpe."""
    text = " ".join(clean(cell).replace("\0", "").split())
    if (text.islower() and " " not in text) or all_capitals:
        return "-".join(part if is_acronym(part) else part.title() for part in text.split("-"))
    return text


def _once(values: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))
