"""Word vectors: the spaCy model's, or a fastText model of the user's own."""

import os
import threading
import weakref
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from math import inf
from operator import eq
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
lazy from spacy.strings import get_string_id

from ..atomic import StrPath
from ..cache import Shelf
from ..errors import InputError, SetupError
from ..spacy_models import german_vectors_folder

type Matrix = NDArray[np.floating[Any]]  # float32 in practice

MODIFIER_WEIGHT = 0.7  # a compound is a kind of its head, so the head counts for more
MIN_PART = 4
ANALOGIES = 5  # on each side, in the list of words sorted by their endings


def unit(vectors: Matrix) -> Matrix:
    """Scale along the last axis to length 1. Zero vectors stay zero."""
    scaled: Matrix = vectors / np.sqrt(np.vecdot(vectors, vectors) + np.float32(1e-18))[..., None]
    return scaled


def mean_cosine(vectors: Matrix) -> float:
    """The mean over distinct pairs of unit vectors, or 0 if there is no pair."""
    n = len(vectors)
    if n < 2:
        return 0.0
    total = vectors.sum(axis=0, dtype=np.float64)
    return float((total @ total - np.square(vectors, dtype=np.float64).sum()) / (n * (n - 1)))


class Vectors(ABC):
    name: str
    dimensions: int

    @abstractmethod
    def rank(self, word: str) -> int | None:
        """The word's place by frequency in general German, from 0, or None if it is too rare to have one."""

    @abstractmethod
    def _vector(self, word: str) -> Matrix: ...

    def rarity(self, word: str) -> float:
        """The word's rank, or infinity if it has none."""
        rank = self.rank(word)
        return inf if rank is None else rank

    def embed(self, terms: Iterable[str]) -> Matrix:
        """A unit vector for each term, or zeros if nothing is known of it."""
        rows = [self._phrase(term) for term in terms]
        return unit(np.array(rows, dtype=np.float32).reshape(len(rows), self.dimensions))

    def _phrase(self, term: str) -> Matrix:
        before, _, last = term.rpartition(" ")
        return self._joined(before, last) if before else self._vector(term)

    def _joined(self, modifier: str, head: str) -> Matrix:
        return unit(self._vector(head)) + np.float32(MODIFIER_WEIGHT) * unit(self._phrase(modifier))


class Vocabulary(NamedTuple):
    words: list[str]  # most frequent first
    rows: list[int]  # in the table of vectors
    by_ending: list[int]  # the ranks of the capitalised words, sorted by their spelling backwards


class Rows:
    """The rows of a NumPy file. Mapping it instead would bring most of its 600 MB into memory."""

    def __init__(self, path: Path) -> None:
        table = np.load(path, mmap_mode="r")
        self.width: int = table.shape[1]
        self._start, self._length, self._type = table.offset, table.strides[0], table.dtype
        self._path, self._turn = path, threading.Lock()
        self._files: dict[int, BinaryIO] = {}  # by process, since forks would share one file's position

    def __getitem__(self, row: int) -> Matrix:
        with self._turn:
            if (file := self._files.get(os.getpid())) is None:
                file = self._files[os.getpid()] = self._path.open("rb", buffering=0)
                weakref.finalize(self, file.close)
            file.seek(self._start + row * self._length)
            return np.frombuffer(file.read(self._length), self._type)


