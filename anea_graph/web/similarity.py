"""What word vectors add to a review: a map of the terms, and a proposal for splitting a category."""

import threading
import zlib

import numpy as np
lazy from sklearn.cluster import KMeans
lazy from sklearn.manifold import TSNE
lazy from threadpoolctl import threadpool_limits

from ..codebook.edits import all_terms
from ..codebook.model import Codebook
from ..errors import InputError
from ..german.vectors import Matrix, load_vectors

ANCHORS = 700  # t-SNE takes a second for this many terms
NEIGHBOURS = 3
BATCH = 2000  # terms that are compared with all anchors at once
SPREAD = 0.02  # how far a term may lie from its nearest anchor, as a share of the map's width


class TermMap:
    """t-SNE lays out the most frequent terms once. Others go beside them, so no edit shifts the map."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._anchors: list[str] = []

    def positions(self, codebook: Codebook) -> dict[str, list[float]]:
        """Each term's place, from 0 to 1 on both axes."""
        terms = [term.term for term in sorted(all_terms(codebook), key=lambda t: (-t.count, t.term))]
        if not terms:
            return {}
        vectors = load_vectors().embed(terms)
        with self._turn:
            if 2 * len(self._anchors) < min(len(terms), ANCHORS):
                self._anchors, self._vectors = terms[:ANCHORS], vectors[:ANCHORS]
                self._places = _lay_out(self._vectors)
            batches = np.array_split(vectors, 1 + len(terms) // BATCH)
            places = np.concatenate([self._beside_anchors(batch) for batch in batches])
            own = dict(zip(self._anchors, self._places, strict=True))
        exact = np.array([own.get(term, place) for term, place in zip(terms, places, strict=True)])
        spread = np.clip(exact + np.array(list(map(_jitter, terms))), 0, 1)
        return dict(zip(terms, spread.round(4).tolist(), strict=True))

    def _beside_anchors(self, vectors: Matrix) -> Matrix:
        likeness, count = vectors @ self._vectors.T, min(NEIGHBOURS, len(self._anchors))
        nearest = np.argpartition(likeness, -count, axis=1)[:, -count:]
        home = self._places[likeness.argmax(axis=1)]
        places: Matrix = home + np.clip(self._places[nearest].mean(axis=1) - home, -SPREAD, SPREAD)
        return places


def odd_half(terms: list[str]) -> list[str]:
    """Part the terms in two by similarity, and return the smaller part."""
    vectors = load_vectors().embed(terms)
    if len(np.unique(vectors, axis=0)) < 2:
        raise InputError("These terms are too few or too alike to be parted. Tick them by hand.")
    halves = KMeans(2, n_init=5, random_state=0).fit_predict(vectors)
    smaller = np.bincount(halves).argmin()
    return [term for term, half in zip(terms, halves, strict=True) if half == smaller]


def _lay_out(vectors: Matrix) -> Matrix:
    if len(np.unique(vectors, axis=0)) < 4:  # too few for t-SNE: a ring
        angles = np.linspace(0, 2 * np.pi, len(vectors), endpoint=False, dtype=np.float32)
        return np.column_stack([np.cos(angles), np.sin(angles)]) / 4 + 0.5
    # For so few points, this keeps neighbours together as well as the defaults do.
    quick = {"max_iter": 300, "angle": 1.0, "early_exaggeration": 4}
    tsne = TSNE(perplexity=min(20, len(vectors) / 4), metric="cosine", random_state=0, **quick)
    # One thread gives the same map each time, and leaves a core for edits. The limit holds only for
    # libraries that are already loaded, so it comes after the first use of TSNE.
    with threadpool_limits(1, "openmp"):
        places: Matrix = tsne.fit_transform(vectors)
    return (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)


def _jitter(term: str) -> tuple[float, float]:
    """Terms with nearly the same vector would hide each other."""
    across, down = divmod(zlib.crc32(term.encode()), 1 << 16)
    return (across / (1 << 16) - 0.5) * SPREAD, (down / (1 << 16) - 0.5) * SPREAD
