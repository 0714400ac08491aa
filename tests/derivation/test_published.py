"""Each step of the published method, on cases worked out by hand."""

from collections import Counter
from math import cos, log2, radians, sin

import numpy as np
import pytest
from support.lexicon import store_lexicon
from support.workshop import DOCUMENTS, PAGES, SETTINGS, members

from anea_graph.derivation.derive import derive
from anea_graph.derivation.domain_graph import DomainGraph
from anea_graph.derivation.published.areas import choose_areas
from anea_graph.derivation.published.clustering import best_clusters
from anea_graph.derivation.published.overlaps import (
    drop_equal_term_sets,
    drop_large_overlaps,
    settle_shared_terms,
)
from anea_graph.derivation.published.quality import Quality, passes_filter, quality
from anea_graph.derivation.published.terms_to_annotate import default_number, terms_to_annotate
from anea_graph.derivation.published.voting import vote
from anea_graph.derivation.settings import Settings
from anea_graph.derivation.terms import FoundTerm
from anea_graph.graph.draft import draft_domain


def at(**degrees):
    """Unit vectors in the plane, so that a cosine can be read off."""
    return {word: np.float32([cos(radians(angle)), sin(radians(angle))]) for word, angle in degrees.items()}


def candidates(**terms):
    return {label: dict.fromkeys(letters, 1) for label, letters in terms.items()}


def letters(categories):
    return {label: "".join(sorted(terms)) for label, terms in categories.items()}


