"""The default method, from the terms to the categories."""

import numpy as np

from ..job import Job, Outcome
from ..terms import FoundTerm
from .account import Account
from .broad import with_broad_kinds
from .decision import decide
from .empty import EMPTY
from .evidence import weigh
from .following import follow_labels
from .groups import Weighed
from .hypernyms import grow_taxonomy
from .names import name_signs
from .profiles import find_candidates, profile
from .seed import Seed
from .senses import SenseChooser
from .space import load_space
from .weights import term_weights

MIN_MEASURES, MEASURE_SHARE = 3, 0.6
MAX_TERMS = 20_000  # the weightiest; more would only lengthen the tail that nobody reviews


def anea(job: Job) -> Outcome:
    seed = Seed(job.seed, job.terms, job.dictionary)
    units = {term.lemma for term in job.terms if _is_unit(term, job)}
    terms = [t for t in job.terms + seed.unseen if t.lemma not in units or t.lemma in seed.decided]
    if not terms:
        return Outcome(seed.categories, {})
    weights = term_weights(terms, job.counts.words.total(), job.general, job.settings.uses("specificity"))
    kept = np.argsort(-weights, kind="stable")[:MAX_TERMS]
    terms, weights = [terms[place] for place in kept], weights[kept]

    space = load_space(job.draft.tx, job.vectors)
    chooser = SenseChooser(terms, weights, space, job.general, job.settings.areas or ())
    taxonomy = grow_taxonomy(job, terms, space, chooser)
    walked = job.walk(taxonomy.graph, sorted({term.head for term in terms if term.head} - EMPTY))
    paths = {head: taxonomy.paths(head, reached) for head, reached in walked.items()}

    profiles = profile(job, terms, space, taxonomy)
    candidates = seed.with_categories(find_candidates(job, terms, space, paths), profiles, space)
    names = name_signs(job, terms)
    evidence = weigh(job, profiles, candidates, space, names)
    candidates, evidence = with_broad_kinds(job, profiles, candidates, evidence, space, names)
    weighed = Weighed(job, seed, space, taxonomy, profiles, candidates, evidence)
    follow_labels(weighed)
    return Account(weighed, paths, decide(weighed, weights)).outcome(units)


def _is_unit(term: FoundTerm, job: Job) -> bool:
    """Units keep their singular after a number: 7 Uhr, 80 Grad."""
    return job.counts.counted[term.lemma] >= max(MIN_MEASURES, MEASURE_SHARE * term.count)