class ModelVectors(Vectors):
    """Reads the model's table itself: importing spaCy and loading the model would take five times as long."""

    def __init__(self, folder: Path) -> None:
        meta = msgspec.json.decode((folder / "meta.json").read_bytes())
        self.name = f"{meta['lang']}_{meta['name']} {meta['version']}"
        if not meta["vectors"]["keys"] > 0:
            raise SetupError(f"The spaCy model {self.name} has no word vectors. Use an md or lg model.")
        self._table = Rows(folder / "vocab" / "vectors")
        self.dimensions = self._table.width
        vocabulary = Shelf("words", str(meta), [__file__]).fetch(Vocabulary, lambda: _read_vocabulary(folder))
        self._words, self._rows, self._by_ending = vocabulary
        self._ranks = dict(zip(self._words, range(len(self._words)), strict=True))

    def rank(self, word: str) -> int | None:
        return self._ranks.get(word)

    def _vector(self, word: str) -> Matrix:
        if (rank := self._rank_in_any_case(word)) is not None:
            return self._table[self._rows[rank]]
        before, _, last = word.rpartition("-")
        if before and last:
            return self._joined(before, last)
        if parts := self._parts(word):
            return self._joined(*parts)
        return self._by_analogy(word)

    def _rank_in_any_case(self, word: str) -> int | None:
        ranks = self._ranks
        return ranks.get(word) or ranks.get(word.capitalize()) or ranks.get(word.lower())

    def _parts(self, word: str) -> tuple[str, str] | None:
        """The two most common words that make up a compound."""
        if len(word) > 100:
            return None
        pairs = []
        for cut in range(MIN_PART - 1, len(word) - MIN_PART + 1):
            first, last = word[:cut], word[cut:].capitalize()
            if (head_rank := self._ranks.get(last)) is None:
                continue
            for modifier in {first, first.removesuffix("s")}:
                if modifier_rank := self._rank_in_any_case(modifier):
                    pairs.append((head_rank * modifier_rank, modifier, last))
        return min(pairs)[1:] if pairs else None

    def _by_analogy(self, word: str) -> Matrix:
        """Learned words show their kind in their ending: Fosinopril is like Ramipril and Enalapril."""
        backwards = word.lower()[::-1]
        place = bisect(self._by_ending, backwards, key=lambda rank: self._words[rank].lower()[::-1])
        vector = np.zeros(self.dimensions, np.float32)
        for rank in self._by_ending[max(place - ANALOGIES, 0) : place + ANALOGIES]:
            shared = sum(takewhile(bool, map(eq, backwards, self._words[rank].lower()[::-1], strict=False)))
            if shared >= MIN_PART:
                vector += (shared - MIN_PART + 1) ** 2 * unit(self._table[self._rows[rank]])
        return vector


def _read_vocabulary(folder: Path) -> Vocabulary:
    """The model keeps only the words' hashes in order, and only spaCy can make those."""
    strings = msgspec.json.decode((folder / "vocab" / "strings.json").read_bytes())
    by_hash = {get_string_id(string): string for string in strings}
    row_of = msgspec.msgpack.decode((folder / "vocab" / "key2row").read_bytes())
    known = [key for key in row_of if key in by_hash]
    words = [by_hash[key] for key in known]
    # Feminine forms would make a person of every Vincristin.
    feminine = {word + "in" for word in words}
    capitalised = (rank for rank, w in enumerate(words) if w.istitle() and w.isalpha() and w not in feminine)
    by_ending = sorted(capitalised, key=lambda rank: words[rank].lower()[::-1])
    return Vocabulary(words, [row_of[key] for key in known], by_ending)


class FastTextVectors(Vectors):
    def __init__(self, path: Path) -> None:
        try:
            import fasttext
        except ImportError as error:
            raise SetupError('Reading a fastText model needs an extra: pip install ".[fasttext]"') from error
        try:
            self._model = fasttext.load_model(str(path))
        except (ValueError, MemoryError) as error:
            raise InputError(
                f"{path} cannot be read as a fastText model. Give an unpacked .bin, such as cc.de.300.bin."
            ) from error
        self.name = f"fastText {path.name}"
        self.dimensions = self._model.get_dimension()

    def rank(self, word: str) -> int | None:
        rank: int = self._model.get_word_id(word)
        return rank if rank >= 0 else None

    def _vector(self, word: str) -> Matrix:
        vector: Matrix = self._model.get_word_vector(word)
        return vector


def load_vectors(fasttext_file: StrPath | None = None) -> Vectors:
    return FastTextVectors(Path(fasttext_file)) if fasttext_file else _model_vectors(german_vectors_folder())


_model_vectors = cache(ModelVectors)
