"""The default method's arithmetic, on tables small enough to follow by hand."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from anea_graph.derivation.anea.activities import DEFINED_AND_VERBAL, activity_chances
from anea_graph.derivation.anea.groups import Group
from anea_graph.derivation.anea.hypernyms import Taxonomy
from anea_graph.derivation.anea.merging import merged
from anea_graph.derivation.anea.selection import least_missed
from anea_graph.derivation.anea.senses import Choice
from anea_graph.derivation.anea.votes import of_the_lexicon
from anea_graph.derivation.terms import FoundTerm
from anea_graph.german.vectors import load_vectors, unit


def test_a_label_that_its_lookalikes_do_not_lead_to_loses_support():
    # Ten garments all look like a Kittel. All have a path to Kleidungsstück, and only the first to Kittel.
    paths = np.zeros((10, 3), np.float32)
    paths[:, 0] = paths[0, 1] = 1
    candidates = SimpleNamespace(paths=paths, last_parts=np.zeros(paths.shape, bool))
    votes = of_the_lexicon(SimpleNamespace(damping=np.ones((10, 1))), candidates, np.full(paths.shape, 0.9))
    assert not votes[:, 0].any()
    assert votes[0, 1] == 0
    assert (votes[1:, 1] < -1).all()


@pytest.mark.parametrize(("gathered_by", "groups"), [([0], 2), ([0, 1], 1)])
def test_a_group_is_joined_through_any_of_its_labels(gathered_by, groups):
    # Krankheit and Erkrankung have one prototype, and Störung another.
    labels, prototypes = ["Störung", "Krankheit", "Erkrankung"], np.eye(2)[[0, 1, 1]]
    weighed = SimpleNamespace(
        space=SimpleNamespace(whitened=unit, words=lambda words: np.eye(len(words))),
        candidates=SimpleNamespace(labels=labels, prototypes=prototypes),
        profiles=SimpleNamespace(families=np.arange(4)),
        taxonomy=Taxonomy(),
        mean=lambda group, table: table[group.rows].mean(),
    )
    one = Group(np.array([0, 1]), gathered_by, np.array([1, 1, 0, 0]), [0])
    other = Group(np.array([2, 3]), [2], np.array([0, 0, 1, 1]), [2])
    assert len(merged(weighed, [one, other])) == groups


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
