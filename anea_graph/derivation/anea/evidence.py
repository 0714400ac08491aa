"""How sure it is that each term is a kind of each label. Every source gives a matrix of terms by labels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...german.parts import MIN_PART
from ...german.vectors import Matrix, unit
from ..job import Job
from ..settings import Ingredient
from . import votes
from .names import NameSigns
from .profiles import STRONG, Candidates, Profiles
from .space import Space
from .votes import logistic

type Sources = dict[Ingredient, Callable[[], NDArray[Any]]]

# What each source adds to the log-odds; docs/method.md says how these were found.
WEIGHTS: dict[Ingredient, float] = {
    "path": 0.75,
    "head": 2.3,
    "first parts": -3.0,
    "prototype": 3.3,
    "classes": 1.3,
    "coordination": 1.05,
    "topic label": -1.3,
    "names": -10.0,
    "neighbours": 5.4,
    "sentences": 3.1,
    "support": 1.0,
}
PRIOR = -0.5
BOLDNESS = 2  # a factor on a term's own log-odds, where they count for the other terms

ADAPTATION = 0.3  # the weight of a term of the texts in a prototype
CLEAR_LABEL = 0.6  # a label that is further from its own prototype is ambiguous, and no better for that


@dataclass
class Evidence:
    confidence: Matrix
    fit: Matrix  # how closely the label describes the term: Gewürz does more so for Pfeffer than Stoff


def weigh(job: Job, profiles: Profiles, candidates: Candidates, space: Space, names: NameSigns) -> Evidence:
    uses, paths = job.settings.uses, candidates.paths
    prototypes, words = _adapted(profiles, candidates), space.words(candidates.labels)
    rows = profiles.rows
    whitened = space.whitened if uses("contrast") else unit

    def contrasted(vectors: Matrix) -> Matrix:
        return whitened(profiles.without_subject(vectors) if uses("contrast") else vectors)

    def odds_from(sources: Sources) -> Matrix:
        odds = np.zeros(paths.shape, np.float32)
        for name in filter(uses, sources):
            odds += np.float32(WEIGHTS[name]) * sources[name]()
        return odds

    of_each_term: Sources = {
        "path": lambda: paths * (1 + _like_its_head(profiles, space))[:, None],
        "head": lambda: candidates.heads,
        "first parts": lambda: _first_parts(profiles, candidates, rows),
        "prototype": lambda: contrasted(profiles.words) @ whitened(prototypes).T,
        "classes": lambda: votes.of_classes(profiles, candidates, space),
        "coordination": lambda: votes.of_coordinated(job.counts.coordinated, rows, profiles, paths),
        # Where the prototype is just the label's own vector, nearness to it shows a topic and not a kind.
        "topic label": lambda: np.maximum(np.vecdot(words, candidates.prototypes), CLEAR_LABEL),
        "names": lambda: names.against(candidates, space),
    }
    odds = PRIOR + odds_from(of_each_term)
    alone = logistic(BOLDNESS * odds)
    of_the_others: Sources = {
        "neighbours": lambda: votes.of_neighbours(profiles, contrasted(profiles.blended), alone),
        "sentences": lambda: votes.of_slots(job.counts.slots, rows, alone),
        "support": lambda: votes.of_the_lexicon(profiles, candidates, alone),
    }
    confidence = logistic(odds + odds_from(of_the_others))
    return Evidence(confidence, np.clip(profiles.blended @ unit(prototypes + words).T, 0.01, 1))


def _like_its_head(profiles: Profiles, space: Space) -> Matrix:
    """A compound may have another sense of its head than the one whose paths it takes: Kugellager."""
    heads = space.words(term.family for term in profiles.terms)
    cosines: Matrix = np.vecdot(profiles.whitened, space.whitened(heads))
    return cosines


def _first_parts(profiles: Profiles, candidates: Candidates, rows: dict[str, int]) -> Matrix:
    """A compound's first part gives its topic and not its kind: a Beinermüdung is no Körperteil."""
    lemmas = np.array([term.lemma for term in profiles.terms])
    begins = np.strings.startswith(lemmas[:, None], np.array(candidates.labels, str))
    firsts = np.zeros_like(candidates.paths)
    for row, term in enumerate(profiles.terms):
        beginnings = (term.lemma[:cut] for cut in range(len(term.lemma) - MIN_PART, MIN_PART, -1))
        if term.head != term.lemma and (first := next(filter(rows.__contains__, beginnings), None)):
            firsts[row] = candidates.paths[rows[first]]
    against: Matrix = np.maximum(begins & ~candidates.last_parts, firsts * (candidates.paths == 0))
    return against


def _adapted(profiles: Profiles, candidates: Candidates) -> Matrix:
    """Move each prototype towards the sense that its label has in these texts."""
    shares = (candidates.paths >= STRONG) * np.clip(profiles.blended @ candidates.prototypes.T, 0.1, 1)
    from_texts = profiles.sums(shares)
    return unit(candidates.prototypes * np.sqrt(candidates.sizes + 1)[:, None] + ADAPTATION * from_texts)
