"""What the decisions rest on, and the groups of terms that they give."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...german.spelling import fold
from ...german.vectors import Matrix
from ..job import Job
from .evidence import Evidence
from .hypernyms import Taxonomy
from .kinds import Kind
from .profiles import Candidates, Profiles
from .seed import Seed
from .selection import Flags, Places
from .space import Space


@dataclass(eq=False)
class Group:
    rows: Places
    columns: list[int]  # of the labels that gathered it
    confidence: Matrix  # for every term
    names: list[int]  # columns, best first

    @property
    def labels(self) -> list[int]:
        """The columns of its name and of the labels that gathered it."""
        return [self.names[0], *self.columns]

    def join(self, other: Group) -> None:
        self.rows = np.union1d(self.rows, other.rows)
        self.columns += other.columns
        self.confidence = np.maximum(self.confidence, other.confidence)


@dataclass
class Weighed:
    job: Job
    seed: Seed
    space: Space
    taxonomy: Taxonomy
    profiles: Profiles
    candidates: Candidates
    evidence: Evidence

    @cached_property
    def undecided(self) -> Flags:
        """The terms that the user has neither placed nor refused."""
        return np.array([term.lemma not in self.seed.decided for term in self.profiles.terms])

    @cached_property
    def guessed(self) -> Flags:
        """The unknown words whose confidences come from their use. They are flagged once the groups stand."""
        return np.zeros(len(self.profiles.terms), bool)

    @cached_property
    def free(self) -> Flags:
        """The labels that the user has neither used nor deleted."""
        taken = self.seed.taken_labels()
        return np.array([fold(label) not in taken for label in self.candidates.labels], bool)

    def label(self, group: Group) -> str:
        return self.candidates.labels[group.names[0]]

    def kind(self, group: Group) -> Kind | None:
        return self.candidates.kinds[group.columns[0]]

    def confidence_in(self, groups: list[Group]) -> Matrix:
        """Terms by groups."""
        return np.array([group.confidence for group in groups]).reshape(-1, len(self.profiles.terms)).T

    def shares(self, group: Group) -> Matrix:
        """What each of the group's terms counts for."""
        return 1 / self.profiles.damping[group.rows, 0]

    def mean(self, group: Group, table: NDArray[Any]) -> Matrix:
        """The mean of the group's rows."""
        shares = self.shares(group)
        mean: Matrix = shares @ table[group.rows] / (shares.sum() or 1)
        return mean
