"""What each noun of the lexicon means as a class: the prototype of the words that are defined by it."""

from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from msgspec import Struct
from scipy import sparse

from ...cache import Shelf
from ...german import vectors as vectors_module
from ...german.vectors import Matrix, Vectors, unit
from ...graph.engine import Transaction
from ...lexicon.records import read_state
from .empty import EMPTY

MIN_KINDS = 4  # fewer make no class
USUAL_TYPICALITY = 0.55  # assumed for a noun that is no class
PRIOR_WORDS = 100  # a tiny lexicon's mean is the field itself, not German, so it is pulled towards 0
EVEN_WORDS = 3000  # and its spread towards one that is the same in all directions
# Any verbs would do whose noun in -ung means their action.
_STEMS = ("Prüf", "Reinig", "Erstell", "Entfern", "Bearbeit", "Trockn", "Befestig", "Verwend", "Kühl")


class Classes(Struct):
    titles: list[str]
    sizes: list[float]  # the number of kinds, with ambiguous ones counting for less
    typicality: list[float]  # the mean cosine of the kinds to their prototype
    prototypes: bytes
    centre: bytes  # what all nouns have in common
    whitening: bytes


class Space:
    """Word vectors without what all nouns share, and the classes' prototypes among them."""

    def __init__(self, vectors: Vectors, classes: Classes) -> None:
        self._vectors = vectors
        self._centre = np.frombuffer(classes.centre, np.float32)
        self._whitening = np.frombuffer(classes.whitening, np.float32).reshape(-1, vectors.dimensions)
        self._known: dict[str, int] = {}
        self._table = np.zeros((0, vectors.dimensions), np.float32)
        self._rows = {title: row for row, title in enumerate(classes.titles)}
        self.class_prototypes = np.frombuffer(classes.prototypes, np.float32).reshape(-1, vectors.dimensions)
        self.class_sizes = np.array(classes.sizes, np.float32)
        self.class_typicality = np.array(classes.typicality, np.float32)
        self.emptiness = self.sums([sorted(EMPTY)])[0]  # the direction in which words grow vague
        # From a verb to the noun for its action. The lexicon defines only the latter.
        nouns, verbs = (self.words(stem + ending for stem in _STEMS) for ending in ("ung", "en"))
        self.to_action = (nouns - verbs).mean(axis=0)

    def words(self, words: Iterable[str]) -> Matrix:
        rows = self._rows_of(list(words))
        return self._table[rows]

    def sums(self, groups: list[list[str]]) -> Matrix:
        """The unit vector of each group of words."""
        rows = self._rows_of([word for group in groups for word in group])
        return unit(group_sums(self._table, rows, [len(group) for group in groups]))

    def whitened(self, vectors: Matrix) -> Matrix:
        """Give all directions the same say. Else a few broad subjects decide every cosine."""
        return unit(vectors @ self._whitening)

    def _rows_of(self, words: list[str]) -> list[int]:
        if new := [word for word in dict.fromkeys(words) if word not in self._known]:
            self._known.update(zip(new, count(len(self._table))))
            self._table = np.vstack([self._table, _centred(self._vectors.embed(new), self._centre)])
        return [self._known[word] for word in words]

    def prototypes(self, titles: Iterable[str]) -> Matrix:
        """Each title's prototype, or its own vector if it is no class."""
        wanted = list(titles)
        found = self.words(wanted)
        for place, title in enumerate(wanted):
            if title in self._rows:
                found[place] = self.class_prototypes[self._rows[title]]
        return found

    def sizes(self, titles: Iterable[str]) -> Matrix:
        return self._of(titles, self.class_sizes, 0)

    def typicality(self, titles: Iterable[str]) -> Matrix:
        return self._of(titles, self.class_typicality, USUAL_TYPICALITY)

    def _of(self, titles: Iterable[str], values: Matrix, default: float) -> Matrix:
        return np.array([values[self._rows[t]] if t in self._rows else default for t in titles], np.float32)


def load_space(tx: Transaction, vectors: Vectors) -> Space:
    key = f"{read_state(tx).revision} {vectors.name} {vectors.embed(['der', 'Beispiel']).tobytes().hex()}"

    def build() -> Classes:
        rows = tx.run("derivation/kinds", least=MIN_KINDS)
        return find_classes(
            {r["title"]: list(zip(r["kinds"], r["positions"], strict=True)) for r in rows}, vectors
        )

    return Space(vectors, Shelf("classes", key, [__file__, vectors_module.__file__]).fetch(Classes, build))


def find_classes(kinds: dict[str, list[tuple[str, int]]], vectors: Vectors) -> Classes:
    """`kinds` gives the nouns directly below each title, each with the position of its sense."""
    # An acronym's vector tells only that it is one, and a rare compound's would only repeat its head.
    usable = {
        title: sorted((word, sense) for word, sense in below if vectors.rank(word) and not word.isupper())
        for title, below in sorted(kinds.items())
    }
    usable = {title: below for title, below in usable.items() if len(dict(below)) >= MIN_KINDS}
    words = sorted({word for below in usable.values() for word, _ in below})
    embedded = vectors.embed(words)
    centre = embedded.sum(axis=0) / np.float32(len(words) + PRIOR_WORDS)
    last_sense = dict(sorted(pair for below in usable.values() for pair in below))
    table, row_of = _centred(embedded, centre), {word: row for row, word in enumerate(words)}

    prototypes, sizes, typicality = [], [], []
    for own, below in zip(_centred(vectors.embed(usable), centre), usable.values(), strict=True):
        members = table[[row_of[word] for word, _ in below]]
        shares = np.array(
            [1 / (1 + sense) / (1 + last_sense[word]) ** 0.5 for word, sense in below], np.float32
        )
        # A second look at the kinds plays down those that belong to another sense of the title.
        trusted = shares * np.clip(members @ unit(shares @ members + own), 0.05, 1)
        trusted *= shares.sum() / trusted.sum()
        total = trusted @ members + own
        without_each = unit(total - trusted[:, None] * members)
        prototypes.append(unit(total))
        sizes.append(float(shares.sum()))
        typicality.append(float(shares @ (members * without_each).sum(axis=1) / shares.sum()))
    tables = np.array(prototypes, np.float32), centre, _whitening(table)
    return Classes(list(usable), sizes, typicality, *(array.tobytes() for array in tables))


def _whitening(table: Matrix) -> Matrix:
    dimensions = table.shape[1]
    spreads, directions = np.linalg.eigh(table.T @ table + EVEN_WORDS / dimensions * np.eye(dimensions))
    return (directions / np.sqrt(spreads / spreads.mean())).astype(np.float32)


def group_sums(table: Matrix, rows: Sequence[int], sizes: list[int]) -> Matrix:
    """Add up the table's given rows, in groups of the given sizes."""
    cells = np.ones(len(rows), np.float32), np.array(rows, np.intp), np.cumsum([0, *sizes])
    sums: Matrix = sparse.csr_array(cells, (len(sizes), len(table))) @ table
    return sums


def _centred(vectors: Matrix, centre: Matrix) -> Matrix:
    return unit(vectors - centre * vectors.any(axis=1, keepdims=True))
