"""The default method's arithmetic, on tables small enough to follow by hand."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from anea_graph.derivation.anea.activities import DEFINED_AND_VERBAL, activity_chances
from anea_graph.derivation.anea.selection import least_missed
from anea_graph.derivation.anea.senses import Choice
from anea_graph.derivation.anea.votes import of_the_lexicon
from anea_graph.derivation.terms import FoundTerm
from anea_graph.german.vectors import load_vectors


def test_a_label_that_its_lookalikes_do_not_lead_to_loses_support():
    # Ten garments all look like a Kittel. All have a path to Kleidungsstück, and only the first to Kittel.
    paths = np.zeros((10, 3), np.float32)
    paths[:, 0] = paths[0, 1] = 1
    candidates = SimpleNamespace(paths=paths, last_parts=np.zeros(paths.shape, bool))
    votes = of_the_lexicon(SimpleNamespace(damping=np.ones((10, 1))), candidates, np.full(paths.shape, 0.9))
    assert not votes[:, 0].any()
    assert votes[0, 1] == 0
    assert (votes[1:, 1] < -1).all()


def test_the_least_missed_label_is_the_one_whose_terms_have_another():
    values = np.array([[5, 4.9, 0], [5, 4.9, 0], [0, 3, 0], [0, 0, 1]])
    assert least_missed(values) == 0


@pytest.mark.parametrize(("as_thing", "chance"), [(0, DEFINED_AND_VERBAL), (0.5, 0)])
def test_a_noun_that_may_well_be_a_thing_is_no_activity(as_thing, chance):
    senses = [
        SimpleNamespace(gloss="das Führen einer Gruppe", hypernyms=()),
        SimpleNamespace(gloss="Rohr für Wasser", hypernyms=(("Rohr", "definition"),)),
    ]
    choices = {"Leitung": Choice(senses, [1, as_thing], np.zeros(1))}
    term = FoundTerm("Hauptleitung", "Leitung", Counter(["Hauptleitung"]))
    assert activity_chances([term], choices, load_vectors()) == pytest.approx([chance])
