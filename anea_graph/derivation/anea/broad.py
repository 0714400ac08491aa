"""How sure it is that each term is of a broad kind, and what that says of its other labels."""

from dataclasses import replace

import numpy as np

from ...german.vectors import Matrix
from ..job import Job
from . import votes
from .evidence import Evidence
from .kinds import ABSTRACT, KIND_OF, KINDS, SURNAME
from .names import NameSigns
from .profiles import Candidates, Profiles
from .space import Space

# What each adds to the log-odds; docs/method.md says how these were found.
WORD, BLENDED, TOPIC, LAST_PART, NEIGHBOURS = 12.7, 8.4, -4.7, 1.3, 3.85
TITLED = 6  # for a surname, in place of the last part
AS_A_VOTER = 1.2  # stands in for a term's own neighbours, where it counts for the others
AGREEMENT, EVEN_SHARE = 4, 0.45  # a label with a greater share of a broad kind attracts its terms
FIT = 0.4  # about as loose as any broad label's


def with_broad_kinds(
    job: Job, profiles: Profiles, candidates: Candidates, evidence: Evidence, space: Space, names: NameSigns
) -> tuple[Candidates, Evidence]:
    """Add a column for each of their labels."""
    links = np.array([[last in kind.classes for kind in KINDS] for last in profiles.last_parts], np.float32)
    signs = LAST_PART * links
    if job.settings.uses("names"):
        surnames = KINDS.index(SURNAME)
        says = names.as_surname(candidates)
        links[:, surnames], signs[:, surnames] = says > 0, TITLED * says
    places = [KINDS.index(kind) for kind in KIND_OF.values()]
    confidence = _chances(profiles, signs, space)[:, places] * job.settings.uses("broad kinds")
    never, fit = np.zeros(confidence.shape, bool), np.full_like(confidence, FIT)
    broad = Candidates.of(list(KIND_OF), space, links[:, places], never, never)
    return (
        candidates + replace(broad, kinds=list(KIND_OF.values())),
        Evidence(np.hstack([evidence.confidence, confidence]), np.hstack([evidence.fit, fit])),
    )


def agreeing(confidence: Matrix, profiles: Profiles, candidates: Candidates) -> Matrix:
    """Move each term towards the labels of its broad kind: Punktion to Untersuchung, and away from Organ.

    Only the abstract kinds have a say, since the lexicon's own labels for things are sharper.
    """
    kinds = confidence[:, [candidates.kinds.index(kind) for kind in ABSTRACT]]
    members = confidence**2 * (confidence > 0.5) / profiles.damping
    shares = members.T @ kinds / (members.sum(axis=0)[:, None] + 1e-6)  # labels by kinds
    raised = confidence * np.exp(AGREEMENT * kinds @ (shares - EVEN_SHARE).T)
    return np.where(candidates.broad, confidence, raised / (raised + (1 - confidence)))


def _chances(profiles: Profiles, signs: Matrix, space: Space) -> Matrix:
    """Terms by kinds. A term must be like what the classes define, and not merely like their names."""
    prototypes = space.whitened(np.array([space.prototypes(kind.classes).sum(axis=0) for kind in KINDS]))
    topics = space.whitened(space.sums([kind.classes for kind in KINDS]))
    words, blended = profiles.whitened, space.whitened(profiles.blended)
    odds = np.array([kind.prior for kind in KINDS], np.float32) + signs
    odds += (WORD * words + BLENDED * blended) @ prototypes.T + TOPIC * words @ topics.T
    near = votes.of_neighbours(profiles, blended, votes.logistic(odds + AS_A_VOTER)) + votes.NEUTRAL
    return votes.logistic(odds + NEIGHBOURS * near)
