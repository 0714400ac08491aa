"""What a seed's author has decided stays, and what the texts say is brought up to date."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace
from support.lexicon import store_lexicon
from support.workshop import PAGES, TEXTS

from anea_graph import Category, Codebook, Term, derive, explain, load_codebook, suggest
from anea_graph.codebook.edits import all_terms
from anea_graph.corpus.document import Document
from anea_graph.derivation.carrying import Finder
from anea_graph.derivation.terms import FoundTerm
from anea_graph.errors import ConflictError
from anea_graph.german.dictionary import Dictionary

DOCUMENTS = [Document(str(number), text) for number, text in enumerate(TEXTS)]


def holding(*terms, **more):
    return Codebook(categories=[Category(label="Aggregat", terms=list(terms))], **more)


def test_a_plural_stands_for_its_base_form(workshop):
    plain = derive(DOCUMENTS, graph=workshop)
    filled = derive(DOCUMENTS, graph=workshop, seed=holding(Term("Motoren"), rejected=[Term("Turbinen")]))
    motor = explain(filled, "Motor")
    assert (motor.term, motor.category) == ("Motoren", "Aggregat")
    assert motor.count == explain(plain, "Motor").count > 0
    assert explain(filled, "Turbine").status == "rejected"


def test_a_spelling_does_not_become_the_form_of_a_second_term(workshop):
    texts = [*DOCUMENTS, Document("more", "Dann stehen die Pumpen still.")]
    seed = Codebook(categories=[Category(label=name, terms=[Term(name)]) for name in ("Pumpe", "Pumpen")])
    filled = derive(texts, graph=workshop, seed=seed)
    assert [term.spellings for _, term in filled.placed() if term.term in ("Pumpe", "Pumpen")] == [
        ["Pumpe"],
        ["Pumpen"],
    ]


def test_counts_and_examples_come_from_the_texts_at_hand(workshop):
    elsewhere = Term("Pumpe", ["Pumpenhaus"], 999, examples=["Die Pumpe von damals."], note="prüfen")
    filled = derive(DOCUMENTS, graph=workshop, seed=holding(elsewhere))
    [pump] = [term for _, term in filled.placed() if term.term == "Pumpe"]
    assert 0 < pump.count < 999
    assert all(any(example in " ".join(text.split()) for text in TEXTS) for example in pump.examples)
    assert pump.examples
    assert ("Pumpenhaus" in pump.forms, pump.note) == (True, "prüfen")


def test_a_form_that_was_removed_by_hand_stays_away(workshop):
    texts = [*DOCUMENTS, Document("more", "Dann stehen die Pumpen still.")]
    [pump] = [term for _, term in derive(texts, graph=workshop).placed() if term.term == "Pumpe"]
    assert "Pumpen" in pump.forms
    filled = derive(texts, graph=workshop, seed=holding(replace(pump, forms=[])))
    assert explain(filled, "Pumpe").forms == []


def test_no_examples_holds_for_the_seed_too(workshop):
    seed = derive(DOCUMENTS, graph=workshop)
    quoting = {name: Term(name, examples=["Ein Satz."], note="bleibt") for name in ("Zebra", "Gnu")}
    seed = replace(seed, rejected=[quoting["Zebra"]], left_out=[replace(quoting["Gnu"], reason="selten")])
    assert all(term.examples for term in all_terms(seed))
    filled = derive(DOCUMENTS, graph=workshop, seed=seed, examples=False)
    assert {term.term for term in all_terms(filled)} >= {"Zebra", "Gnu", "Pumpe"}
    assert not any(term.examples for term in all_terms(filled))


def test_a_note_follows_a_term_that_was_left_out(workshop):
    notes = {"Motor": "wird platziert", "Montag": "bleibt draußen", "Zebra": "fehlt in den Texten"}
    left_out = [Term(name, reason="no category fits it surely enough", note=notes[name]) for name in notes]
    filled = derive(DOCUMENTS, graph=workshop, seed=holding(Term("Pumpe"), left_out=left_out))
    assert {term.term: term.note for term in all_terms(filled) if term.note} == notes
    assert explain(filled, "Motor").status == "placed"


@pytest.mark.parametrize(
    "moved",
    [
        Term("Motor"),
        Term("Motor", confidence=0.9, path=["Motor", "Maschine"]),
        Term("Motor", confidence=0.7, reason="its form or its definition shows that it names an action"),
    ],
)
def test_a_term_that_was_moved_out_by_hand_stays_out(workshop, moved):
    seed = holding(Term("Pumpe"), left_out=[moved])
    for _ in range(2):
        assert explain(seed, "Motor").reason == "a user took it out of its category"
        seed = derive(DOCUMENTS, graph=workshop, seed=seed)
        assert explain(seed, "Motor").status == "left out"


def test_a_rejection_wins_over_a_place(workshop):
    seed = holding(Term("Pumpe"), Term("Motor"), rejected=[Term("Motor")])
    assert "Motor" not in {term.term for _, term in derive(DOCUMENTS, graph=workshop, seed=seed).placed()}


def test_a_copy_of_the_seed_with_keys_of_its_own_is_not_replaced(workshop, tmp_path):
    content = {"categories": [{"label": "Aggregat", "terms": [{"term": "Pumpe"}]}]}
    (tmp_path / "seed.json").write_text(json.dumps(content))
    (tmp_path / "copy.json").write_text(json.dumps(content | {"owner": "Eva"}))
    with pytest.raises(ConflictError):
        derive(DOCUMENTS, tmp_path / "copy.json", seed=tmp_path / "seed.json", graph=workshop)


def test_a_kept_term_that_was_moved_out_stays_out(workshop):
    moved = Term("Motor", reason="no sure path leads to the label, but it is like Pumpe")
    filled = derive(DOCUMENTS, graph=workshop, seed=holding(Term("Pumpe"), left_out=[moved]))
    assert explain(filled, "Motor").reason == "a user took it out of its category"


def test_a_term_that_is_listed_twice_keeps_one_entry_and_all_notes(workshop):
    seed = holding(
        Term("Pumpe", note="eins"),
        Term("Motoren"),
        rejected=[Term("Pumpe", note="zwei")],
        left_out=[Term("Motor", reason="it is too rare", note="drei"), Term("Pumpe", note="vier")],
    )
    filled = derive(DOCUMENTS, graph=workshop, seed=seed)
    entries = {t.term: t.note for t in all_terms(filled) if t.term in ("Pumpe", "Motor", "Motoren")}
    assert entries == {"Motoren": "drei", "Pumpe": "zwei\neins\nvier"}
    assert [term.term for term in all_terms(filled)].count("Pumpe") == 1


def test_a_rejection_holds_for_another_spelling(workshop):
    texts = [*DOCUMENTS, Document("more", "Dann läuft die Ölpumpe und der Dieselmotor. " * 3)]
    assert explain(derive(texts, graph=workshop), "Ölpumpe").status == "placed"
    seed = holding(Term("Pumpe"), rejected=[Term("Oelpumpe"), Term("Diesel-Motor")])
    filled = derive(texts, graph=workshop, seed=seed)
    assert {explain(filled, term).status for term in ("Ölpumpe", "Dieselmotor")} == {"rejected"}


def test_own_keys_keep_a_left_out_term_that_the_texts_lack(workshop, tmp_path):
    left_out = [{"term": term, "reason": "it is too rare"} for term in ("Zebra", "Gnu")]
    left_out[0]["todo"] = "fragen"
    path = tmp_path / "seed.json"
    path.write_text(json.dumps({"categories": [], "left_out": left_out}))
    derive(DOCUMENTS, path, seed=path, graph=workshop)
    saved = {term["term"]: term for term in json.loads(path.read_bytes())["left_out"]}
    assert (saved["Zebra"]["todo"], "Gnu" in saved) == ("fragen", False)


@pytest.mark.parametrize(("placed", "left_out"), [("Motor", "Motoren"), ("Motoren", "Motor")])
def test_own_keys_go_to_the_entry_that_stays(workshop, tmp_path, placed, left_out):
    seed = {
        "categories": [{"label": "Aggregat", "terms": [{"term": placed, "sap": 1}]}],
        "left_out": [{"term": left_out, "reason": "it is too rare", "sap": 2, "todo": "fragen"}],
    }
    path = tmp_path / "seed.json"
    path.write_text(json.dumps(seed))
    derive(DOCUMENTS, path, seed=path, graph=workshop)
    saved = {term["term"]: term for term in json.loads(path.read_bytes())["categories"][0]["terms"]}
    assert {"sap": 1, f"sap ({left_out})": 2, "todo": "fragen"}.items() <= saved[placed].items()


@pytest.mark.parametrize(("term", "count"), [("Masse", 1), ("Maße", 2)])
def test_the_exact_spelling_comes_before_a_loose_one(term, count):
    found = [FoundTerm("Masse", None, Counter(["Masse"])), FoundTerm("Maß", None, Counter(["Maß", "Maße"]))]
    assert [each.count for each in Finder(found, Dictionary())(Term(term))] == [count]


@pytest.mark.parametrize(("placed", "rejected"), [("Motor", "Motoren"), ("Motoren", "Motor")])
def test_a_rejection_in_another_form_wins_and_loses_nothing(workshop, tmp_path, caplog, placed, rejected):
    terms = [{"term": "Pumpe"}, {"term": placed, "note": "eins", "sap": 1}]
    seed = {"categories": [{"label": "Aggregat", "terms": terms}]}
    path = tmp_path / "seed.json"
    path.write_text(json.dumps(seed | {"rejected": [{"term": rejected, "note": "zwei", "sap": 2}]}))
    assert placed in {term.term for _, term in suggest(load_codebook(path), DOCUMENTS, workshop).placed()}
    for _ in range(2):
        filled = derive(DOCUMENTS, path, seed=path, graph=workshop)
        assert not {placed, rejected} & {term.term for _, term in filled.placed()}
        saved = {
            term["term"]: (term["note"], term["sap"]) for term in json.loads(path.read_bytes())["rejected"]
        }
        assert saved == {placed: ("eins", 1), rejected: ("zwei", 2)}
    assert caplog.text.count(f"The seed rejects {rejected}, so {placed} is taken out of Aggregat") == 1


@pytest.mark.parametrize(
    ("placed", "rejected"), [("Masse", "Maße"), ("Reis", "Reise"), ("Reise", "Reisen"), ("Motor", "motoren")]
)
def test_a_rejection_that_may_be_another_word_leaves_a_term_placed(tmp_path, placed, rejected):
    words = ("Masse, Massen", "Maß, Maße", "Reis, Reise", "Reise, Reisen", "Reisen", "Motor, Motoren")
    store_lexicon(tmp_path / "graph", PAGES | dict.fromkeys(words, "ein Wort"))
    filled = derive(
        DOCUMENTS, graph=tmp_path / "graph", seed=holding(Term(placed), rejected=[Term(rejected)])
    )
    assert placed in {term.term for _, term in filled.placed()}


@pytest.mark.parametrize(
    "term, lemmas", [(Term("Feilen", confidence=0.8), ["Feilen"]), (Term("Feilen"), ["Feilen", "Feile"])]
)
def test_a_derived_verb_does_not_stand_for_the_noun(term, lemmas):
    found = [FoundTerm("Feilen", None), FoundTerm("Feile", "Feile")]
    find = Finder(found, Dictionary.build([("Feile", ["Feilen"], False)]))
    assert [each.lemma for each in find(term)] == lemmas
