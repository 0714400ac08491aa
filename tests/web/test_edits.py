import copy

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.web import CODEBOOK

from anea_graph.codebook.edits import (
    Add,
    Create,
    Delete,
    Fill,
    Keep,
    Merge,
    Move,
    Reject,
    Rename,
    all_terms,
    find_term,
)
from anea_graph.codebook.file import decode, encode
from anea_graph.codebook.model import Category, Codebook, Term
from anea_graph.derivation.explain import explain
from anea_graph.errors import InputError

BOOK = msgspec.convert(CODEBOOK, Codebook)


def homes(codebook):
    return {term.term: category.label for category, term in codebook.placed()}


def test_a_moved_term_loses_the_reasons_for_its_old_place_and_keeps_the_rest():
    moved = Move(["Hammer", "Dieselmotor", "Wasser"], "Werkzeug").apply(BOOK)
    assert {homes(moved)[name] for name in ("Hammer", "Dieselmotor", "Wasser")} == {"Werkzeug"}
    assert find_term(moved, "Hammer") == Term("Hammer", count=2)
    assert find_term(moved, "Dieselmotoren").sense
    assert moved.left_out == []
    assert moved.categories[0].scores == {}


@pytest.mark.parametrize("edit", [Keep(["Hammer"]), Move(["Hammer"], "Maschine"), Add("Hammer", "Maschine")])
def test_a_term_that_stays_is_settled_and_keeps_its_path(edit):
    kept = edit.apply(BOOK)
    assert find_term(kept, "Hammer").confidence is None
    assert find_term(kept, "Hammer").path == ["Hammer", "Maschine"]
    assert kept.categories[0].scores == {"quality": 0.8}


def test_a_rejected_term_can_come_back():
    rejected = Reject(["Montag"]).apply(BOOK)
    assert "Montag" not in homes(rejected)
    assert rejected.rejected == [Term("Montag", count=1)]
    assert Move(["Montag"], "Stoff").apply(rejected).rejected == []


def test_adding_a_known_form_moves_its_term():
    added = Add("Dieselmotoren", "Stoff").apply(BOOK)
    assert homes(added) == homes(BOOK) | {"Dieselmotor": "Stoff"}


@pytest.mark.parametrize("spelling", ["pumpe", "PUMPE"])
def test_adding_a_term_in_another_letter_case_moves_it(spelling):
    assert Add(spelling, "Stoff").apply(BOOK) == Move(["Pumpe"], "Stoff").apply(BOOK)


def test_a_letter_case_that_the_texts_have_becomes_a_form():
    added = Add("pumpe", "Maschine", count=2).apply(BOOK)
    assert homes(added) == homes(BOOK)
    assert find_term(added, "pumpe") == Term("Pumpe", ["pumpe"], 9)


@pytest.mark.parametrize(("known", "new"), [("ABS", "Abs"), ("Abs", "ABS"), ("Maße", "Masse")])
def test_an_acronym_and_a_sharp_s_make_another_term(known, new):
    added = Add(new, "Stoff").apply(Add(known, "Maschine").apply(BOOK))
    assert homes(added) == homes(BOOK) | {known: "Maschine", new: "Stoff"}


def test_an_added_term_is_tidied_and_takes_no_other_term_s_form():
    added = Add(" Ventil ", "Maschine", ["Ventile", "Dieselmotoren"], 2).apply(BOOK)
    assert added.categories[0].terms[-1] == Term("Ventil", ["Ventile"], 2)
    assert added.unplaced == {"too rare": []}
    assert Add("Luftpumpe", None).apply(BOOK).rejected == [Term("Luftpumpe")]


def test_renaming_offers_the_old_label_and_updates_runners_up():
    assert Rename("Maschine", "Gerät").apply(BOOK).categories[0].other_labels == ["Maschine", "Aggregat"]
    assert find_term(Rename("Werkzeug", "Gerät").apply(BOOK), "Hammer").runner_up == "Gerät"