def test_terms_to_annotate_are_whole_groups_by_size_and_then_count():
    counted = [("a1", "A", 1), ("a2", "A", 1), ("b", "B", 5), ("c", "C", 9), ("x", None, 99)]
    terms = [FoundTerm(lemma, head, Counter({lemma: count})) for lemma, head, count in counted]
    chosen = [[term.lemma for term in terms_to_annotate(terms, number)] for number in (1, 3, 9)]
    assert chosen == [["a1", "a2"], ["a1", "a2", "c"], ["a1", "a2", "c", "b"]]
    assert default_number([FoundTerm(str(n), str(n // 2)) for n in range(2000)]) == 158 + 167


def test_areas_are_the_closest_cluster_the_largest_and_the_five_most_frequent():
    # Twelve directions at right angles, so every cut from 6 to 12 has the same three sets.
    direction = {"a": 0, "a2": 0, "y": 1, "z": 1} | {
        name: 2 + place for place, name in enumerate("bcdefghijk")
    }
    counts = Counter(dict.fromkeys(direction, 1) | {"a": 50, "b": 9, "c": 8, "d": 7, "e": 6})

    def embed(areas):
        vectors = np.eye(13, dtype=np.float32)[[direction[area] for area in areas]]
        vectors[areas.index("a2"), [0, 12]] = 0.8, 0.6
        return vectors

    assert set(choose_areas(counts, embed)) == {"y", "z"} | {"a", "a2"} | set("abcde")
    assert choose_areas(Counter(b=1, a=2), embed) == ["a", "b"]


def grown(above, rounds):
    graph = DomainGraph()
    graph.grow(["a"], lambda pages: {page: above.get(page, "") for page in pages}, rounds)
    return {lower + upper for lower, upper in graph.edges}


def test_each_round_adds_a_level_with_every_edge_to_the_nodes_already_there():
    above = {"a": "bc", "b": "cd", "d": "ce"}
    assert grown(above, 1) == {"ab", "ac", "bc"}
    assert grown(above, 2) == {"ab", "ac", "bc", "bd", "dc"}


def test_an_edge_that_would_close_a_cycle_is_dropped():
    assert grown({"a": "ab", "b": "ac", "c": "ab"}, 3) == {"ab", "bc"}


@pytest.mark.parametrize(("d_max", "reached"), [(1, "b1 c1"), (2, "b1 c1 d2"), (5, "b1 c1 d2 e3 f4 g5")])
def test_the_walk_gives_shortest_distances_up_to_d_max(graph, d_max, reached):
    domain = DomainGraph()
    for lower, upper in ("ab", "bc", "ac", "cd", "de", "ef", "fg", "gh"):
        domain.add(lower, upper)
    with draft_domain(graph, "walk") as draft:
        distances = draft.walk(domain.edges, ["a"], d_max)["a"]
    assert " ".join(f"{label}{distance}" for label, distance in distances.items()) == reached
    assert domain.path("a", reached[-2], distances) == list("cdefg"[:d_max])


def test_quality():
    # Pairs: 60°, 60° and 120°. To the label: 60°, 0° and 60°. The distance 0 does not count.
    scores = quality("b", {"a": 1, "b": 0, "c": 4}, at(a=0, b=60, c=120))
    assert scores == pytest.approx((1 / 6, 2 / 3, 2.5, 1 / 6 * 2 / 3 * 5 / 6 * log2(3) * 2.5))
    assert quality("a", {"a": 0, "b": 0}, at(a=0, b=0)) == pytest.approx((1, 1, 1, 2))
    assert quality("a", {}, {}).Q == 0


@pytest.mark.parametrize(
    ("between", "to_label", "size", "passes"),
    [
        (0.2, 0.3, 5, True),
        (0.2, 0.3, 15, True),
        (0.19, 0.9, 9, False),
        (0.9, 0.29, 9, False),
        (0.9, 0.9, 4, False),
        (0.9, 0.9, 16, False),
    ],
)
def test_filter(between, to_label, size, passes):
    assert (
        passes_filter(Quality(between, to_label, 1, 1), size, 100, Settings.of({"method": "paper"})) == passes
    )


def test_of_equal_term_sets_the_best_stays():
    kept = drop_equal_term_sets(candidates(A="ab", B="ba", C="abc"), {"A": 2, "B": 3, "C": 1})
    assert kept.keys() == {"B", "C"}


@pytest.mark.parametrize(
    ("terms", "kept"),
    [
        ({"A": "abcd", "B": "cdef"}, "A"),  # exactly half
        ({"A": "ab", "B": "abcde"}, "AB"),  # B is A's rival, but A is not B's
        ({"A": "abcd", "B": "cdef", "C": "efgh"}, "A"),  # a rival counts even if it is dropped itself
    ],
)
def test_large_overlaps(terms, kept):
    assert "".join(drop_large_overlaps(candidates(**terms), {"A": 3, "B": 2, "C": 1})) == kept


def test_a_shared_term_goes_to_the_more_similar_category_and_small_ones_go():
    vectors = at(A=0, a=0, b=10, B=90, c=90, d=80, x=60)
    assert letters(settle_shared_terms(candidates(A="abx", B="cdx"), vectors, 2)) == {"A": "ab", "B": "cdx"}
    assert letters(settle_shared_terms(candidates(A="abx", B="cdx"), vectors, 3)) == {"B": "cdx"}


def test_a_term_that_is_a_label_goes_to_its_category():
    vectors = at(A=0, a=0, b=0, B=5, c=170, d=170)
    assert letters(settle_shared_terms(candidates(A="abB", B="cdB"), vectors, 2)) == {"A": "ab", "B": "Bcd"}


def test_terms_from_the_best_category_are_settled_first():
    # z, from A, fills the empty B first. With it, B wins x from C by 2 cos 40° to 2 cos 50°.
    vectors = at(A=180, a=180, b=180, B=0, z=0, x=40, C=90, c=90)
    settled = settle_shared_terms(candidates(C="cx", B="xz", A="abz"), vectors, 1)
    assert letters(settled) == {"A": "ab", "B": "xz", "C": "c"}


def test_voting_links_what_two_runs_agree_on():
    runs = [{"A": "abcx", "K": "klm"}, {"A": "ab", "B": "cde", "K": "kl"}, {"B": "bcde", "X": "xm"}]
    # a-b, b-c and c-d-e each meet twice. The five carried A five times and B seven times.
    assert letters(vote(runs, 3)) == {"B": "abcde"}
    assert letters(vote(runs, 2)) == {"B": "abcde", "K": "kl"}


def test_clustering_takes_the_cut_with_the_largest_sum():
    def clusters(*angles):
        return best_clusters(np.array(list(at(**{f"w{n}": a for n, a in enumerate(angles)}).values())), 2)

    assert clusters(0, 0, 0, 50, 50, 180) == [[0, 1, 2], [3, 4]]  # apart 5, joined 5 · 0.79
    assert clusters(0, 0, 0, 40, 180) == [[0, 1, 2, 3]]  # apart 3, joined 4 · 0.88
    assert clusters(0) == []


def test_only_senses_of_the_chosen_areas_are_followed(embedded_graph):
    store_lexicon(embedded_graph, PAGES | {"Zange, Zangen": "Geburtshilfe: Werkzeug mit Löffeln"})

    def tools(area):
        return members(derive(DOCUMENTS, graph=embedded_graph, areas=[area], **SETTINGS["paper"]))["Werkzeug"]

    assert tools("Geburtshilfe") - tools("Technik") == {"Zange"}


def test_d_max_bounds_the_paths_of_a_derived_codebook(workshop):
    def compounds(d_max):
        codebook = derive(DOCUMENTS, graph=workshop, d_max=d_max, voting=False, **SETTINGS["paper"])
        return {term.term: term.path for _, term in codebook.placed() if term.term != term.head}

    assert compounds(1) == {}
    assert compounds(3)["Kreiselpumpe"][:2] == ["Pumpe", "Maschine"]
