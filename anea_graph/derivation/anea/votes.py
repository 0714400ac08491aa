"""What similar classes and terms say of a term. Every vote is a matrix of terms by labels."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...german.vectors import Matrix, unit
from .profiles import STRONG, Candidates, Profiles
from .space import Space

NEIGHBOURS = 25
NEUTRAL = 0.45  # a lower confidence among the neighbours speaks against the label
MAX_NEIGHBOUR_HEADS = 4000
NEAREST_CLASSES = 10
SIZE_BONUS = 0.04  # a large class's prototype is further from each of its kinds
FEW_PATHS = 0.5  # added to each number of paths, so that one path proves little
BLOCK = 2048  # rows compared at once, which bounds the memory


def logistic(odds: Matrix) -> Matrix:
    chances: Matrix = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances


def of_classes(profiles: Profiles, candidates: Candidates, space: Space) -> Matrix:
    """The lexicon's classes that a term looks like vote for the labels that would hold them."""
    bonus = SIZE_BONUS * np.log(space.class_sizes)
    nearest, closeness = _nearest(profiles.blended, space.class_prototypes, NEAREST_CLASSES, bonus)
    alike = space.class_prototypes @ candidates.prototypes.T
    contained = space.class_typicality[:, None] * alike / np.maximum(candidates.typicality, 0.1)
    holds = logistic((alike - 0.72) / 0.05) * logistic((contained - 0.8) / 0.08)
    votes = np.exp(closeness / 0.08)
    return _weighted_sum(nearest, votes / votes.sum(axis=1, keepdims=True), holds)


def of_neighbours(profiles: Profiles, vectors: Matrix, confidence: Matrix) -> Matrix:
    """The nearest other heads of the texts pass on the mean confidence of their terms."""
    _, first = np.unique(profiles.families, return_index=True)
    voters = np.argsort(first)[:MAX_NEIGHBOUR_HEADS]
    cells = profiles.damping[:, 0] ** -2, (profiles.families, np.arange(len(vectors)))
    means = sparse.csr_array(cells)[voters]
    nearest, cosines = _nearest(vectors, unit(means @ vectors), NEIGHBOURS + 1)
    votes = np.clip(cosines, 0, 1) ** 2 * (voters[nearest] != profiles.families[:, None])
    shares = votes / (votes.sum(axis=1, keepdims=True) + 0.1)
    return _weighted_sum(nearest, shares, means @ confidence) - NEUTRAL


def of_the_lexicon(profiles: Profiles, candidates: Candidates, confidence: Matrix) -> Matrix:
    """Vectors take a noun's siblings for its kinds. If all that looks like a Kittel has a path to
    Kleidungsstück and hardly any to Kittel, then looking like one says little.
    """
    alike = confidence**2 * ~candidates.last_parts / profiles.damping**2
    reaching = alike.T @ np.minimum(candidates.paths / STRONG, 1) + FEW_PATHS  # labels by labels
    best = reaching.max(axis=1, initial=FEW_PATHS)
    votes: Matrix = np.log(reaching.diagonal() / best) * (1 - candidates.paths)
    return votes


def of_coordinated(
    pairs: Counter[tuple[str, str]], rows: dict[str, int], profiles: Profiles, paths: Matrix
) -> Matrix:
    """Nouns in one list (Salz, Pfeffer und Muskat) tend to be of one kind."""
    found = {(rows[one], rows[other]) for one, other in pairs if one in rows and other in rows}
    links = {link: 1 for one, other in found if one != other for link in ((one, other), (other, one))}
    table = _table(links, len(paths), len(paths))
    votes: Matrix = (table @ paths) / (table @ profiles.defined + 1)[:, None]
    return votes


def of_slots(slots: Counter[tuple[str, str]], rows: dict[str, int], confidence: Matrix) -> Matrix:
    """Terms in the same slots ("_ 0 mg", "_ schälen") tend to be of one kind. No term votes for itself."""
    columns: dict[str, int] = {}
    counts: Counter[tuple[int, int]] = Counter()
    for (slot, spelling), count in slots.items():
        if spelling in rows:
            counts[rows[spelling], columns.setdefault(slot, len(columns))] += count
    table = _table(counts, len(confidence), len(columns)).sqrt()
    fillers = table.sign().T
    shares = (table / (fillers.sum(axis=1) + 1)).tocsr()
    surplus = confidence - confidence.mean(axis=0)
    votes = shares @ (fillers @ surplus) - shares.sum(axis=1)[:, None] * surplus
    shrunk: Matrix = votes / (table.sum(axis=1) + 0.5)[:, None]
    return shrunk


def _table(cells: dict[tuple[int, int], int], rows: int, columns: int) -> sparse.csr_array:
    places = np.array(list(cells), np.intp).reshape(-1, 2).T
    return sparse.csr_array((np.array(list(cells.values()), np.float32), tuple(places)), (rows, columns))


def _nearest(
    vectors: Matrix, others: Matrix, number: int, bonus: Matrix | float = 0
) -> tuple[NDArray[np.intp], Matrix]:
    """For each vector, the places of the nearest others and their cosines, in no order."""
    number = min(number, len(others))
    places, cosines = [], []
    for start in range(0, len(vectors), BLOCK):
        block = vectors[start : start + BLOCK] @ others.T + bonus
        best = np.argpartition(block, -number, axis=1)[:, -number:] if number else block.astype(np.intp)
        places.append(best.copy())
        cosines.append(np.take_along_axis(block, best, axis=1))
    return np.vstack(places), np.vstack(cosines)


def _weighted_sum(places: NDArray[np.intp], weights: Matrix, values: Matrix) -> Matrix:
    rows, width = places.shape
    table = sparse.csr_array(
        (weights.ravel(), places.ravel(), np.arange(rows + 1) * width), (rows, len(values))
    )
    total: Matrix = table @ values
    return total
