import csv
import json

import openpyxl
import pytest
import spacy
from anea_graph.cli.main import main
from anea_graph.cli.options import CODEBOOK_FORMATS
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import SKOS, Graph

from anea_graph import (
    Category,
    Codebook,
    ConflictError,
    InputError,
    Term,
    load_codebook,
    save_codebook,
    write_documents,
)
from anea_graph.export.codebooks import FORMATS, export_codebook

PUMP = Term(
    "Pumpe", ["Pumpen"], 1234, 0.875, "Pumpe", 'fördert "Öl"\\', ["Pumpe", "Gerät"], examples=["a, b"]
)
CODEBOOK = Codebook(
    categories=[
        Category(label="Gerät <neu>", note="nur ganze", terms=[PUMP, Term("=1+1", note="@Eva\nprüfen")]),
        Category(label="Stoff", terms=[Term("1,2-Diol", ["1,2-Diole", "Montag"])]),
        Category(label="Leer", terms=[]),
    ],
    rejected=[Term("Montag")],
    left_out=[Term("Halle", count=3, reason="no hypernym")],
)

texts = st.text("aä😀=+-@'\"\\|;,1 \t\r\n\x01", min_size=1, max_size=6).filter(
    lambda text: text == text.strip()
)


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
def test_table_reads_back(tmp_path, name):
    export_codebook(CODEBOOK, tmp_path / name)
    assert load_codebook(tmp_path / name) == CODEBOOK


@pytest.mark.parametrize("name", ["any.csv", "any.xlsx"])
@settings(derandomize=True, deadline=None, max_examples=50)
@given(label=texts, term=texts, forms=st.lists(texts, max_size=3), note=texts)
def test_any_text_reads_back(tmp_path_factory, name, label, term, forms, note):
    codebook = Codebook(categories=[Category(label=label, terms=[Term(term, forms, note=note, path=forms)])])
    export_codebook(codebook, tmp_path_factory.getbasetemp() / name)
    assert load_codebook(tmp_path_factory.getbasetemp() / name) == codebook


def test_a_term_in_two_places_gets_one_row(tmp_path):
    rain, clock = Term("Regen"), Term("Uhr")
    weather = Category(label="Wetter", terms=[rain])
    both = Codebook(
        categories=[weather, Category(label="Gerät", terms=[clock])], rejected=[clock], left_out=[rain, clock]
    )
    export_codebook(both, tmp_path / "a.csv")
    assert load_codebook(tmp_path / "a.csv") == Codebook(
        categories=[weather, Category(label="Gerät", terms=[])], rejected=[clock]
    )


def test_no_cell_is_a_formula(tmp_path):
    export_codebook(CODEBOOK, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(("=", "@"))]
    export_codebook(CODEBOOK, tmp_path / "a.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "a.xlsx").active["B4"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_edits_in_a_german_spreadsheet(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Label;Term;Forms;Status;Count;Confidence\n"
        "Gerät;Pumpe;Pumpen, Pümpchen;;1.234;0,5\n"
        "Gerät;Montag;;Rejected;;\n"
        "Ort;Halle;;;;50%\n"
        "Gerät;Pumpe;PUMPE;;;\n",
        "cp1252",
    )
    assert load_codebook(tmp_path / "a.csv") == Codebook(
        categories=[
            Category(label="Gerät", terms=[Term("Pumpe", ["Pumpen", "Pümpchen", "PUMPE"], 1234, 0.5)]),
            Category(label="Ort", terms=[Term("Halle", confidence=0.5)]),
        ],
        rejected=[Term("Montag")],
    )


DERIVED = {
    name: Term(name, count=2, confidence=0.6, path=[name, "Gerät"], runner_up="Ort", reason="why", note="n")
    for name in ("Pumpe", "Motor", "Rad", "Halle")
}


def edited(tmp_path, **changes):
    """Export, change the cells of these terms' rows, and give each term's place as it is read back."""
    *placed, left_out = DERIVED.values()
    path = tmp_path / "a.csv"
    codebook = Codebook(categories=[Category(label="Gerät", terms=placed)], left_out=[left_out])
    export_codebook(codebook, path, overwrite=True)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | changes.get(row["term"], {}) for row in csv.DictReader(file)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    read = load_codebook(path)
    homes = {c.label: c.terms for c in read.categories} | {
        "left out": read.left_out,
        "rejected": read.rejected,
    }
    return {term.term: (home, term) for home, terms in homes.items() for term in terms}