def test_merging_keeps_doubts_and_both_notes():
    noted = copy.deepcopy(BOOK)
    noted.categories[0].note, noted.categories[1].note = "mit Antrieb", "von Hand"
    merged = Merge("Werkzeug", "Maschine").apply(noted)
    assert [category.label for category in merged.categories] == ["Maschine", "Stoff"]
    assert merged.categories[0].note == "mit Antrieb\nvon Hand"
    assert find_term(merged, "Feile").confidence == 0.65
    assert find_term(merged, "Hammer").runner_up is None


def test_deleting_leaves_the_terms_out_or_rejects_them():
    assert [term.term for term in Delete("Stoff").apply(BOOK).left_out] == ["Wasser", "Öl", "Säure"]
    assert [term.term for term in Delete("Stoff", reject=True).apply(BOOK).rejected] == ["Öl", "Säure"]


def test_suggestions_keep_the_notes_on_terms_that_were_left_out():
    before = Codebook(categories=[], left_out=[Term("Öl", note="welches?"), Term("Tag", note="nein")])
    suggested = Codebook(categories=[Category(label="Stoff", terms=[Term("Öl", confidence=0.8)])])
    filled = Fill(suggested, 1).apply(before)
    assert filled.categories[0].terms == [Term("Öl", confidence=0.8, note="welches?")]
    assert filled.left_out == [Term("Tag", note="nein")]


def test_a_term_listed_twice_by_hand_keeps_all_its_forms():
    twice = Codebook(categories=[Category(label="A", terms=[Term("Öl", ["Öle"]), Term("Öl", ["Öls"])])])
    assert Create("B", ["Öl"]).apply(twice).categories[1].terms == [Term("Öl", ["Öle", "Öls"])]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (Move(["Kran"], "Stoff"), "no term “Kran”"),
        (Move(["Öl"], "Tier"), "no category “Tier”"),
        (Rename("Stoff", " Maschine"), "already"),
        (Create("maschine"), "“Maschine” already"),
        (Create("  "), "1 to 200"),
        (Add("x" * 201, "Stoff"), "1 to 200"),
        (Add("a\0b", "Stoff"), "printable"),
        (Merge("Stoff", "Stoff"), "itself"),
    ],
)
def test_impossible_edits_say_why(edit, message):
    with pytest.raises(InputError, match=message):
        edit.apply(BOOK)


labels = st.sampled_from(["Maschine", "Werkzeug", "Stoff", "Neu"])
terms = st.lists(st.sampled_from([term.term for term in all_terms(BOOK)]), min_size=1, max_size=3)
edits = st.one_of(
    st.builds(Move, terms, labels),
    st.builds(Keep, terms),
    st.builds(Reject, terms),
    st.builds(Add, st.sampled_from(["Kran", "Öl", "Dieselmotoren"]), labels | st.none()),
    st.builds(Create, labels, terms),
    st.builds(Rename, labels, labels),
    st.builds(Merge, labels, labels),
    st.builds(Delete, labels, st.booleans()),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(edits, max_size=12))
def test_no_edits_lose_or_double_a_term_or_touch_their_input(sequence):
    codebook = BOOK
    for edit in sequence:
        before = encode(codebook)
        try:
            edited = edit.apply(codebook)
        except InputError:
            continue
        assert encode(codebook) == before
        codebook = decode(encode(edited), "edited")
    names = sorted(term.term for term in all_terms(codebook) if term.term != "Kran")
    assert names == sorted(term.term for term in all_terms(BOOK))
    assert all(t.runner_up in {None, *(c.label for c in codebook.categories)} for t in all_terms(codebook))


def test_a_path_to_an_old_label_is_explained_as_that():
    renamed = Rename("Maschine", "Gerät").apply(BOOK)
    for codebook in (renamed, Merge("Gerät", "Stoff").apply(renamed)):
        explanation = explain(codebook, "Hammer")
        assert explanation.path == ["Hammer", "Maschine"]
        assert explanation.reason.endswith("to Maschine, a category that a user renamed or merged")
    assert find_term(Rename("Gerät", "Maschine").apply(renamed), "Hammer") == find_term(BOOK, "Hammer")
