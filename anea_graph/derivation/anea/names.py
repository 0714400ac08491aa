"""What the texts show of people's names, which vectors take for kinds of person and for common nouns."""

from dataclasses import dataclass

import numpy as np

from ...german.vectors import Matrix
from ..heads import USUAL_HEAD
from ..job import Job
from ..terms import FoundTerm
from .profiles import Candidates
from .selection import Flags
from .space import Space

PERSONS = 0.5  # cosine of a label's prototype to that of Person


@dataclass
class NameSigns:
    """A flag for each term."""

    listed: Flags  # its head is a proper name in the lexicon
    unlikely: Flags  # it is a common noun, or only ends like a name: Herr, Gemcitabine
    titled: Flags  # it mostly stands where surnames do, and follows no article or adjective: Dr. Weber
    bare: Flags  # it is titled, or follows no article or adjective and has no head

    def against(self, candidates: Candidates, space: Space) -> Flags:
        """Terms by labels. A surname is no kind of person, and Herr needs a path to be a first name."""
        paths = candidates.paths
        of_persons = candidates.prototypes @ space.prototypes(["Person"])[0] >= PERSONS
        of_names = paths[self.listed].sum(axis=0) > paths[~self.listed].sum(axis=0)
        return np.outer(self.bare, of_persons) | (np.outer(self.unlikely, of_names) & (paths == 0))

    def as_surname(self, candidates: Candidates) -> Matrix:
        """1 for a term that is likely one, -1 for one that is not. First names follow a title too."""
        first_names = candidates.paths[:, np.array(candidates.labels, str) == "Vorname"].any(axis=1)
        return np.select([first_names, self.titled, self.unlikely], [-1.0, 1.0, -1.0])


def name_signs(job: Job, terms: list[FoundTerm]) -> NameSigns:
    determined = {noun for before, noun in job.counts.pairs if before.lower() == before}

    def signs(term: FoundTerm) -> tuple[bool, bool, bool, bool]:
        alone = determined.isdisjoint(term.spellings)
        titled = 2 * sum(job.counts.titled[spelling] for spelling in term.spellings) >= term.count
        common = job.dictionary.heads.get(term.lemma, 0) >= USUAL_HEAD
        return (
            term.head in job.dictionary.names,
            common or not (titled or job.general.rank(term.lemma)),
            alone and titled,
            alone and (titled or not term.head or term.lemma.isupper()),
        )

    return NameSigns(*np.array(list(map(signs, terms))).T)