@pytest.mark.parametrize(
    ("term", "cells", "home"),
    [
        ("Pumpe", {"status": "left out"}, "left out"),
        ("Pumpe", {"status": "left out", "label": ""}, "left out"),
        ("Pumpe", {"status": "rejected"}, "rejected"),
        ("Pumpe", {"label": "Maschine"}, "Maschine"),
        ("Halle", {"label": "Ort"}, "Ort"),
    ],
)
def test_a_moved_row_loses_the_reasons_for_its_old_place(tmp_path, term, cells, home):
    moved = {term: (home, Term(term, count=2, note="n"))}
    assert edited(tmp_path, **{term: cells}) == edited(tmp_path) | moved


def test_the_rows_of_a_renamed_category_keep_their_confidence(tmp_path):
    read = edited(tmp_path, Pumpe={"label": "Maschine"}, Motor={"label": "Maschine"}, Rad={"label": "Teil"})
    assert (read["Pumpe"], read["Rad"]) == (
        ("Maschine", DERIVED["Pumpe"]),
        ("Teil", DERIVED["Rad"].by_hand()),
    )


def test_without_exported_as_the_reason_shows_that_a_row_was_left_out(tmp_path):
    (tmp_path / "a.csv").write_text("label,term,status,reason\nOrt,Halle,left out,it is too rare\n")
    assert load_codebook(tmp_path / "a.csv").categories == [Category(label="Ort", terms=[Term("Halle")])]


def test_a_label_in_another_letter_case_is_the_same_category(tmp_path):
    rows = "label,term\ngerät,Rad\nGerät,Pumpe\nGERÄT,Motor\nGerät,Rad\nMaße,Länge\nMasse,Gewicht\n"
    (tmp_path / "a.csv").write_text(rows, "utf-8")
    found = {c.label: [term.term for term in c.terms] for c in load_codebook(tmp_path / "a.csv").categories}
    assert found == {"Gerät": ["Rad", "Pumpe", "Motor"], "Maße": ["Länge"], "Masse": ["Gewicht"]}


def test_a_total_below_the_table_is_no_category(tmp_path):
    (tmp_path / "a.csv").write_text("label,term,count,confidence\nTeil,Rad,3\nTeil.,Achse,4\nSumme,,7,1.8\n")
    [category] = load_codebook(tmp_path / "a.csv").categories
    assert category == Category(label="Teil", terms=[Term("Rad", count=3), Term("Achse", count=4)])


def test_a_score_that_could_not_be_saved_again_is_refused(tmp_path):
    (tmp_path / "a.json").write_text('{"categories": [{"label": "A", "scores": {"T": NaN}, "terms": []}]}')
    with pytest.raises(InputError, match=r"categories\[0\].scores"):
        load_codebook(tmp_path / "a.json")


def test_json_export_keeps_the_keys_that_a_user_added(tmp_path):
    (tmp_path / "a.json").write_text('{"by": "Eva", "categories": [{"label": "A", "id": 1, "terms": []}]}')
    export_codebook(tmp_path / "a.json", tmp_path / "b.json")
    saved = json.loads((tmp_path / "b.json").read_text())
    assert (saved["by"], saved["categories"][0]["id"]) == ("Eva", 1)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (",Rad,", "has no label"),
        ("Teil,Öl,", "both 'Stoff' and 'Teil'"),
        ("Teil,Rad,weg", "is no status"),
        ("Teil,Rad,left out", "both a label and the status 'left out'"),
    ],
)
def test_unclear_edits_name_their_line(tmp_path, row, message):
    (tmp_path / "a.csv").write_text(f"label,term,status\nStoff,Öl,\n{row}\n", "utf-8")
    with pytest.raises(InputError, match=f"line 3.*{message}"):
        load_codebook(tmp_path / "a.csv")


