"""What the decisions rest on, and the groups of terms that they give."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from ...german.vectors import Matrix
from ..job import Job
from .evidence import Evidence
from .hypernyms import Taxonomy
from .profiles import Candidates, Profiles
from .seed import Seed
from .selection import Places
from .space import Space


@dataclass(eq=False)
class Group:
    rows: Places
    column: int  # of the label that gathered it
    confidence: Matrix  # for every term
    names: list[int]  # columns, best first


@dataclass
class Weighed:
    job: Job
    seed: Seed
    space: Space
    taxonomy: Taxonomy
    profiles: Profiles
    candidates: Candidates
    evidence: Evidence

    def label(self, group: Group) -> str:
        return self.candidates.labels[group.names[0]]

    def shares(self, group: Group) -> Matrix:
        """What each of the group's terms counts for."""
        return 1 / self.profiles.damping[group.rows, 0]

    def mean(self, group: Group, table: NDArray[Any]) -> Matrix:
        """The mean of the group's rows."""
        shares = self.shares(group)
        mean: Matrix = shares @ table[group.rows] / shares.sum()
        return mean
