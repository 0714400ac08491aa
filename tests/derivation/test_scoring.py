"""The default method's arithmetic, on tables small enough to follow by hand."""

from types import SimpleNamespace

import numpy as np
import pytest

from anea_graph.derivation.anea.broad import agreeing
from anea_graph.derivation.anea.groups import Group
from anea_graph.derivation.anea.hypernyms import Taxonomy
from anea_graph.derivation.anea.kinds import ABSTRACT, ACTIVITY
from anea_graph.derivation.anea.merging import merged
from anea_graph.derivation.anea.pruning import dispensable
from anea_graph.derivation.anea.selection import least_missed
from anea_graph.derivation.anea.votes import of_the_lexicon
from anea_graph.derivation.settings import Settings
from anea_graph.german.vectors import unit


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
        candidates=SimpleNamespace(labels=labels, prototypes=prototypes, kinds=[None, None, None, ACTIVITY]),
        profiles=SimpleNamespace(families=np.arange(4)),
        evidence=SimpleNamespace(confidence=np.zeros((4, 4))),
        kind=lambda group: None,
        taxonomy=Taxonomy(),
        mean=lambda group, table: table[group.rows].mean(),
    )
    one = Group(np.array([0, 1]), gathered_by, np.array([1, 1, 0, 0]), [0])
    other = Group(np.array([2, 3]), [2], np.array([0, 0, 1, 1]), [2])
    assert len(merged(weighed, [one, other])) == groups


def test_the_least_missed_label_is_the_one_whose_terms_have_another():
    values = np.array([[5, 4.9, 0], [5, 4.9, 0], [0, 3, 0], [0, 0, 1]])
    assert least_missed(values) == 0


@pytest.mark.parametrize(
    ("vectors", "worth", "dropped"), [([0, 0, 0], 2, False), ([0, 1, 2], 2, True), ([0, 1, 2], 20, False)]
)
def test_a_group_of_unlike_terms_stays_only_if_it_is_weighty(vectors, worth, dropped):
    weighed = SimpleNamespace(
        job=SimpleNamespace(settings=Settings()),
        profiles=SimpleNamespace(whitened=np.eye(3)[vectors]),
    )
    group = Group(np.arange(3), [0], np.ones(3), [0])
    found = dispensable(weighed, [group], SimpleNamespace(of=lambda group: worth, cost=1), limit=25)
    assert (found is group) == dropped


def test_a_term_moves_towards_the_label_of_its_broad_kind():
    # Three activities, then three things. The last of each is as likely under the one's label as the other's.
    regular = np.array([[1, 0], [1, 0], [0.4, 0.4], [0, 1], [0, 1], [0.4, 0.4]])
    broad = np.outer([1, 1, 1, 0, 0, 0], [kind is ACTIVITY for kind in ABSTRACT])
    before = np.hstack([regular, broad])
    candidates = SimpleNamespace(kinds=[None, None, *ABSTRACT], broad=np.arange(5) >= 2)
    after = agreeing(before, SimpleNamespace(damping=np.ones((6, 1))), candidates)
    assert after[2, 0] > 0.8
    assert after[2, 1] < 0.2
    assert np.delete(after, 2, axis=0) == pytest.approx(np.delete(before, 2, axis=0))
