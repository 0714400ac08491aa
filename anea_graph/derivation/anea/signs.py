"""What a term's sentences and its letters show. Each is a table with a row for each term."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse

from ...german.spelling import WORD
from ..counting import EXAMPLES, WordCounts
from ..terms import FoundTerm
from .profiles import Profiles
from .selection import Places

REACH = 30  # characters that hold the two tokens on one side

_NUMBER, _NOUN = re.compile(r"\d(?:[\d.,]*\d)?"), re.compile(r"\b[A-ZÄÖÜ][\w-]{2,}")
_TOKEN = re.compile(r"[^\W\d]+|\S")


def surroundings(profiles: Profiles, counts: WordCounts) -> sparse.csr_array:
    """The next one and two tokens on each side, with all numbers alike and all nouns: `_ 0 mg`.

    Beyond a term's examples, only its slots are known.
    """
    found = [list(_surroundings(term)) for term in profiles.terms]
    for slot, spelling in counts.slots:
        if spelling in profiles.rows:
            found[profiles.rows[spelling]].append(slot)
    return _table(found)


def trigrams(terms: list[FoundTerm]) -> sparse.csr_array:
    words = (f" {term.lemma.lower()} " for term in terms)
    return _table((word[at : at + 3] for at in range(len(word) - 2)) for word in words)


def companions(profiles: Profiles, rows: Places) -> sparse.csr_array:
    """Only for those rows: how often each term is in their sentences."""
    terms, places = profiles.terms, profiles.rows
    words = (WORD.findall(" ".join(terms[row].examples[:EXAMPLES])) for row in rows)
    return _counts([[places[word] for word in own if word in places] for own in words], len(terms))


def _surroundings(term: FoundTerm) -> Iterator[str]:
    for sentence in term.examples[:EXAMPLES]:
        if spelling := next(filter(sentence.__contains__, term.spellings), None):
            before, _, after = sentence.partition(spelling)
            *_, far_left, left = "", "", *_shapes(before[-REACH:])
            right, far_right, *_ = *_shapes(after[:REACH]), "", ""
            yield from (f"{left} _", f"{far_left} {left} _", f"_ {right}", f"_ {right} {far_right}")


def _shapes(text: str) -> list[str]:
    return _TOKEN.findall(_NOUN.sub("N", _NUMBER.sub("0", text)))


def _table(signs: Iterable[Iterable[str]]) -> sparse.csr_array:
    columns: dict[str, int] = {}
    found = [[columns.setdefault(sign, len(columns)) for sign in dict.fromkeys(own)] for own in signs]
    return _counts(found, len(columns))


def _counts(rows: list[list[int]], width: int) -> sparse.csr_array:
    columns = np.array([column for row in rows for column in row], np.intp)
    cells = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, rows)])
    return sparse.csr_array(cells, (len(rows), width))