def test_skos_in_rdflib(tmp_path):
    export_codebook(CODEBOOK, tmp_path / "a.ttl")
    graph = Graph().parse(tmp_path / "a.ttl")

    def name(concept):
        return str(graph.value(concept, SKOS.prefLabel))

    pairs = {(name(upper), name(lower)) for lower, upper in graph.subject_objects(SKOS.broader)}
    assert pairs == {(category.label, term.term) for category, term in CODEBOOK.placed()}
    assert {name(top) for top in graph.objects(None, SKOS.hasTopConcept)} == {"Gerät <neu>", "Stoff", "Leer"}
    assert [str(text) for text in graph.objects(None, SKOS.definition)] == [PUMP.sense]


def test_patterns_in_an_entity_ruler(tmp_path):
    export_codebook(CODEBOOK, tmp_path / "a.jsonl")
    nlp = spacy.blank("de")
    nlp.add_pipe("entity_ruler").from_disk(tmp_path / "a.jsonl")
    found = [(e.text, e.label_, e.id_) for e in nlp("Am Montag fördern Pumpen 1,2-Diol.").ents]
    assert found == [("Pumpen", "Gerät <neu>", "Pumpe"), ("1,2-Diol", "Stoff", "1,2-Diol")]


def test_export_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_codebook(CODEBOOK, "a.json")
    for source, output in (("a.json", "b.xlsx"), ("b.xlsx", "c.json")):
        assert CliRunner().invoke(main, ["export", source, "-o", output]).exit_code == 0
    assert (tmp_path / "c.json").read_bytes() == (tmp_path / "a.json").read_bytes()
    assert "--format" in CliRunner().invoke(main, ["export", "a.json", "-o", "a.pdf"]).stderr
    assert (
        "own source" in CliRunner().invoke(main, ["export", "a.json", "-o", "a.json", "--format=csv"]).stderr
    )
    assert "is a codebook" in CliRunner().invoke(main, ["export", "a.json", "--format", "conll"]).stderr
    assert tuple(FORMATS) == CODEBOOK_FORMATS


def export(source, output, *options):
    return CliRunner().invoke(main, ["export", source, "-o", output, *options], catch_exceptions=False)


def write_note(name, note):
    workbook = openpyxl.load_workbook(name)
    workbook.active["E3"] = note
    workbook.save(name)


def test_the_round_trip_through_a_table_needs_no_overwrite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_codebook(Codebook(categories=[Category(label="Alt", terms=[])]), "old.json")
    assert export("old.json", "a.xlsx").exit_code == 0
    save_codebook(CODEBOOK, "a.json")
    for note in ("erst", "dann"):
        assert export("a.json", "a.xlsx").exit_code == 0
        write_note("a.xlsx", note)
        assert export("a.xlsx", "a.json").exit_code == export("a.xlsx", "a.json").exit_code == 0
        assert load_codebook("a.json").categories[0].terms[0].note == note


@pytest.mark.parametrize(
    ("source", "output", "format"),
    [
        ("a.json", "edited.xlsx", "xlsx"),
        ("a.xlsx", "edited.json", "json"),
        ("a.json", "edited.json", "skos"),
        ("a.xlsx", "own-key.json", "json"),
        ("a.xlsx", "broken.json", "json"),
    ],
)
def test_edits_are_replaced_only_with_overwrite(tmp_path, monkeypatch, source, output, format):
    monkeypatch.chdir(tmp_path)
    for name in ("a.json", "a.xlsx", "edited.xlsx"):
        export_codebook(CODEBOOK, name)
    write_note("edited.xlsx", "meine Arbeit")
    export_codebook("edited.xlsx", "edited.json")
    text = (tmp_path / "a.json").read_text("utf-8")
    (tmp_path / "own-key.json").write_text('{"by": "Eva",' + text[1:], "utf-8")
    (tmp_path / "broken.json").write_text(text[:-5], "utf-8")
    before = (tmp_path / output).read_bytes()

    assert "--overwrite" in export(source, output, "--format", format).stderr
    with pytest.raises(ConflictError, match="is a codebook"):
        write_documents([], output, "jsonl")
    assert (tmp_path / output).read_bytes() == before
    assert export(source, output, "--format", format, "--overwrite").exit_code == 0
    assert (tmp_path / output).read_bytes() != before
