"""Activities, faults and quantities. Most fields have them, but the lexicon has no one noun above each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...german.vectors import Matrix
from ..job import Job
from . import votes
from .evidence import Evidence
from .profiles import Candidates, Profiles
from .space import Space


@dataclass(eq=False)
class Kind:
    labels: list[str]  # each field prefers one
    synonyms: list[str]  # too narrow or too ambiguous to name all of it
    defining: str  # nouns by which the lexicon defines such terms
    prior: float  # log-odds

    @cached_property
    def names(self) -> list[str]:
        return self.labels + self.synonyms

    @cached_property
    def classes(self) -> list[str]:
        return self.defining.split()


ACTIVITY = Kind(
    labels=["Tätigkeit", "Maßnahme"],
    synonyms=[],
    defining="""Tätigkeit Maßnahme Arbeit Handlung Verfahren Methode Untersuchung Herstellung Behandlung
        Bearbeitung Prüfung Überprüfung Kontrolle Reinigung Beseitigung Durchführung Ermittlung Einbau
        Reparatur Verarbeitung""",
    prior=-4.5,
)
FAULT = Kind(
    labels=["Schaden", "Störung", "Fehler", "Beeinträchtigung"],
    synonyms=["Beschädigung", "Mangel", "Defekt"],
    defining="""Schaden Beschädigung Fehler Störung Mangel Defekt Verlust Verletzung Erkrankung Unfall
        Ausfall Beeinträchtigung Verschmutzung Riss Abnutzung Schädigung Symptom""",
    prior=-4.8,
)
QUANTITY = Kind(
    labels=["Messgröße", "Kenngröße"],
    synonyms=["Größe", "Wert", "Kennzahl", "Messwert"],
    defining="""Größe Wert Maß Kennzahl Verhältnis Grad Messwert Anzahl Zahl Menge Anteil Dauer Temperatur
        Geschwindigkeit Gewicht Länge Höhe Druck Dichte Frequenz Gehalt Rate Quote Volumen Abstand Stärke
        Tiefe Breite Faktor""",
    prior=-5.3,
)
KINDS = ACTIVITY, FAULT, QUANTITY
KIND_OF = {label: kind for kind in KINDS for label in kind.labels}

# What each adds to the log-odds; docs/method.md says how these were found.
WORD, BLENDED, TOPIC, LAST_PART, NEIGHBOURS = 12.7, 8.4, -4.7, 1.3, 3.85
AS_A_VOTER = 1.2  # stands in for a term's own neighbours, where it counts for the others
AGREEMENT, EVEN_SHARE = 4, 0.45  # a label with a greater share of a broad kind attracts its terms
FIT = 0.4  # about as loose as any broad label's


def with_broad_kinds(
    job: Job, profiles: Profiles, candidates: Candidates, evidence: Evidence, space: Space
) -> tuple[Candidates, Evidence]:
    """Add a column for each of their labels, after all others."""
    links = np.array([[last in kind.classes for kind in KINDS] for last in profiles.last_parts], np.float32)
    places = [KINDS.index(kind) for kind in KIND_OF.values()]
    confidence = _chances(profiles, links, space)[:, places] * job.settings.uses("broad kinds")
    never, fit = np.zeros(confidence.shape, bool), np.full_like(confidence, FIT)
    return (
        candidates + Candidates.of(list(KIND_OF), space, links[:, places], never, never),
        Evidence(np.hstack([evidence.confidence, confidence]), np.hstack([evidence.fit, fit])),
    )


def agreeing(confidence: Matrix, profiles: Profiles) -> Matrix:
    """Move each term towards the labels of its broad kind: Punktion to Untersuchung, and away from Organ."""
    others, broad = np.hsplit(confidence, [-len(KIND_OF)])
    kinds = broad[:, [list(KIND_OF.values()).index(kind) for kind in KINDS]]
    members = others**2 * (others > 0.5) / profiles.damping
    shares = members.T @ kinds / (members.sum(axis=0)[:, None] + 1e-6)  # labels by kinds
    raised = others * np.exp(AGREEMENT * kinds @ (shares - EVEN_SHARE).T)
    return np.hstack([raised / (raised + (1 - others)), broad])


def _chances(profiles: Profiles, links: Matrix, space: Space) -> Matrix:
    """Terms by kinds. A term must be like what the classes define, and not merely like their names."""
    prototypes = space.whitened(np.array([space.prototypes(kind.classes).sum(axis=0) for kind in KINDS]))
    topics = space.whitened(space.sums([kind.classes for kind in KINDS]))
    words, blended = space.whitened(profiles.words), space.whitened(profiles.blended)
    odds = np.array([kind.prior for kind in KINDS], np.float32) + LAST_PART * links
    odds += (WORD * words + BLENDED * blended) @ prototypes.T + TOPIC * words @ topics.T
    near = votes.of_neighbours(profiles, blended, votes.logistic(odds + AS_A_VOTER)) + votes.NEUTRAL
    return votes.logistic(odds + NEIGHBOURS * near)
